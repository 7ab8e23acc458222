@props(['tone' => 'plain'])
<div {{ $attributes->merge(['class' => 'card']) }}>
  <header>{{ $heading }}</header>
  <div class="card-body">{{ $slot }}</div>
</div>
