import { install } from './overlay/api.js';

install(new URL('.', import.meta.url).href.slice(0, -1));
