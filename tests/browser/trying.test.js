import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

const SHEET = `:root { --space-1: 4px; --space-2: 8px; --space-3: 12px; --space-4: 20px; --brand: #0a7d55; }
body { color: #222; }
.tag {
  display: inline-block;
  padding: var(--space-2);
  background: #eee;
  transition: all 5s;
}
.tight { margin-left: 0 !important; }
`;
const SITE = {
  'index.html': html(`<link rel="stylesheet" href="a.css">
<h1>Fresh <em>herbs</em> &amp; more</h1>
<span class="tag tight" id="first">Basil</span>
<span class="tag" style="border-radius: 2px">Mint</span>`),
  'a.css': SHEET,
};

const styleOf = (element, name) => element.evaluate((own, name) => getComputedStyle(own).getPropertyValue(name), name);
const markupOf = (page) => page.evaluate(() => document.body.outerHTML);

test('values show at once, reach the agent with their lines, and are checked after its fix', async (t) => {
  const { project, page, overlay, stored } = await scene(t, SITE);
  const [tag, coded] = [page.locator('#first'), await markupOf(page)];
  await overlay.tryOn(tag, { Text: 'Thai basil', 'Margin left and right': '3', 'Text colour': 'nonsense' });
  assert.equal(await overlay.textbox('Text colour').getAttribute('aria-invalid'), 'true');
  await overlay.button('#0a7d55, --brand').click();
  await overlay.textbox('Padding left and right').focus();
  await page.keyboard.press('ArrowUp');
  const shown = await Promise.all(['padding', 'margin-left', 'color'].map((name) => styleOf(tag, name)));
  assert.deepEqual([await tag.textContent(), ...shown], ['Thai basil', '8px 12px', '3px', 'rgb(10, 125, 85)']);
  await overlay.offer.getByText('This needs an agent').waitFor();
  await assertAccessible(page, 'remarq-overlay');

  await overlay.button('Send').click();
  const [{ comment, fingerprint }] = await stored();
  assert.equal(await markupOf(page), coded);
  assert.deepEqual([fingerprint.textContent, fingerprint.styles.padding], ['Basil', '8px']);
  assert.match(comment, /^Change the text to “Thai basil”\. .*Set padding left and right to var\(--space-3\)\.$/);

  const agent = await project.agent();
  const { id, tried } = (await agent.call('claim_next')).annotation;
  const lines = tried.map(({ property, origin }) => `${property} ${origin?.file}:${origin?.line}`);
  assert.deepEqual(lines, [
    'text index.html:3',
    'margin-left a.css:9',
    'margin-right undefined:undefined',
    'color a.css:2',
    'padding-left a.css:5',
    'padding-right a.css:5',
  ]);
  assert.deepEqual([tried[3].origin.inherited, tried[4].origin.matches], [true, 2]);

  project.replace('index.html', 'Basil', 'Thai basil');
  const fix = '#first { margin: 0 3px !important; color: var(--brand); padding-inline: 11px; transition: none; }';
  project.write('a.css', SHEET + fix);
  await agent.call('claim_fix', { id });
  await overlay.marker('To verify').click();
  await overlay.evidence.getByText('Not as asked: padding left and right is 11px, not 12px.').waitFor();
  project.replace('a.css', '11px', '0.75rem');
  await overlay.evidence.getByText('As asked: it has the tried values.').waitFor();
});

test('cancelling and reloading leave the page as the code makes it, and a reload keeps the values', async (t) => {
  const { page, overlay } = await scene(t, SITE);
  const [tag, coded] = [page.getByText('Mint').first(), await markupOf(page)];
  await overlay.tryOn(tag, { Radius: '9' });
  await page.reload();
  await overlay.composer.getByRole('list', { name: 'Tried values' }).getByText('2px → 9px').waitFor();
  assert.equal(await markupOf(page), coded);

  await overlay.composer.getByText('Try a value').click();
  await until('the value shows again', async () => (await styleOf(tag, 'border-radius')) === '9px');
  await overlay.button('Close').click();
  await overlay.button('Discard').click();
  assert.equal(await markupOf(page), coded.replace('radius: 2px', 'radius: 2px;'));
});

test('text is retyped in place, and no other fix is judged by it', async (t) => {
  const { project, page, overlay, stored } = await scene(t, SITE, { apply: true });
  const heading = page.locator('body > h1');
  await overlay.comment(heading, 'Bolder');
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;

  await overlay.startPicking();
  await heading.click({ position: { x: 20, y: 10 } });
  await overlay.composer.getByText('Try a value').click();
  await overlay.textbox('Text on the page').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' <cut> &');
  assert.equal(await heading.textContent(), 'Fresh <cut> & herbs & more');
  await agent.call('claim_fix', { id });
  await overlay.offer.getByText('1 element on this page').waitFor();
  await overlay.button('Close').click();
  await overlay.button('Discard').click();
  const comparison = await until('it is compared', async () => (await agent.call('get_annotation', { id })).comparison);
  assert.doesNotMatch(comparison.join(), /cut/);
  await stored(1);
});

test('Apply shows its line and reach, edits the file, and can be undone', async (t) => {
  const { project, page, overlay } = await scene(t, SITE, { apply: true });
  await overlay.tryOn(page.locator('#first'), { 'Padding left and right': '--space-4', Text: 'Sage & co' });
  await overlay.offer.getByText('2 elements on this page').waitFor();
  await overlay.offer.getByRole('link', { name: 'index.html:3' }).waitFor();
  assert.equal(await overlay.offer.locator('ins').first().textContent(), 'var(--space-2) var(--space-4)');
  await overlay.button('Apply').click();

  await overlay.evidence.getByText('As asked').waitFor();
  assert.equal(project.read('a.css'), SHEET.replace('padding: var(--space-2)', '$& var(--space-4)'));
  assert.equal(project.read('index.html'), SITE['index.html'].replace('Basil', 'Sage &amp; co'));
  assert.match(
    (await overlay.history.allTextContents()).join('|'),
    /^Tester commented[^|]*\|Tester applied the values[^|]*$/,
  );
  await overlay.button('Reject and undo').click();
  await page.keyboard.type('No');
  await overlay.button('Reject and undo').click();
  await until(
    'it is undone',
    () => project.read('a.css') === SHEET && project.read('index.html') === SITE['index.html'],
  );
});

test('by touch on a phone, the composer says how to switch Apply on', async (t) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true, colorScheme: 'dark' };
  const site = {
    ...SITE,
    'index.html': SITE['index.html'].replace('<title>', '<meta name="viewport" content="width=device-width">$&'),
  };
  const { page, overlay } = await scene(t, site, phone);
  await overlay.button('Annotate').tap();
  await overlay.button('Spacing').waitFor();
  await page.locator('#first').tap();
  await overlay.composer.getByText('Try a value').tap();
  await overlay.textbox('Padding top and bottom').tap();
  await overlay.button('4, --space-1').tap();
  await overlay.offer.getByText('remarq init --apply').waitFor();
  assert.equal(await overlay.button('Apply').count(), 0);
  await assertAccessible(page, 'remarq-overlay');
});

test("a library's utility is swapped only for one that it has, and a rule's query is named", async (t) => {
  const step = (size, index) => `.p-${index} { padding: ${size} !important }`;
  const site = {
    'vendor/kit/kit.css': ['0', '.25rem', '.5rem', '1rem'].map(step).join('\n'),
    'a.css': '@media (min-width: 900px) {\n  p { font-size: 18px }\n}\n',
    'index.html': html(
      '<link rel="stylesheet" href="vendor/kit/kit.css"><link rel="stylesheet" href="a.css">\n<p class="p-2">Sage</p>',
    ),
  };
  const { project, page, overlay } = await scene(t, site, { apply: true });
  await overlay.tryOn(page.locator('body > p'), { 'Padding top and bottom': '16', 'Font size': '20' });
  await overlay.offer.getByText('there is no class for that value').waitFor();
  await overlay.textbox('Padding left and right').fill('1rem');
  await overlay.offer.getByText('Only where (min-width: 900px)').waitFor();
  await overlay.button('Apply').click();
  await overlay.evidence.getByText('As asked').waitFor();
  assert.equal(project.read('index.html'), site['index.html'].replace('p-2', 'p-3'));
  assert.equal(project.read('a.css'), site['a.css'].replace('18px', '20px'));
});

test('the choice of one or all decides where a value shows, and whether a shared line is applied', async (t) => {
  const site = {
    ...SITE,
    'index.html': html('<link rel="stylesheet" href="a.css"><b class="tag">A</b>\n<b class="tag">B</b>'),
  };
  const { page, overlay } = await scene(t, site, { apply: true });
  const other = page.locator('.tag').last();
  await overlay.tryOn(page.locator('.tag').first(), { Fill: 'fdd' });
  await overlay.button('All 2 like it').click();
  await overlay.button('Apply').waitFor();
  assert.equal(await styleOf(other, 'background-color'), 'rgb(255, 221, 221)');
  await overlay.button('Only this one').click();
  await overlay.offer.getByText('the line reaches more than this one').waitFor();
  assert.equal(await other.getAttribute('style'), null);
});
