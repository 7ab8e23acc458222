@extends('layouts.app')
@section('content')
  @php
    $year = count($links) < 3 ? 1990 : 2000;
  @endphp
  <h1>{{ $title }}</h1>
  <article class="prose">{!! $prose !!}</article>
  <p>Since <time>{{ $year }}</time></p>
@stop
