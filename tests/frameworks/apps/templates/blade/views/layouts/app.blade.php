<!doctype html>
<html>
<head><title>@yield('title')</title></head>
<body>
  {{-- <nav class="bar"></nav> --}}
  <nav class="bar">
    @foreach ($links as $link)
      <a href="{{ $link->url }}" @if ($link->active) class="active" @endif>{{ $link->label }}</a>
    @endforeach
  </nav>
  <main>@yield('content')</main>
  <footer>
    <small>Write to tea@example.com</small>
    @stack('notes')
  </footer>
</body>
</html>
