<ul class="tags">
  @forelse ($product->tags as $tag)
    <li>{{ $tag }}</li>
  @empty
    <li>{{ __('No tags') }}</li>
  @endforelse
</ul>
