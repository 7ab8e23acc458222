<script>
const shadow = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
const inShadow = () => shadow;
const heading = () => 'Checkout';
</script>

<script setup>
import { reactive, ref } from 'vue';
import Action from './Action.vue';
import Summary from './Summary.vue';

const count = ref(0);
const isOpen = ref(true);
const note = ref('');
const values = reactive({});
const sent = ref([]);

function send({ target }) {
  sent.value.push(target.value);
  target.value = '';
}
const toDate = (text) => new Date(`${text}T00:00`);
</script>

<template>
  <main>
    <form v-if="isOpen">
      <input aria-label="Note" :value="note" @input="note = $event.target.value" />
      <textarea aria-label="Story" v-model.trim="values.story" />
      <input aria-label="Age" v-model.number="values.age" />
      <input aria-label="Town" @input="values.town = $event.target.value.trim().toUpperCase()" />
      <input aria-label="Word" type="password" v-model="values.word" />
      <input aria-label="Born" type="date" @input="values.born = toDate($event.target.value)" />
      <select aria-label="Diet" v-model="values.diet">
        <option value="">Choose</option>
        <option value="kosher">Kosher</option>
      </select>
      <input aria-label="Express" type="radio" value="express" v-model="values.speed" />
      <input aria-label="Smoker" name="smoker" type="checkbox" v-model="values.smoker" />
      <div title="Bio" contenteditable @input="values.bio = $event.target.innerHTML" />
      <input aria-label="Message" @keydown.enter="send" />
      <Teleport :to="inShadow()"><input aria-label="Pet" v-model="values.pet" /></Teleport>
    </form>
    <button type="button" @click="count++">Add {{ count }}</button>
    <button type="reset" @click="isOpen = false">Next</button>
    <Action
      label="Save note"
      variant="private"
      :heading="heading()"
      :count="count"
      :wide="true"
      :anything="note"
      :link="`/find?q=${encodeURIComponent(note)}`"
      :preview="`Draft: ${note.slice(0, 14)}…`"
      :years="`Aged ${values.age}`"
      :seen="new Map([[note, new Set([values.town])]])"
    />
    <Summary :text="note" />
  </main>
</template>
