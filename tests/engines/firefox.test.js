import { runIn } from './support/run.js';

runIn('Firefox');
