<template>
  <div style="display: flex; gap: 4px"><slot /></div>
</template>
