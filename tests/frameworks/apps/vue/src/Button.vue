<script setup>
import { ref } from 'vue';

defineProps({ label: String });
const count = ref(0);
</script>

<template>
  <button type="button" class="action" @click="count++">{{ label }} {{ count }}</button>
</template>
