import { install } from './overlay/api.js';

try {
  install(new URL('.', import.meta.url).href.slice(0, -1));
} catch (error) {
  // An uncaught error would reach the page's own handlers, and its framework's error screen.
  console.error('remarq could not start its overlay.', error);
}
