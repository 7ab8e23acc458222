// Going through the fixes in the overlay, and where markers stand meanwhile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { record, seed } from './support/records.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

const fix = (id, fields = {}) =>
  record(id, { status: 'fixed_unverified', ...fields, fingerprint: { tagName: 'h1', id, ...fields.fingerprint } });
const inDark = { fingerprint: { page: { colorScheme: 'dark' } } };
const FAR = '<div style="height: 3000px"></div>';

const frameOf = (page) => page.frameLocator('remarq-overlay iframe');
const isInView = (element) =>
  element.evaluate((one) => one.getBoundingClientRect().top >= 0 && one.getBoundingClientRect().bottom <= innerHeight);
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function touring(t, site, records, profile) {
  const made = await scene(t, site, profile);
  await seed(made.project, made.preview, records);
  await made.overlay.button('Review fixes').click();
  await made.overlay.card.waitFor();
  return made;
}

test('one action steps through every fix, across pages, and a verdict can be undone on the way', async (t) => {
  const site = {
    'index.html': html(`${FAR}<h1 id="a">A</h1><h1 id="c">C</h1>`),
    'kits.html': html(`${FAR}<h1 id="b">B</h1>`),
  };
  const records = [
    fix('a', { timestamp: 1 }),
    fix('b', { timestamp: 2, route: '/kits.html' }),
    fix('c'),
    record('open'),
  ];
  const { page, overlay, stored } = await touring(t, site, records);
  const shows = async (id, place) => {
    await overlay.card.getByText(`Comment ${id}`, { exact: true }).waitFor();
    await overlay.card.getByRole('heading', { name: place }).waitFor();
    await until(`${id} is in view`, () => isInView(page.locator(`#${id}`)));
  };
  await shows('a', 'Fix 1 of 3');
  await overlay.button('Verify').click();
  await shows('c', 'Fix 2 of 3');
  await page.keyboard.press('Control+z');
  await shows('a', 'Fix 1 of 3');
  await overlay.button('Verify').click();
  await shows('c', 'Fix 2 of 3');
  await overlay.button('Reject').click();
  await page.keyboard.type('Not yet\n');
  await overlay.card.getByText('Next: /kits.html').waitFor();
  await shows('b', 'Fix 3 of 3');
  await assertAccessible(page, 'remarq-overlay');
  await overlay.button('Verify').click();
  await overlay.card.getByText('That was the last fix.').waitFor();
  const statuses = async () => (await stored(4)).map(({ id, status }) => `${id} ${status}`).sort();
  await until('b is verified', async () => (await statuses()).includes('b verified'));
  assert.deepEqual(await statuses(), ['a verified', 'b verified', 'c pending', 'open pending']);
  await page.keyboard.press('Escape');
  await overlay.card.waitFor({ state: 'detached' });
  assert.equal(await overlay.button('Review fixes').count(), 0);
});

test('a fix is framed at the width of its pick, or of a phone, and typed text stays through it all', async (t) => {
  const site = { 'index.html': html('<h1 id="a">A</h1>'), 'kits.html': html(`${FAR}<h1 id="b">B</h1>${FAR}`) };
  const { page, overlay } = await touring(t, site, [fix('a'), fix('b', { route: '/kits.html', viewport: '1600x900' })]);
  const hasWidth = (id, width) =>
    until(`${id} shows at ${width} px`, async () => {
      const element = frameOf(page).locator(`#${id}`);
      return (await element.evaluate(() => innerWidth)) === width && isInView(element);
    });
  assert.equal(await page.locator('iframe').count(), 0);
  await overlay.button('Phone width').click();
  await hasWidth('a', 390);
  await overlay.button('Next fix').press('Enter');
  await hasWidth('b', 1600);
  assert.ok(await overlay.button('Next fix').evaluate((button) => button.matches(':focus')));
  await until('the outline is on the element', async () => {
    const boxes = [page.locator('.tour-stage .highlight'), frameOf(page).locator('#b')].map((one) => one.boundingBox());
    const [outline, element] = await Promise.all(boxes);
    return outline && ['x', 'y', 'width'].every((key) => Math.abs(outline[key] - element[key]) < 2);
  });
  assert.ok(!overlap(await overlay.card.boundingBox(), await page.locator('iframe').boundingBox()));
  assert.equal(await frameOf(page).locator('remarq-overlay').count(), 0);
  await assertAccessible(page, 'remarq-overlay');

  await overlay.button('Reject').click();
  await page.keyboard.type('Wraps');
  await overlay.button('Previous fix').click();
  await overlay.button('Phone width').click();
  await page.reload();
  await hasWidth('b', 390);
  assert.equal(await overlay.textbox('Reason').inputValue(), 'Wraps');
  await overlay.button('Cancel').click();
  await overlay.button('Close').click();
  await page.locator('iframe').waitFor({ state: 'detached' });
});

for (const [way, dark] of [
  ['a media query', '@media (prefers-color-scheme: dark) { body { background: #111 } }'],
  ['a class', '.dark body { background: #111 }'],
  ['an attribute', '[data-mode=dark] body { background: #111 }'],
]) {
  test(`a fix picked in the dark is shown so, where ${way} makes it dark`, async (t) => {
    const style = `<style>body { background: #fff; transition: background .3s } ${dark}</style>`;
    const site = {
      'index.html': `<!doctype html><html data-mode="light">${style}<body><h1 id="a">A</h1></body></html>`,
    };
    const { page } = await touring(t, site, [fix('a', inDark)]);
    const paint = (body) => body.evaluate((element) => getComputedStyle(element).backgroundColor);
    await page.getByText('· dark scheme').waitFor();
    assert.equal(await paint(frameOf(page).locator('body')), 'rgb(17, 17, 17)');
    assert.equal(await paint(page.locator('body')), 'rgb(255, 255, 255)');
  });
}

test('what cannot be shown as it was picked is said', async (t) => {
  const plain = await touring(t, '<h1 id="a" style="color: #000">A</h1><style>body { background: #fff }</style>', [
    fix('a', inDark),
  ]);
  await plain.page.getByText('picked in the dark scheme: switch its theme').waitFor();

  const elsewhere = { page: { origin: 'http://localhost:1', title: 'Admin', entry: 'admin/index.html' } };
  const other = await touring(t, '<h1 id="a">A</h1>', [fix('a', { fingerprint: elsewhere })]);
  await other.overlay.card.getByText('made in another app, at http://localhost:1').waitFor();
  assert.equal(await other.page.locator('iframe').count(), 0);

  const headers = { 'x-frame-options': 'DENY' };
  const { page, overlay } = await touring(t, '<h1 id="a">A</h1>', [fix('a', { viewport: '700x800' })], { headers });
  await overlay.card.getByText('This site allows no frames').waitFor();
  await overlay.card.getByText('700 px wide').waitFor();
  assert.equal(await page.locator('iframe').count(), 0);
});

test('by touch at 360 px, the frame and the card share the screen', async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const body = `<meta name="viewport" content="width=device-width">${FAR}<h1 id="a" style="width: 200px; margin-left: auto">A</h1>`;
  const { page, overlay } = await touring(t, body, [fix('a')], phone);
  await until('the element shows above the card', async () => {
    const [element, card] = [await frameOf(page).locator('#a').boundingBox(), await overlay.card.boundingBox()];
    return element.x >= 0 && element.x + element.width <= 360 && element.y >= 0 && element.y + element.height <= card.y;
  });
  await overlay.button('Verify').tap();
  await overlay.card.getByText('Tester verified').waitFor();
});

test('a pick records the controls that opened its dialog or menu, and the tour names them', async (t) => {
  const { project, page, overlay, stored } = await scene(
    t,
    `<button onclick="menu.hidden = false">Options</button> <h1>Shop</h1>
    <div id="menu" class="user-menu" hidden><a onclick="this.parentNode.remove(); share.showModal()">Share…</a></div>
    <dialog id="share"><h2>Invite</h2><button onclick="share.close()">Done</button></dialog>
    <details open><summary>More</summary><p>Small print</p></details>`,
  );
  await page.getByText('Options').click();
  await page.getByText('Share…').click();
  await overlay.comment(page.getByText('Invite'), 'Larger');
  await page.getByText('Done').click();
  await overlay.comment(page.locator('body > h1'), 'Smaller');
  await overlay.comment(page.getByText('Small print'), 'Darker');
  const records = await stored(3);
  assert.deepEqual(
    records.map(({ fingerprint }) => fingerprint.openedBy),
    [['Options', 'Share…'], undefined, ['More']],
  );

  await (await project.agent()).call('claim_fix', { id: records[0].id });
  await page.reload();
  await overlay.button('Review fixes').click();
  await overlay.card.getByText('Opened with “Options”, then “Share…”').waitFor();
  await page.getByRole('button', { name: 'Options' }).click();
  await page.locator('#menu a').click();
  await until('the marker is in the dialog', async () => {
    const [marker, dialog] = [
      await overlay.marker('To verify').boundingBox(),
      await page.locator('#share').boundingBox(),
    ];
    return marker && overlap(marker, dialog);
  });
  assert.ok(await overlay.card.isVisible());
});

test('no marker covers the fix that is being judged', async (t) => {
  const pin = { x: 0.5, y: 0.8 };
  const records = [
    fix('a', { timestamp: 1, fingerprint: { pin } }),
    fix('b', { status: 'pending', fingerprint: { id: 'a', pin } }),
  ];
  for (const margin of [0, 200]) {
    const { page, overlay } = await touring(t, `<h1 id="a" style="margin: ${margin}px">A</h1>`, records);
    await overlay.marker('Pending', 2).waitFor({ state: 'hidden' });
    const box = await page.locator('#a').boundingBox();
    for (const part of [overlay.marker('To verify'), overlay.card]) assert.ok(!overlap(await part.boundingBox(), box));
    await page.keyboard.press('Escape');
    await overlay.marker('Pending', 2).waitFor();
  }
});

const BACKDROP = '<div style="position: fixed; inset: 0; background: #0008"></div>';
const BOX = 'style="position: fixed; inset: 30%; background: #fff"';
for (const [kind, modal] of [
  ['plain divs', `${BACKDROP}<div ${BOX}><h1 id="in">In</h1></div>`],
  [
    'a dialog without a backdrop',
    '<div role="dialog" style="position: fixed; inset: 0 0 50%"><h1 id="in">In</h1></div>',
  ],
  [
    'a shadow root',
    `<x-modal><template shadowrootmode="open">${BACKDROP}<div ${BOX}><slot></slot></div></template><h1 id="in">In</h1></x-modal>`,
  ],
]) {
  test(`a marker does not show through a modal made of ${kind}`, async (t) => {
    const toggle = '<script>addEventListener("keydown", () => modal.toggleAttribute("hidden"))</script>';
    const body = `<h1 id="out" style="margin: 80px">Out</h1><div id="modal" hidden>${modal}</div>${toggle}`;
    const { project, preview, page, overlay } = await scene(t, body);
    await seed(
      project,
      preview,
      ['out', 'in'].map((id) => fix(id, { status: 'pending' })),
    );
    const [outside, inside] = ['out', 'in'].map((id) => overlay.button(new RegExp(`Pending: Comment ${id}$`)));
    await outside.waitFor();
    await page.keyboard.press('m');
    await outside.waitFor({ state: 'hidden' });
    await overlay.detached.waitFor({ state: 'hidden' });
    await inside.waitFor();
    await page.keyboard.press('m');
    await outside.waitFor();
  });
}

test('finished markers are hidden until asked for, and all can be hidden', async (t) => {
  const { project, preview, page, overlay } = await scene(t, '<h1 id="a">A</h1><h1 id="b">B</h1>');
  await seed(project, preview, [fix('a', { status: 'pending', timestamp: 1 }), fix('b', { status: 'dismissed' })]);
  const markers = overlay.button(/^Annotation \d/);
  await overlay.marker('Pending').waitFor();
  assert.equal(await markers.count(), 1);
  await overlay.button(/^All annotations/).click();
  await overlay.button('Show finished').click();
  assert.equal(await markers.count(), 2);
  await overlay.button('Hide markers').click();
  await page.reload();
  await overlay.button(/^All annotations/).click();
  await overlay.list.getByRole('group', { name: 'This page' }).waitFor();
  assert.equal(await markers.count(), 0);
  await overlay.button('Hide markers').click();
  await overlay.marker('Pending').waitFor();
});
