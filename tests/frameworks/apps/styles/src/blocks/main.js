import { mount } from 'svelte';
import { createApp } from 'vue';
import Basket from './Basket.vue';
import Receipt from './Receipt.svelte';

createApp(Basket).mount('#app');
mount(Receipt, { target: document.body });
