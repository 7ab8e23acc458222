// What a comparison makes of all that is not the element: the boxes around it, and the way the page is shown.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evidenceScene, NOTHING_CHANGED } from './support/evidence.js';
import { until } from './support/until.js';

const literally = (text) => new RegExp(text.replace(/[()*.]/g, '\\$&'));

test('a fix to what holds the element is named, and a move from further out is told apart', async (t) => {
  const body = '<header></header><main><section><button><span>Pay</span></button></section></main>';
  const css = `header { height: 100px } section { padding: 60px }
    main span { display: block } button { display: block; padding: 2px; width: 400px; border: 0; background: #0000ff } button:focus { background: #ffff00 }`;
  const { project, page, agent, comment, told, picture } = await evidenceScene(t, body, css);
  const id = await comment('main span');
  const before = await picture(id, 'before');
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id), [NOTHING_CHANGED]);

  const cases = {
    'button { border-radius: 9px }': ['outer button border-radius 0px → 9px'],
    'button:hover { color: #ff0000 }': ['outer button :hover color (none) → #ff0000'],
    'section { box-shadow: 1px 1px #ff0000 }': ['outer section box-shadow none → #ff0000 1px 1px 0px 0px'],
    'section { padding-top: 40px }': ['outer section padding 60px → 40px 60px 60px', 'y 170px → 150px (20 up)'],
    'header { height: 130px }': ['y 170px → 200px (30 down, with the outer main)'],
  };
  for (const [rule, expected] of Object.entries(cases)) {
    project.write('a.css', `${css} ${rule}`);
    assert.deepEqual(await told(id, literally(expected[0])), expected, rule);
    if (!rule.includes('radius')) continue;
    const digestOf = (image) => image.id.split('-')[1];
    await until('the picture shows the corners', async () => digestOf(await picture(id, 'after')) !== digestOf(before));
  }

  await page.locator('section > button').focus();
  project.write('a.css', `${css} span { color: #ff0000 }`);
  assert.deepEqual(await told(id, /^color/), ['color #000000 → #ff0000']);
});

test('another theme, language or scroll position is not taken for a change', async (t) => {
  const body = `<nav><b>Menu</b></nav><h1>Shop</h1><h2>Kits</h2><div style="height: 3000px"></div>
    <script>onscroll = () => document.querySelector('nav').classList.toggle('shrunk', scrollY > 0)</script>`;
  const css = `body { background: #fff; color: #000 } nav { position: fixed; right: 300px; padding: 30px }
    .shrunk { padding: 4px; color: #f00 } @media (prefers-color-scheme: dark) { body { background: #111; color: #fff } }`;
  const { page, agent, comment, told } = await evidenceScene(t, body, css);
  const [themed, worded, barred] = [await comment('h1'), await comment('body > h2'), await comment('nav > b')];
  const limitedBy = async (id, reason) => {
    await agent.call('claim_fix', { id });
    const lines = await told(id);
    assert.equal(lines.length, 1);
    assert.match(lines[0], reason);
    assert.doesNotMatch(lines[0], /→/);
  };

  await page.emulateMedia({ colorScheme: 'dark' });
  await limitedBy(themed, /Seen in the dark scheme, unlike the pick, so styles are left out\.$/);
  await page.emulateMedia({ colorScheme: 'light' });
  await told(themed, /^Nothing changed/);

  const speak = (lang, words) =>
    page
      .locator('body > h2')
      .evaluate((heading, [lang, textContent]) => Object.assign(heading, { lang, textContent }), [lang, words]);
  await agent.call('dismiss', { id: themed, reason: 'Done with' });
  await speak('de', 'Bausätze');
  await limitedBy(worded, /Seen in another language/);
  await speak('en', 'Kits');
  await told(worded, /^Nothing changed/);

  await page.mouse.wheel(0, 500);
  await page.locator('.shrunk').waitFor();
  await limitedBy(barred, /scrolled elsewhere/);
  await page.mouse.wheel(0, -500);
  await told(barred, /^Nothing changed/);
});

test('what fades in on scrolling is not compared while it is out of view', async (t) => {
  const body = `<h1>Shop</h1><div style="height: 3000px"></div><section><h2>Kits</h2></section><script>
    new IntersectionObserver(([seen]) => seen.target.classList.toggle('in', seen.isIntersecting))
      .observe(document.querySelector('section'))</script>`;
  const css = 'section { padding: 50px } section:not(.in) { opacity: 0; translate: 0 20px }';
  const { page, agent, comment, told, view } = await evidenceScene(t, body, css);
  await page.locator('section > h2').scrollIntoViewIfNeeded();
  const [faded, plain] = [await comment('section > h2'), await comment('h1')];
  for (const id of [faded, plain]) await agent.call('claim_fix', { id });
  await told(plain);
  assert.equal((await view(faded)).comparison, null);
  await page.locator('section > h2').scrollIntoViewIfNeeded();
  assert.deepEqual(await told(faded), [NOTHING_CHANGED]);
});

test("a fix picked in another window gets its evidence in the tour's frame", async (t) => {
  const css = `body { background: #fff } @media (max-width: 500px) { h1 { font-size: 30px } }
    @media (prefers-color-scheme: dark) { body { background: #111; color: #fff } }`;
  const narrow = { viewport: { width: 400, height: 700 }, colorScheme: 'dark' };
  const { project, page, overlay, agent, comment, told, picture } = await evidenceScene(
    t,
    '<h1>Shop</h1>',
    css,
    narrow,
  );
  const id = await comment('h1');
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.emulateMedia({ colorScheme: 'light' });
  project.replace('a.css', '30px', '20px');
  await agent.call('claim_fix', { id });
  await overlay.button('Review fixes').click();
  const lines = await told(id, /^font-size 30px → 20px$/);
  assert.deepEqual(
    lines.map((line) => line.split(' ')[0]),
    ['font-size', 'margin', 'size', 'y'],
  );
  await picture(id, 'after');
  await overlay.evidence.getByRole('img', { name: 'After the fix' }).waitFor();
  project.replace('a.css', '20px', '30px');
  await told(id, /^Nothing changed/);
});

test("another kind of device's lengths are not taken for a change", async (t) => {
  const { page, agent, comment, told } = await evidenceScene(t, '<h1>Shop</h1>');
  const id = await comment('h1');
  await page.evaluate(() => {
    Object.defineProperty(navigator, 'userAgent', { value: 'A phone' });
    document.querySelector('h1').style.width = '300px';
  });
  await agent.call('claim_fix', { id });
  assert.match((await told(id))[0], /^No difference found .* Seen on another device, so lengths are left out\.$/);
});

test('a thin line in a wide picture is shown large enough to judge', async (t) => {
  const css = `.wide { height: 300px; padding-left: 601px } .wide i { display: block; width: 1px; height: 40px }`;
  const { project, overlay, agent, comment, picture } = await evidenceScene(t, '<div class="wide"><i></i></div>', css);
  const id = await comment('.wide');
  project.write('a.css', `${css} .wide i { background: #000 }`);
  await agent.call('claim_fix', { id });
  await picture(id, 'after');
  await overlay.marker('To verify').click();
  await overlay.evidence.getByText('Only the part that differs.').waitFor();
  const darkest = () =>
    overlay.evidence.getByRole('img', { name: 'After the fix' }).evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height - 1);
      return data.reduce((least, value) => Math.min(least, value));
    });
  assert.ok((await darkest()) < 190);
  await overlay.button('After').click();
  await overlay.evidence.getByText('Only the part that differs.').waitFor({ state: 'hidden' });
  assert.ok((await darkest()) < 240, 'the whole picture keeps the line too');
});
