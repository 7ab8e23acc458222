// Pictures that nobody is asked for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HARD_IDS, HARD_LAYOUTS } from './fixtures/hard-layouts.js';
import { evidenceScene } from './support/evidence.js';
import { likenessOf } from './support/likeness.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const BOX_CSS = '.box { width: 200px; height: 80px; margin: 60px; background: #ff0000 }';
const before = (panel) => panel.getByRole('img', { name: 'Before the fix' });
const middleOf = (canvas) =>
  [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data].join();

for (const [device, profile] of Object.entries({
  desktop: {},
  phone: { viewport: { width: 360, height: 720 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true },
})) {
  test(`on a ${device}, a comment and its fix get pictures, for the person and the agent`, async (t) => {
    const { project, overlay, agent, comment, picture, view } = await evidenceScene(
      t,
      '<div class="box"></div>',
      BOX_CSS,
      profile,
    );
    const id = await comment('.box');
    const { annotation, amendments } = await view(id);
    assert.deepEqual([annotation.lifecycle.map(({ type }) => type), annotation.rev, amendments], [['created'], 2, []]);
    project.replace('a.css', '#ff0000', '#00ff00');
    await agent.call('claim_fix', { id });
    await overlay.marker('To verify').click();
    await overlay.evidence.getByText('background-color #ff0000 → #00ff00').waitFor();
    await picture(id, 'after');

    const after = overlay.evidence.getByRole('img', { name: 'After the fix' });
    await until('the after picture is green', async () => (await after.evaluate(middleOf)) === '0,255,0,255');
    assert.equal(await before(overlay.evidence).evaluate(middleOf), '255,0,0,255');
    const slider = overlay.evidence.getByRole('slider', { name: 'Before and after' });
    await overlay.button('Before').click();
    assert.equal(await slider.inputValue(), '100');
    await overlay.button('Differences').click();
    const marks = overlay.evidence.getByRole('img', { name: 'Where the pictures differ' });
    const opacities = (canvas) =>
      [0, canvas.width / 2].map((x) => canvas.getContext('2d').getImageData(x, canvas.height / 2, 1, 1).data[3]);
    assert.deepEqual(await marks.evaluate(opacities), [0, 255]);
    const content = await agent.content('get_annotation', { id, includeImages: true });
    assert.deepEqual(
      content.flatMap(({ mimeType }) => mimeType ?? []),
      ['image/png', 'image/png'],
    );
  });
}

test('a picture that is slow to draw holds up neither typing nor sending', async (t) => {
  const css = `${BOX_CSS} .box { background-image: url(slow.png) }`;
  const { page, overlay, agent, picture } = await evidenceScene(t, '<div class="box"></div>', css);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/slow.png', (route) => held.then(() => route.abort()));
  await overlay.comment(page.locator('.box'), 'Greener');
  const { annotation } = await agent.call('claim_next');
  assert.equal(annotation.images, undefined);
  release();
  assert.match((await picture(annotation.id, 'before')).id, /\.no-image$/);
});

test('Send stays where it is when the picture arrives', async (t) => {
  const css = `${BOX_CSS} .box { background-image: url(slow.png) }`;
  const { page, overlay } = await evidenceScene(t, '<div class="box"></div>', css, { reducedMotion: 'reduce' });
  const asked = new Promise((resolve) => page.route('**/slow.png', resolve));
  await overlay.pick(page.locator('.box'));
  const [route, place] = [await asked, await overlay.button('Send').boundingBox()];
  await route.abort();
  await overlay.composer.getByText('Not drawn: an image.').waitFor();
  assert.deepEqual(await overlay.button('Send').boundingBox(), place);
});

test('Remove, the setting and the option each leave a comment and its fix without pictures', async (t) => {
  const { page, overlay, agent, stored, told, view } = await evidenceScene(
    t,
    '<h1>Shop</h1><p>Kits</p><address>Here</address>',
  );
  const hasNone = async (count) => {
    const { id } = (await stored(count)).at(-1);
    await page.mouse.move(1, 1);
    await agent.call('claim_fix', { id });
    assert.deepEqual(await told(id), ['No difference found in contents, styles, position. Not compared: picture.']);
    assert.deepEqual((await view(id)).images, []);
  };
  await overlay.pick(page.locator('h1'));
  await overlay.button('Remove picture').click();
  await before(overlay.composer).waitFor({ state: 'detached' });
  await overlay.write('Removed');
  await hasNone(1);

  await page.evaluate(() => window.Remarq.init({ pictures: false }));
  await overlay.comment(page.locator('body > p'), 'By option');
  await hasNone(2);

  await page.reload();
  await overlay.connection('Agent connected').click();
  await page.getByRole('combobox', { name: 'Pictures' }).selectOption('Off');
  await overlay.button('Close').click();
  await overlay.comment(page.locator('address'), 'By setting');
  await hasNone(3);
});

test('no form value and no masked text is in a picture', async (t) => {
  const form = (name, mail, digits, isChecked) => `<form style="font: 16px monospace">
    <input value="${name}"><input type="password" value="${name}"><textarea>${name}</textarea>
    <select style="width: 90px"><option>${name}</option></select><input type="checkbox" ${isChecked ? 'checked' : ''}>
    <input type="range" value="${isChecked ? 9 : 90}"><input type="date" value="2026-01-0${isChecked ? 1 : 2}">
    <div contenteditable>${name}</div><button type="button" role="combobox">${name}</button>
    <p>Write to <b>${mail}</b>@example.org or pay with ${digits}, please.</p></form>`;
  const { page, preview } = await scene(t, '<main></main>');
  const pictureOf = async (markup) => {
    await page.locator('main').evaluate((main, html) => main.setHTMLUnsafe(html), markup);
    return (await likenessOf(page.locator('form'), `${preview.url}__remarq`)).picture;
  };
  const one = form('Ada', 'ada', '4111 1111 1111 1111', true);
  const picture = await pictureOf(one);
  assert.ok(picture === (await pictureOf(form('Bob', 'bob', '5555 5555 5555 4444', false))), 'private parts show');
  assert.ok(picture !== (await pictureOf(one.replace('please', 'thanks'))), 'other words do not show');
});

test('what cannot be drawn is marked, and nothing is asked of another host', async (t) => {
  const { project, page, overlay, agent, told, stored } = await evidenceScene(t, '<div class="box"></div>', BOX_CSS);
  const other = await project.host('<svg xmlns="http://www.w3.org/2000/svg"/>', { 'content-type': 'image/svg+xml' });
  project.replace(
    'index.html',
    '</div>',
    `<img src="${other}a.svg" width="40" height="40"><iframe width="40" height="40"></iframe></div>`,
  );
  await page.locator('iframe').waitFor();
  const fetched = [];
  page.on('request', (request) => request.resourceType() === 'fetch' && fetched.push(request.url()));
  await overlay.startPicking();
  await page.locator('.box').click({ position: { x: 180, y: 60 }, force: true });
  await overlay.composer.getByText('Not drawn: an image, embedded content.').waitFor();
  await overlay.write('Tidier');
  const [{ id }] = await stored();
  await page.mouse.move(1, 1);
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id), ['No difference found in contents, styles, position. Not compared: picture.']);
  assert.deepEqual(
    fetched.filter((url) => url.startsWith(other)),
    [],
  );
});

test('a strict policy is either no obstacle, or named', async (t) => {
  const policy = (rules) => ({ headers: { 'content-security-policy': rules } });
  const allowing = await scene(
    t,
    '<h1>Shop</h1>',
    policy("default-src 'self'; img-src data:; require-trusted-types-for 'script'"),
  );
  await allowing.overlay.pick(allowing.page.locator('h1'));
  await before(allowing.overlay.composer).waitFor();

  const { page, overlay, stored } = await scene(t, '<h1>Shop</h1>', policy("default-src 'self'"));
  await overlay.pick(page.locator('h1'));
  await overlay.composer.getByText(/^No picture could be drawn: .*Content-Security-Policy/).waitFor();
  await overlay.write('Still sent');
  assert.equal((await stored())[0].status, 'pending');
});

test('hard layouts are drawn as the browser draws them', async (t) => {
  const { page, preview } = await scene(t, HARD_LAYOUTS);
  for (const id of HARD_IDS) {
    if (id === 'asked') await page.locator('dialog').evaluate((dialog) => dialog.showModal());
    const { share, gaps } = await likenessOf(page.locator(`#${id}`), `${preview.url}__remarq`);
    assert.deepEqual(gaps, [], id);
    assert.ok(share > 0.995, `${id}: ${share} of the pixels agree`);
  }
});
