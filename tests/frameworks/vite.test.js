// What does not depend on the framework, tested where a dev server starts fastest.
import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { until } from '../browser/support/until.js';
import { App } from './support/app.js';
import { ask, assertAt, Session } from './support/checks.js';

const DEV = 'vite --host 127.0.0.1';

async function reactApp(t) {
  const app = new App(t, 'react');
  await app.remarq('init', '--yes');
  return app;
}

test('a monorepo with react-three-fiber', async (t) => {
  const app = new App(t, 'monorepo');
  app.link('@shop/ui', join(app.folder, 'packages/ui'));
  await app.remarq('init', '--yes');
  assert.ok(!app.has('packages/ui/remarq.plugin.mjs'), 'a library is not an app');
  const session = await Session.open(t, app, (await app.dev(DEV, { folder: 'apps/web' })).url);

  const badge = session.page.locator('mark');
  assert.equal(await badge.textContent(), 'tone', 'its props are unchanged');
  const annotation = await session.annotate(badge);
  assertAt(annotation, app.placeOf('packages/ui/Badge.jsx', '<mark>'));
  assert.deepEqual(annotation.callSites[0], { ...app.placeOf('apps/web/src/main.jsx', '<Badge'), component: 'Badge' });

  await until('the mesh is drawn', async () => (await session.page.title()) === 'Drawn');
  const inLibrary = await session.annotate(session.page.locator('main canvas'));
  assertAt(inLibrary, app.placeOf('apps/web/src/main.jsx', '<Canvas>'));
  assert.equal(inLibrary.foundBy, 'call-site');
});

test("the board opens from the overlay on the dev server's origin, paired", async (t) => {
  const app = await reactApp(t);
  const { page, overlay } = await Session.open(t, app, (await app.dev(DEV)).url);
  await overlay.comment(page.locator('h1'), 'Larger');
  await overlay.button(/^All annotations/).click();
  const [board] = await Promise.all([page.context().waitForEvent('page'), overlay.button('Open board').click()]);
  await board.getByRole('group', { name: 'Pending' }).getByRole('button', { name: 'Larger' }).click();
  assert.match(await board.getByRole('link', { name: 'Open in editor' }).getAttribute('href'), /src\/Shop\.jsx:\d+/);
});

test('live context', async (t) => {
  const app = await reactApp(t);
  const server = await app.dev(DEV);
  const session = await Session.open(t, app, server.url);
  const query = (file, text) => session.call('query_by_source', app.placeOf(file, text));
  await session.count('Buy');

  await t.test('index.html is stamped too', async () => {
    assertAt(await session.annotate(session.page.locator('footer')), app.placeOf('index.html', '<footer>'));
  });

  await t.test("a component's use gives that instance, bounded and redacted", async () => {
    const { componentProps } = (await query('src/Shop.jsx', '<Button label="Buy"')).runtime;
    assert.deepEqual(componentProps, { label: 'Buy', onDone: '[Function]' });
    const { many, ...rest } = (await query('src/Shop.jsx', '<Button label="Rent"')).runtime.componentProps.details;
    assert.deepEqual(rest, { apiKey: '[secret]', contact: '[email]', broken: '[Unreadable]', self: '[Circular]' });
    assert.equal(many.length, 21);
  });

  await t.test('the terminal reads the page too', async () => {
    const { stdout } = await app.remarq('manifest', '--at', `src/Shop.jsx:${app.lineOf('src/Shop.jsx', '<h1>')}`);
    assert.match(stdout, /<h1> in Shop.*"innerText": "Shop"/s);
  });

  await t.test('a frozen page, and then none, gives no runtime', async () => {
    const devtools = await session.page.context().newCDPSession(session.page);
    await devtools.send('Debugger.enable');
    const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
    await session.page.evaluate('setTimeout(() => { debugger })');
    await paused;
    const frozen = await query('src/Shop.jsx', '<h1>');
    assert.deepEqual([frozen.runtime, frozen.browserConnected], [undefined, true]);
    await devtools.detach();
    await session.page.close();
    await until('the page is gone', async () => !(await query('src/Shop.jsx', '<h1>')).browserConnected);
  });
});

test('the dev server', async (t) => {
  const app = await reactApp(t);
  const server = await app.dev(DEV);

  await t.test('source maps point at the text as written', async () => {
    const { text } = await ask(server.port, '/src/Button.tsx');
    const map = new TraceMap(Buffer.from(text.split('base64,').at(-1), 'base64').toString());
    const lines = text.split('\n');
    const index = lines.findIndex((line) => line.includes('setCount(count'));
    const found = originalPositionFor(map, { line: index + 1, column: lines[index].indexOf('setCount(count') });
    const { line, column } = app.placeOf('src/Button.tsx', 'setCount(count');
    assert.deepEqual([found.line, found.column], [line, column]);
    assert.deepEqual(map.sourcesContent, [app.read('src/Button.tsx')]);
  });

  await t.test("a syntax error is the framework's to report", async () => {
    app.write('src/Broken.jsx', 'export const a = <div><b></div>;');
    assert.equal((await ask(server.port, '/src/Broken.jsx')).status, 500);
    await until('Vite reports it', () => server.output.includes('export const a = <div><b></div>;'));
  });

  await t.test('a huge file is skipped with a notice', async () => {
    app.write('src/Huge.jsx', `export const a = <b/>; // ${'x'.repeat(2 << 20)}`);
    assert.doesNotMatch((await ask(server.port, '/src/Huge.jsx')).text, /data-ds/);
    await until('the notice shows', () => /Huge\.jsx.*larger than/.test(server.output));
  });

  await t.test('it goes on after an edit to the config has restarted it', async () => {
    app.write('vite.config.js', `${app.read('vite.config.js')}\n`);
    await until('it has restarted', () => server.output.includes('server restarted'));
    assert.match((await ask(server.port, '/src/Shop.jsx')).text, /data-ds/);
    assert.equal((await ask(server.port, '/__remarq/health')).status, 200);
  });

  const children = () => readdirSync(join(app.folder, '.remarq/run')).filter((name) => name.endsWith('.json'));
  await t.test('a child that dies is replaced', async () => {
    await until('one child serves', () => children().length === 1);
    process.kill(Number.parseInt(children()[0], 10), 'SIGKILL');
    await until('it answers again', async () => (await ask(server.port, '/__remarq/health')).status === 200);
  });

  await t.test('the child ends with the dev server, even one that is killed', async () => {
    assert.equal(children().length, 1);
    server.process.kill('SIGKILL');
    await until('the child has left', () => children().length === 0);
  });
});

test('a teammate without the binary gets one notice and a working dev server', async (t) => {
  const app = new App(t, 'sveltekit');
  await app.remarq('init', '--yes');
  rmSync(join(app.folder, '.remarq'), { recursive: true });
  app.env.REMARQ_BIN = join(app.folder, 'not-installed');
  const server = await app.dev(DEV);
  assert.match((await ask(server.port, '/')).text, /<h1>Shop/);
  assert.deepEqual(server.output.match(/.*without remarq.*/g), ['Running without remarq: it is not installed']);
});

test('SvelteKit, which warns of HTML hooks from version 3 on, finds none', async (t) => {
  const app = new App(t, 'sveltekit');
  await app.remarq('init', '--yes');
  const hooked = 'plugins.filter((plugin) => plugin.transformIndexHtml).map((plugin) => plugin.name)';
  const spy = `{ name: 'spy', enforce: 'pre', configResolved: ({ plugins }) => console.log('hooks:', ${hooked}) }`;
  app.replace('vite.config.js', 'plugins: [', `plugins: [${spy}, `);
  assert.match((await app.dev(DEV)).output, /hooks: \[\]/);
});

test('under a test runner the shim does nothing', async (t) => {
  const app = await reactApp(t);
  app.env.VITEST = 'true';
  const server = await app.dev(DEV);
  assert.doesNotMatch((await ask(server.port, '/src/Shop.jsx')).text, /data-ds/);
  assert.ok(!app.has('node_modules/.cache/remarq'));
});

test('a TypeScript config still passes its type check', async (t) => {
  const app = new App(t, 'react');
  app.write('vite.config.ts', app.read('vite.config.js'));
  rmSync(join(app.folder, 'vite.config.js'));
  await app.remarq('init', '--yes');
  assert.match(app.read('vite.config.ts'), /remarq\(\)/);
  await app.tool('tsc --noEmit --strict --skipLibCheck --module nodenext vite.config.ts');
});
