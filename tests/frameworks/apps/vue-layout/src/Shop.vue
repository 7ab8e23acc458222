<script setup>
import { ConfigProvider } from 'reka-ui';
</script>

<template>
  <ConfigProvider><RouterView /></ConfigProvider>
</template>
