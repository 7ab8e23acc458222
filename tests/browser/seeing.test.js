// What is picked and outlined is what the eye sees, wherever the browser's hit test or coordinates differ from that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const NONE = 'pointer-events:none';
const OVER = 'position:absolute;inset:0';
const WORDS = '<span data-meant>Some words</span>';
const SQUARE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='60' height='30'><rect width='60' height='30'/></svg>`;

/** In each, the pointer is on the middle of `data-at` or else of `data-meant`, which must be the one outlined. */
const CASES = {
  'SVG text': `<svg width="150" height="60"><rect width="150" height="60" fill="tan"/><text data-meant x="20" y="35" style="${NONE}">Label</text></svg>`,
  'SVG shape under a clear hit area': `<svg width="150" height="60"><circle data-meant cx="40" cy="30" r="20" style="${NONE}"/><rect width="150" height="60" fill="transparent"/></svg>`,
  'floating label': `<input><label data-meant style="position:absolute;left:4px;${NONE}">Name</label>`,
  image: `<img data-meant src="${SQUARE}" style="${NONE} !important">`,
  'badge in a layer': `<p>Under</p><div style="${OVER};${NONE}"><b data-meant style="background:red">New</b></div>`,
  'words under a layer': `${WORDS}<div style="${OVER};${NONE}"><b style="position:absolute;bottom:0">New</b></div>`,
  'words under a tint': `${WORDS}<div style="${OVER};${NONE};background:linear-gradient(#0002,#0000)"></div>`,
  'words under a clear canvas': `${WORDS}<canvas style="${OVER};width:100%;height:100%"></canvas>`,
  'words under a cover': `${WORDS}<div style="${OVER}"></div>`,
  'box under a cover': `<p data-meant style="height:50px"></p><a href="#" style="${OVER}"></a>`,
  'words under a stretched link': `${WORDS}<br><a class="stretched" href="#">More</a>`,
  'the stretched link': 'Title<br><a data-meant class="stretched" href="#">More</a>',
  'words under opacity 0': `${WORDS}<div style="${OVER};opacity:0"><p style="background:red;margin:0">Hidden</p></div>`,
  inert: '<div inert><button data-meant>Off</button></div>',
  'drawn control': `<label><span data-meant style="display:block;width:40px;height:20px;background:teal"></span><input type="checkbox" style="${OVER};width:60px;height:40px;opacity:0"></label>`,
  'disabled control': `<button data-meant disabled style="${NONE}"><span>Pay</span></button>`,
  'box over a passive one': `<div data-meant style="${OVER};z-index:2;background:tan"></div><b data-at style="position:relative;z-index:1;${NONE}">Under</b>`,
  'box that clips a passive one': `<div style="height:0;overflow:hidden"><b data-at style="${NONE}">Cut</b></div><p data-meant style="margin:0;height:40px"></p>`,
  'empty part of a box': '<div style="background:tan"><p data-meant style="height:40px"></p></div>',
  'empty part of a link in a clear bar': `<div style="height:80px;background:tan"></div><nav style="${OVER}"><a data-meant href="#" style="display:block;height:40px">Home</a></nav>`,
  'swatch under a clear layer': `<div data-meant style="width:40px;height:40px;background:tan"></div><div style="${OVER};text-align:right"><b>New</b></div>`,
  'words that spill': `<p data-meant style="width:10px;margin:0">Overflowing</p><i data-at style="position:absolute;top:4px;left:30px;width:9px;height:9px;visibility:hidden"></i>`,
  'shadow root': `<div><template shadowrootmode="open"><i data-meant style="${NONE}">Inside</i><div style="${OVER}"></div></template></div>`,
  'covered frame': `<iframe style="width:150px;height:60px" srcdoc="<b data-meant>Framed</b>"></iframe><div style="${OVER}"></div>`,
  'stretched frame': `<iframe style="width:100px;height:120px;scale:1.5 .5;transform-origin:0 0" srcdoc="<b data-meant>Framed</b>"></iframe>`,
};

const isNear = (one, other, slack = 1.5) =>
  one && ['x', 'y', 'width', 'height'].every((key) => Math.abs(one[key] - other[key]) <= slack);
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

test('the outline is on what is seen under the pointer', async (t) => {
  const cells = Object.values(CASES).map((markup) => `<section>${markup}</section>`);
  const { page, overlay, stored } = await scene(
    t,
    `<style>section { position: relative; float: left; width: 170px; height: 80px; margin: 10px 20px }
      .stretched::after { content: ""; ${OVER} }</style>${cells.join('')}
      <div style="position:fixed;inset:0;${NONE};background:#00000008"></div>`,
  );
  await overlay.startPicking();
  const missed = [];
  for (const [index, name] of Object.keys(CASES).entries()) {
    const cell = page.locator('section').nth(index);
    const inside = name.endsWith('frame') ? cell.frameLocator('iframe') : cell;
    const box = await inside.locator('[data-meant]').boundingBox();
    const aim = CASES[name].includes('data-at') ? await inside.locator('[data-at]').boundingBox() : box;
    await page.mouse.move(...middleOf(aim));
    if (!isNear(await page.locator('remarq-overlay .highlight.tinted').boundingBox(), box)) missed.push(name);
  }
  assert.deepEqual(missed, []);

  await page.mouse.click(...middleOf(await page.locator('text').first().boundingBox()));
  await overlay.textbox('Comment').waitFor();
  await overlay.write('Larger');
  assert.equal((await stored())[0].fingerprint.tagName, 'text');
});

const TARGET = '<p style="margin:140px 300px;padding:20px;width:120px;background:tan">Pay now</p>';
const ZOOMS = {
  html: `<style>html { zoom: .8 }</style>${TARGET}`,
  'a zoomed and turned dialog': `<dialog style="zoom:1.25;transform:translate(20px) scale(.8,.9)">${TARGET}</dialog>
    <script>document.querySelector('dialog').showModal()</script>`,
};
for (const [name, markup] of Object.entries(ZOOMS)) {
  test(`outlines, bands, the caret and markers follow ${name}`, async (t) => {
    const { page, overlay } = await scene(t, markup);
    const target = page.getByText('Pay now', { exact: true }).and(page.locator('p[style]'));
    const box = await target.boundingBox();
    await overlay.startPicking();
    await page.mouse.move(...middleOf(box));
    await page.keyboard.press('s');
    assert.ok(isNear(await page.locator('remarq-overlay .highlight.tinted').boundingBox(), box));
    const band = await page.locator('[data-band=padding]').nth(3).boundingBox();
    assert.ok(Math.abs(band.width - box.width / 8) < 0.5, `a band of ${band.width} px`);

    await page.mouse.click(...middleOf(box));
    await overlay.composer.getByText('Try a value').click();
    const caret = await page.locator('remarq-overlay .retype').boundingBox();
    assert.ok(Math.abs(caret.x - box.x - box.width / 8) < 1, 'the caret is on the words');
    await overlay.textbox('Comment').fill('Wider');
    await overlay.button('Send').click();
    await until('the marker is on its element', () => overlay.pointsAt(overlay.marker('Pending'), target));

    await page.evaluate(() => document.documentElement.style.setProperty('zoom', '1.1'));
    await until('the marker follows a new zoom', () => overlay.pointsAt(overlay.marker('Pending'), target));
    assert.equal(Math.round((await overlay.button('Annotate').boundingBox()).height), 32);
  });
}

test('the toolbar and the composer stay in view while the page is pinched', async (t) => {
  const { page, overlay } = await scene(t, '<p>Pay now</p>', { hasTouch: true, viewport: { width: 400, height: 700 } });
  await overlay.pick(page.locator('body > p'), { position: { x: 20, y: 5 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setPageScaleFactor', { pageScaleFactor: 2 });
  const isInView = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= visualViewport.width && bottom <= visualViewport.height;
  };
  await until('the page is pinched', () => page.evaluate(() => visualViewport.scale === 2));
  for (const part of [overlay.button('Annotate'), overlay.composer])
    await until('it shows', () => part.evaluate(isInView));
});
