import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';

test('the highlight names the element and its source, and the arrow keys move it', async (t) => {
  const { project, page, overlay, stored } = await scene(t);
  const label = page.locator('remarq-overlay .highlight-label');
  await overlay.startPicking();
  await page.getByRole('link', { name: 'Choose a kit' }).hover();
  const place = (text) => `index.html:${project.lineOf('index.html', text)}`;
  assert.deepEqual(await label.locator('*').allTextContents(), ['Link', 'Choose a kit', place('Choose a kit')]);

  for (const [key, name, tag] of [
    ['Up', 'Group', '"actions"'],
    ['Left', 'Text', '"lede"'],
    ['Right', 'Group', '"actions"'],
    ['Down', 'Link', 'Choose a kit'],
    ['Up', 'Group', '"actions"'],
  ]) {
    await page.keyboard.press(`Arrow${key}`);
    assert.deepEqual(await label.locator('b, span').allTextContents(), [name, place(tag)]);
  }
  await page.keyboard.press('Enter');
  await overlay.write('More room');
  assert.deepEqual((await stored())[0].fingerprint.stableClasses, ['actions']);
});

test('Shift adds elements to one comment and takes them out, and so does the button', async (t) => {
  const { page, overlay, stored } = await scene(t);
  const heading = (name) => page.getByRole('heading', { name, exact: true });
  await overlay.pick(heading('Sow'));
  for (const name of ['Thin', 'Cut', 'Thin']) await heading(name).click({ modifiers: ['Shift'], force: true });
  await overlay.button(/^Add an element/).click();
  await page.locator('h1').click();
  await overlay.write('Same weight for these');
  const [{ fingerprint }] = await stored();
  assert.deepEqual(
    [fingerprint, ...fingerprint.also].map(({ textContent }) => textContent.slice(0, 9)),
    ['Sow', 'Cut', 'A kitchen'],
  );
});

test('text that is dragged over is quoted', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    '<p style="margin: 90px">Sow on <span>Sunday</span>, then water.</p>',
  );
  const { x, y, width, height } = await page.locator('body span').boundingBox();
  await overlay.startPicking();
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await overlay.composer.getByText('Sunday').waitFor();
  await overlay.write('Any day');
  assert.equal((await stored())[0].fingerprint.selection, 'Sunday');
});

test("the spacing inspector's figures and the styles at rest reach the agent", async (t) => {
  const { project, page, overlay } = await scene(
    t,
    `<style>
      nav { display: flex; gap: 14px; margin: 90px 20px; padding: 6px 30px; color: #112233; transition: color 9s }
      nav:hover { color: red }
    </style><nav><a>One</a><a>Two</a></nav>`,
  );
  await overlay.startPicking();
  await overlay.button('Spacing').click();
  await page.locator('nav').hover();
  const bands = (kind) => page.locator(`remarq-overlay [data-band=${kind}]`).allTextContents();
  assert.deepEqual(await Promise.all(['margin', 'padding', 'gap'].map(bands)), [
    ['90', '20', '90', '20'],
    ['6', '30', '6', '30'],
    ['14'],
  ]);
  await page.locator('nav').click();
  await page.keyboard.type('Tighter');
  await page.keyboard.press('Enter');

  const { annotation } = await (await project.agent()).call('claim_next');
  assert.deepEqual(annotation.pageData.spacing, { margin: '90px 20px', padding: '6px 30px', gap: '14px' });
  assert.equal(annotation.pageData.styles.color, '#112233');
});

test('a comment is stopped at its limit while it is typed, and markup stays text', async (t) => {
  const markup = '<img src=x onerror="throw 1">';
  const { page, overlay, stored } = await scene(t, '<h1>&lt;img src=x onerror="throw 2"></h1>');
  await page.locator('h1').selectText();
  await overlay.pick(page.locator('h1'));
  await page.keyboard.insertText(markup.padEnd(10_050, 'x'));
  await overlay.alert.getByText('limit of 10,000').waitFor();
  await page.keyboard.press('Enter');
  assert.equal((await stored())[0].comment, markup.padEnd(10_000, 'x'));

  await overlay.marker('Pending').click();
  await overlay.card.getByText(markup).waitFor();
  await overlay.button(/^All annotations/).click();
  await overlay.list.getByText(markup).waitFor();
  assert.equal(await page.locator('img').count(), 0);
});
