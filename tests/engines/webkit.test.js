import { runIn } from './support/run.js';

runIn('WebKit');
