import { after, before, test } from 'node:test';
import { loop } from '../cases/loop.js';
import { pictures } from '../cases/pictures.js';
import { pointing } from '../cases/pointing.js';
import { Tab } from './tab.js';

/** Runs every case in one browser. Each has a port of its own, and so its own storage. */
export function runIn(engine) {
  let tab;
  before(async (t) => {
    tab = await Tab.start(engine);
    t.diagnostic(`${engine} ${tab.version}`);
  });
  after(() => tab?.close());
  for (const [title, run] of Object.entries({ ...loop, ...pointing, ...pictures })) {
    test(`in ${engine}, ${title}`, { timeout: 180_000 }, (t) => run(t, tab));
  }
}
