@extends('layouts.app')
@section('title', 'Shop')
@section('content')
  <h1>{{ $title }}</h1>
  @foreach ($products as $product)
    <x-card :data-price="$product->price">
      <x-slot name="heading"><h2>{{ $product->name }}</h2></x-slot>
      @if ($product->price > 10)
        <p>A rare leaf</p>
      @else
        <p>For every day</p>
      @endif
      @include('partials.tags')
    </x-card>
  @endforeach
@endsection
@push('notes')
  <small>Prices include tax</small>
@endpush
