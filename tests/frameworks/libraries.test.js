import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appAmong } from './support/app.js';
import { checkFollows, Session } from './support/checks.js';

const App = appAmong('astro');
const FILES = { Solid: 'src/shop.jsx', Preact: 'src/shop.jsx', Lit: 'src/shop.ts' };

for (const [name, file] of Object.entries(FILES)) {
  test(`with the plugin: ${name}`, async (t) => {
    const app = new App(t, name.toLowerCase());
    await app.remarq('init', '--yes');
    const session = await Session.open(t, app, (await app.dev('vite --host 127.0.0.1')).url);
    await session.count('Buy');

    const { source, foundBy, origins } = await session.annotate(session.button('Rent'));
    assert.deepEqual([source, foundBy], [{ ...app.placeOf(file, '<button'), component: 'Button' }, 'stamp']);
    const row = origins.within.find(({ layout }) => layout === 'flex');
    assert.deepEqual([row.file, row.line], [file, app.lineOf(file, '<div')]);
    assert.deepEqual(
      session.complaints.filter((text) => !text.startsWith('Lit is in dev mode')),
      [],
    );
    await checkFollows(session, file);
  });
}
