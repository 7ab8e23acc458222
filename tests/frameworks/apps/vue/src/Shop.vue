<script setup>
import Button from './Button.vue';
</script>

<template>
  <main>
    <h1>Shop</h1>
    <Button label="Buy" />
    <p>😀 or <Button label="Rent" /></p>
  </main>
</template>
