<template>
  <div class="item">
    <h3 class="title">Pears</h3>
    <span class="amount">2 kg</span>
  </div>
</template>

<style scoped>
.title {
  padding: 5px;
}
</style>

<style>
.item {
  border: 1px solid #ccc;
}
</style>
