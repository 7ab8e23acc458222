<template>
  <dt>Attributes</dt>
  <dd>{{ Object.keys($attrs).length }} arrived</dd>
</template>
