import { Connection } from './common/wire/connection.js';
import { install } from './overlay/api.js';

const base = new URL('.', import.meta.url).href.slice(0, -1);
install((listener, signal) => new Connection({ base }, listener, signal));
