import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { OverlayDriver } from '../browser/support/overlay-driver.js';
import { until } from '../browser/support/until.js';
import { App } from './support/app.js';
import { assertAt, checkGuards, simulatePeers } from './support/checks.js';

const FIRST_LOAD = { timeout: 90_000 };

/** On a busy machine Storybook's own stores give up waiting for its server, and throw. */
function forgiveSlowStart() {
  addEventListener('unhandledrejection', (event) => /FollowerTimeout/.test(event.reason) && event.preventDefault());
}

/** The overlay is in the frame that shows the story. */
async function storyIn(page) {
  await page.frameLocator('#storybook-preview-iframe').getByRole('button', { name: 'Annotate' }).waitFor(FIRST_LOAD);
  const frame = page.frame({ url: /iframe\.html/ });
  const button = frame.getByRole('button', { name: 'Buy 0' });
  await button.waitFor(FIRST_LOAD);
  return {
    frame,
    button,
    overlay: new OverlayDriver(Object.assign(frame, { mouse: page.mouse, keyboard: page.keyboard })),
  };
}

test('a comment on a story leads back to that story', async (t) => {
  const app = new App(t, 'storybook').borrowSource('react');
  app.useTools('storybook', '@storybook', 'vite', '.bin/storybook');
  simulatePeers(app);
  const config = app.read('.storybook/main.ts');
  await app.remarq('init', '--yes');
  const server = await app.dev('storybook dev --ci --no-version-updates --host 127.0.0.1', {
    firstPage: '/iframe.html',
  });
  const { page, openTab } = await visit(t, `${server.url}/?path=/story/shop-button--plain`, {
    beforeLoad: forgiveSlowStart,
  });
  const { frame, button, overlay } = await storyIn(page);
  const open = (name) => page.getByRole('link', { name }).click();
  const shows = (id) => until(`${id} is open`, () => page.url().includes(id));

  await open('In Basket');
  await until('the frame follows', () => frame.url().includes('in-basket'));
  await overlay.comment(button, 'Wider');
  const { annotation } = await (await app.agent()).call('claim_next', { timeoutSeconds: 15 });
  assertAt(annotation, app.placeOf('src/Button.tsx', '<button'));
  const story = { id: 'shop-button--in-basket', title: 'Shop/Button', name: 'In Basket' };
  assert.deepEqual(annotation.pageData.page.story, { ...story, file: './src/Button.stories.jsx' });
  assert.equal(await frame.locator('body[data-remarq-source]').count(), 0, "Storybook's own page has no stamps");

  await overlay.marker('.*').waitFor();
  await open('Plain');
  await overlay.marker('.*').waitFor({ state: 'detached' });

  await overlay.button(/^All annotations/).click();
  await overlay.button(/Wider.*Shop\/Button › In Basket/).click();
  await shows(story.id);
  await (await storyIn(page)).overlay.card.filter({ hasText: 'Wider' }).waitFor();
  await page.close();

  const { page: board } = await openTab(`${server.url}/__remarq/board/`);
  const link = await board.getByRole('link', { name: /In Basket/ }).getAttribute('href');
  assert.equal(new URL(link).searchParams.get('path'), `/story/${story.id}`);
  await board.goto(link);
  await (await storyIn(board)).overlay.card.filter({ hasText: 'Wider' }).waitFor();
  await board.close();

  await checkGuards(app, server);
  await server.stop();
  await app.remarq('init', '--remove');
  assert.deepEqual([app.read('.storybook/main.ts'), app.has('.storybook/remarq.plugin.mjs')], [config, false]);
});
