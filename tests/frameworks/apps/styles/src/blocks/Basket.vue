<script setup>
import Item from './Item.vue';

const tone = '#246';
</script>

<template>
  <section class="basket">
    <h2 class="title" style="margin-bottom: 3px" :style="{ fontSize: '19px' }">Basket</h2>
    <Item v-for="number in 8" :key="number" />
  </section>
</template>

<style scoped lang="scss">
.basket {
  display: flex;
  gap: 6px;

  :deep(.amount) {
    font-style: italic;
  }
}

.title {
  padding: 5px;
  color: v-bind(tone);
}
</style>
