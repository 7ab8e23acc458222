import { createApp } from 'vue';
import { createRouter, createWebHistory } from 'vue-router';
import Home from './Home.vue';
import Shop from './Shop.vue';

const router = createRouter({ history: createWebHistory(), routes: [{ path: '/', component: Home }] });
createApp(Shop).use(router).mount('#app');
