<script setup>
import { Toggle } from 'reka-ui';
import { onMounted, ref, useTemplateRef } from 'vue';
import AppButton from './Button.vue';
import Card from './Card.vue';
import Pair from './Pair.vue';
import Row from './Row.vue';
import Toast from './Toast.vue';

const row = useTemplateRef('row');
const held = ref('');
onMounted(() => (held.value = row.value.$el.localName));
const [left, right] = ['Left', 'Right'];
</script>

<template>
  <main>
    <section style="display: grid; gap: 8px">
      <Card v-for="name in ['One', 'Two', 'Three']" :key="name" :title="name">
        <p>About {{ name }}</p>
      </Card>
    </section>
    <Row ref="row">
      <em>Handed down</em>
      <em>Holds a {{ held }}</em>
    </Row>
    <div class="actions" style="display: flex">
      <Toggle>Cancel</Toggle>
      <Toggle>Save</Toggle>
    </div>
    <div class="offers">
      <AppButton label="Buy" />
      <AppButton label="Rent" />
    </div>
    <nav>
      <Toggle name="side">{{ left }}</Toggle>
      <Toggle name="side">{{ right }}</Toggle>
    </nav>
    <dl><Pair /></dl>
    <Toast>In a portal</Toast>
  </main>
</template>
