<script>
export default {
  props: ['text'],
  data: () => ({ open: true, copy: '' }),
  watch: {
    text(text) {
      this.copy = text;
    },
  },
};
</script>

<template>
  <output :title="text">You wrote {{ text }}</output>
</template>
