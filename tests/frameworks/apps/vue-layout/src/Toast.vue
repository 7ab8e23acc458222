<template>
  <Teleport to="body">
    <aside><slot /></aside>
  </Teleport>
</template>
