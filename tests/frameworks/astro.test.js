import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appAmong } from './support/app.js';
import { assertAt, checkCleanBuild, checkFollows, Session } from './support/checks.js';

const App = appAmong('astro');
const DEV = 'astro dev --host 127.0.0.1';
const [INDEX, BUTTON] = ['src/pages/index.astro', 'src/components/Button.astro'];
const [POST, HELP] = ['src/news/opening.md', 'src/pages/help.mdx'];

function astro(t) {
  const app = new App(t, 'astro');
  app.env.ASTRO_TELEMETRY_DISABLED = '1';
  return app;
}

/** `wanted` has the text with which each selector's element is written. */
async function checkStamps({ app, page }, file, wanted) {
  for (const [selector, text] of Object.entries(wanted)) {
    const { line, column } = app.placeOf(file, text);
    const stamp = await page.locator(`main ${selector}`).first().getAttribute('data-remarq-source');
    assert.equal(stamp, `${file}:${line}:${column}`, selector);
  }
}

async function checkComponents(session) {
  const { app } = session;
  await checkStamps(session, INDEX, { h1: '<h1', div: '<div', ul: '<ul', li: '<li>', 'li.late': '<li class' });
  const annotation = await session.annotate(session.button('Rent'));
  assert.deepEqual(annotation.source, { ...app.placeOf(BUTTON, '<button'), component: 'Button' });
  const { within, styles, texts } = annotation.origins;
  assert.deepEqual([within[0].file, within[0].line], [INDEX, app.lineOf(INDEX, '<div')]);
  assert.deepEqual([texts[0].file, texts[0].line], [INDEX, app.lineOf(INDEX, 'Rent')]);
  assert.deepEqual(styles[0].declarations, [`${app.lineOf(BUTTON, 'padding')}| padding: 7px`]);
}

test('Astro with the plugin', async (t) => {
  const app = astro(t);
  const config = app.read('astro.config.mjs');
  await app.remarq('init', '--yes');
  assert.match(app.read('astro.config.mjs'), /integrations: \[mdx\(\), remarq\(\)\]/);
  const server = await app.dev(DEV);
  const session = await Session.open(t, app, server.url);
  const { page } = session;
  await checkComponents(session);

  // Astro's router swaps the body, and the overlay must stay.
  await page.getByRole('link', { name: 'News' }).click();
  const marks = { h2: '## We', p: 'Come', strong: '**fresh', 'li + li': '- Black', pre: '```js', small: '<small' };
  await page.getByRole('heading', { name: 'We are open' }).waitFor();
  await checkStamps(session, POST, marks);
  const { id } = await session.annotate(page.getByText('Black'));

  await session.go(`${server.url}/help`);
  await checkStamps(session, HELP, { h2: '## Returns', p: 'Send', address: '<address' });
  await page.evaluate(() => Object.assign(window, { wasNotReloaded: true }));
  app.replace(BUTTON, '7px', '9px');
  await page.waitForFunction(() => getComputedStyle(document.querySelector('.action')).padding === '9px');
  assert.ok(await page.evaluate(() => window.wasNotReloaded));

  app.replace(POST, '- Green', 'Our kinds:\n\n- Green\n- White');
  assertAt(await session.call('get_annotation', { id }), app.placeOf(POST, '- Black'));

  await server.stop();
  await checkCleanBuild(app, 'astro build', 'dist');
  await app.remarq('init', '--remove', '--yes');
  assert.deepEqual([app.read('astro.config.mjs'), app.has('remarq.plugin.mjs')], [config, false]);
});

test('Astro under a preview', async (t) => {
  const app = astro(t);
  const { url } = await app.preview({ target: (await app.dev(DEV)).url });
  const session = await Session.open(t, app, new URL('/news', url).href);
  const heading = await session.annotate(session.page.getByRole('heading', { name: 'We are open' }));
  assertAt(heading, app.placeOf(POST, '## We'));
  await session.go(url);
  await checkComponents(session);
  await checkFollows(session, INDEX);
});
