import assert from 'node:assert/strict';
import { test } from 'node:test';
import { App } from './support/app.js';
import { assertAt, assertShows, checkHotReload, Session } from './support/checks.js';

const REACT = { app: 'react', page: 'src/Shop.jsx', button: 'src/Button.tsx', foundBy: 'debug-data' };
const NEXT = { app: 'next', page: 'app/page.jsx', button: 'components/Button.tsx', foundBy: 'debug-data' };

const SETUPS = {
  'React 19, which has no _debugSource': REACT,
  'React 18': { ...REACT, prepare: (app) => app.useReact18() },
  'React 18 under Vite 5, whose line numbers are shifted': { ...REACT, prepare: (app) => app.useReact18().useVite5() },
  'Vue, which names only the file': { app: 'vue', page: 'src/Shop.vue', button: 'src/Button.vue', foundBy: 'search' },
  Svelte: { app: 'svelte', page: 'src/Shop.svelte', button: 'src/Button.svelte', foundBy: 'debug-data' },
  Next: { ...NEXT, dev: 'next dev --hostname 127.0.0.1' },
};

for (const [name, setup] of Object.entries(SETUPS)) {
  test(`without a plugin: ${name}`, async (t) => {
    const app = new App(t, setup.app);
    setup.prepare?.(app);
    const server = await app.dev(setup.dev ?? 'vite --host 127.0.0.1');
    const session = await Session.open(t, app, (await app.preview({ target: server.url })).url);

    const count = await session.count('Buy');
    const annotation = await session.annotate(session.button('Rent'));
    const place = app.placeOf(setup.button, '<button');
    assertAt(annotation, place);
    assert.equal(annotation.foundBy, setup.foundBy);
    const site = app.placeOf(setup.page, '<Button label="Rent"');
    assert.deepEqual(annotation.callSites[0], { ...site, component: 'Button' });

    const { runtime } = await session.call('query_by_source', place);
    assertShows(runtime, `Buy ${count}`);
    await checkHotReload(session, setup.page);
  });
}
