<script setup>
defineProps(['label', 'variant', 'heading', 'count', 'wide', 'anything', 'link', 'preview', 'years', 'seen']);
</script>

<template>
  <button type="button">{{ label }}</button>
</template>
