import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { App } from './support/app.js';
import {
  assertAt,
  assertShows,
  checkCleanBuild,
  checkGuards,
  checkHotReload,
  checkStagingBuild,
  Session,
  simulatePeers,
} from './support/checks.js';

const VITE = { dev: 'vite --host 127.0.0.1', build: ['vite build', 'dist'] };
const REACT = { page: 'src/Shop.jsx', button: 'src/Button.tsx', state: 'hook_0' };
const NEXT = { app: 'next', page: 'app/page.jsx', button: 'components/Button.tsx', state: 'hook_0' };

/** Each app shows one page with a heading and two uses of a counting button. */
const SETUPS = {
  'Vite and React 19': {
    ...VITE,
    ...REACT,
    app: 'react',
    staging: ['vite.config.js', 'remarq(', 'remarq({ stampBuild: true }'],
  },
  'Vite and React 18': { ...VITE, ...REACT, app: 'react', prepare: (app) => app.useReact18() },
  'Vite 5 and React 18': { ...VITE, ...REACT, app: 'react', prepare: (app) => app.useReact18().useVite5() },
  'Vite and Vue': { ...VITE, app: 'vue', page: 'src/Shop.vue', button: 'src/Button.vue', state: 'count' },
  'Vite and Svelte': { ...VITE, app: 'svelte', page: 'src/Shop.svelte', button: 'src/Button.svelte' },
  SvelteKit: {
    ...VITE,
    app: 'sveltekit',
    page: 'src/routes/+page.svelte',
    button: 'src/routes/Button.svelte',
    build: ['vite build', 'build', '.svelte-kit/output'],
  },
  Nuxt: {
    app: 'nuxt',
    page: 'app.vue',
    button: 'components/Button.vue',
    state: 'count',
    dev: 'nuxt dev --host 127.0.0.1',
    build: ['nuxt build', '.output'],
  },
  'Next and Turbopack': {
    ...NEXT,
    dev: 'next dev --hostname 127.0.0.1',
    build: ['next build', '.next/static', '.next/server'],
    staging: ['next.config.ts', 'remarq(config', 'remarq(config, { stampBuild: true }'],
  },
  'Next and webpack': {
    ...NEXT,
    dev: 'next dev --webpack --hostname 127.0.0.1',
    build: ['next build --webpack', '.next/static', '.next/server'],
  },
  webpack: {
    ...REACT,
    app: 'webpack',
    prepare: (app) => app.borrowSource('react'),
    dev: 'webpack serve --mode development --host 127.0.0.1',
    build: ['webpack --mode production --no-optimization-minimize', 'dist'],
    staging: ['webpack.config.js', '}))', '}), { stampBuild: true })'],
  },
  Rspack: {
    ...REACT,
    app: 'rspack',
    prepare: (app) => app.borrowSource('webpack').borrowSource('react').useTools('@rspack', '.bin/rspack'),
    dev: 'rspack serve --host 127.0.0.1',
    build: ['rspack build', 'dist'],
  },
  Rsbuild: {
    ...REACT,
    app: 'rsbuild',
    prepare: (app) => app.borrowSource('react').useTools('@rsbuild', '.bin/rsbuild'),
    dev: 'rsbuild dev --host 127.0.0.1',
    build: ['rsbuild build', 'dist'],
    staging: ['rsbuild.config.ts', 'remarq(', 'remarq({ stampBuild: true }'],
  },
};

describe('with the plugin', { concurrency: 2 }, () => {
  for (const [name, setup] of Object.entries(SETUPS)) test(name, (t) => checkSetup(t, setup));
});

async function checkSetup(t, setup) {
  const app = new App(t, setup.app);
  setup.prepare?.(app);
  simulatePeers(app);
  await app.remarq('init', '--yes');
  const isNext = setup.app === 'next';
  const server = await app.dev(setup.dev, { firstPage: isNext ? '/about' : '/' });
  const session = await Session.open(t, app, server.url + (isNext ? '/about' : '/'));

  if (isNext) {
    await t.test('a page of server code alone, compiled first, gets the overlay', async () => {
      assertAt(await session.annotate(session.page.getByText('About')), app.placeOf('app/about/page.js', '<h1>'));
    });
    await t.test('the Pages router', async () => {
      await session.go(`${server.url}/outlet`);
      await session.count('Haggle');
      const { callSites } = await session.annotate(session.button('Haggle'));
      assert.deepEqual(callSites[0], { ...app.placeOf('pages/outlet.jsx', '<Button'), component: 'Button' });
      await session.go(server.url);
    });
  }

  await t.test('a click gives the line, the call site, and props and state', async () => {
    const count = await session.count('Rent');
    const annotation = await session.annotate(session.button('Rent'));
    assert.deepEqual(annotation.source, { ...app.placeOf(setup.button, '<button'), component: 'Button' });
    assert.equal(annotation.foundBy, 'stamp');
    assert.match(annotation.excerpt, /^\d+> *<button type="button"/m);
    const site = app.placeOf(setup.page, '<Button label="Rent"');
    assert.deepEqual(annotation.callSites[0], { ...site, component: 'Button' });
    if (setup.state) {
      assert.equal(annotation.pageData.props.label, 'Rent');
      assert.deepEqual(annotation.pageData.state, { [setup.state]: count });
    }
  });

  await t.test('the page is read at the time of the call', async () => {
    await session.count('Buy');
    for (let round = 0; round < 2; round++) {
      const count = await session.count('Buy');
      const { runtime } = await session.call('query_by_source', app.placeOf(setup.button, '<button'));
      assertShows(runtime, `Buy ${count}`);
      assert.deepEqual(runtime.componentState, setup.state && { [setup.state]: count });
    }
  });

  await t.test('hot reload', () => checkHotReload(session, setup.page));
  await t.test('the console has no warning, of hydration or anything else', () => {
    assert.deepEqual(session.complaints, []);
  });
  await t.test('the token and .remarq/ stay private', () => checkGuards(app, server));

  await session.page.close();
  await server.stop();
  await t.test('a production build has no trace', () => checkCleanBuild(app, ...setup.build));
  if (setup.staging) await t.test('a staging build keeps the stamps', () => checkStagingBuild(app, setup));
}
