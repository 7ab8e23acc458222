// A comparison claims only what it saw.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Restlessness } from '../../web/overlay/evidence/restlessness.js';
import { evidenceScene, NOTHING_CHANGED } from './support/evidence.js';
import { request } from './support/records.js';
import { until } from './support/until.js';

const CARD = `<main><section><div class="card"><b class="price">Ten</b> <i>a month</i></div></section></main>`;
const CARD_CSS = `main { padding: 16px } .card { width: 300px; height: 60px; margin: 40px; padding: 20px }
  .card::before { content: "*"; color: #008000 } .card:hover { background: #eeeeee }`;
const OTHER_RULES = 'style rules as picked → differ, with no effect measured';

test('a change is seen wherever in an element it is', async (t) => {
  const { project, agent, comment, told, view } = await evidenceScene(t, CARD, CARD_CSS);
  const id = await comment('.card');
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id), [NOTHING_CHANGED]);
  assert.equal((await view(id)).annotation.rev, 5, 'created, pictured, fixed, pictured and compared');

  const cases = {
    '.price { color: #ff0000 }': ['b.price color #000000 → #ff0000'],
    '.card::before { color: #0000ff }': ['::before color #008000 → #0000ff'],
    'i::after { content: "!"; position: absolute }': ['i ::after content (none) → "!"'],
    '.card:hover { background: #dddddd }': [':hover background #eeeeee → #dddddd'],
    '.card:hover i { color: #ff0000 }': ['i :hover color (none) → #ff0000'],
    '.card { outline: 2px solid #ff0000 }': ['outline none → #ff0000 solid 2px'],
    '.card { text-shadow: 1px 1px #ff0000 }': ['text-shadow none → #ff0000 1px 1px 0px'],
    'main { padding-left: 0 }': ['outer main padding 16px → 16px 16px 16px 0px', 'x 64px → 48px (16 left)'],
    '.card { color: oklch(0.577 0.245 27.325) }': ['color #000000 → #e7000b'],
    '.card { background: color-mix(in oklab, #ff0000 50%, transparent) }': ['background-color transparent → #ff000080'],
    'section { background: #ffff00 }': ['outer section background-color transparent → #ffff00'],
    'section { outline: 2px solid #ffff00 }': ['picture as picked → differs, in or around the element'],
    '.card::first-letter { color: #ff0000 }': [OTHER_RULES],
    'nav { color: #ff0000 }': [NOTHING_CHANGED],
    '@media (max-width: 500px) { .price { display: none } }': [OTHER_RULES],
    '* { --unused: 1 }': [NOTHING_CHANGED],
    '.price:disabled { opacity: 0 }': [OTHER_RULES],
  };
  for (const [rule, expected] of Object.entries(cases)) {
    project.write('a.css', `${CARD_CSS} ${rule}`);
    assert.deepEqual(await told(id, new RegExp(expected[0].replace(/[()*.]/g, '\\$&'))), expected, rule);
  }
});

test('a typo far into a text is seen, and so is a new child', async (t) => {
  const text = `${'Seeds sprout in a week. '.repeat(12)}Water them evry day.`;
  const { project, overlay, agent, comment, told } = await evidenceScene(t, `<p>${text}</p>`);
  const id = await comment('body > p');
  await agent.call('claim_fix', { id });
  project.replace('index.html', 'evry day.', 'every day.<img alt="" hidden>');
  assert.ok((await told(id, /^text .*evry.* → .*every/)).includes('elements inside 0 → 1'));
  await overlay.marker('To verify').click();
  await overlay.evidence.getByText('text …Water them evry day. → …Water them every day.').waitFor();
});

test('what no picture shows is seen too: a choice in a closed list, and what a control does', async (t) => {
  const body = `<form><select><option>Red</option><option>Gren</option></select><input><a href="/terms">Terms</a>
    <svg width="9" height="9"><path d="M0 0H5V5"/><path d="M1 1H6V6"/></svg></form>`;
  const { project, agent, comment, told } = await evidenceScene(t, body, 'form { padding: 40px }');
  const id = await comment('body > form');
  const edits = { Gren: 'Green', '<input': '<input required', '<a ': '<a target="_blank" ', H5: 'H7', H6: 'H8' };
  const edited = Object.entries(edits).reduce((text, edit) => text.replace(...edit), project.read('index.html'));
  project.write('index.html', edited);
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id, /options/), [
    'select options as picked → differs',
    'input required (none) → yes',
    'a target (none) → _blank',
    'path shape as picked → differs',
  ]);
});

test('another window size is not taken for a change', async (t) => {
  const css = 'h1 { width: 400px; margin: 0 auto; padding: 1vw } @media (max-width: 1250px) { h2 { color: red } }';
  const { project, preview, page, agent, comment, told, view } = await evidenceScene(
    t,
    '<h1>Shop</h1><h2>Kits</h2>',
    css,
  );
  const [first, second] = [await comment('h1'), await comment('body > h2')];
  await agent.call('claim_fix', { id: first });
  await told(first, /^Nothing changed/);
  const { rev } = (await view(first)).annotation;

  await page.setViewportSize({ width: 1240, height: 800 });
  await agent.call('claim_fix', { id: second });
  const limit = 'Seen 1240 px wide, not 1280, so lengths are left out.';
  assert.deepEqual(await told(second), [
    `No difference found in contents. Not compared: styles, position, picture. ${limit}`,
  ]);
  assert.equal((await view(first)).annotation.rev, rev);

  await agent.call('dismiss', { id: second, reason: 'Done with' });
  await request(project, preview, 'POST', `/annotations/${first}/actions`, {
    action: 'reject',
    operationId: 'again',
    rev,
  });
  project.write('a.css', `${css} h1 { color: #0000ff }`);
  await agent.call('claim_fix', { id: first });
  assert.deepEqual(await told(first, /^color/), ['color #000000 → #0000ff', limit]);
});

test('the pointer, on an element or on what holds it, is not taken for a change', async (t) => {
  const css = `a { display: block; padding: 60px; color: #000; transition: color 20s } a:hover { color: #f00 }
    span { transition: color 20s }`;
  const { page, agent, comment, told, view } = await evidenceScene(t, '<a href="#"><span>Buy</span></a>', css);
  const id = await comment('a > span');
  assert.equal((await view(id)).annotation.fingerprint.styles.color, '#000000');
  const finishTransitions = () =>
    page.evaluate(() => {
      while (document.getAnimations().length) for (const running of document.getAnimations()) running.finish();
    });
  await page.locator('body > a').hover({ position: { x: 5, y: 5 } });
  await finishTransitions();
  await agent.call('claim_fix', { id });
  assert.deepEqual((await agent.call('get_annotation', { id, live: true })).now.changes, []);
  await page.mouse.move(1, 1);
  await until('it is compared', async () => (await finishTransitions()) ?? (await view(id)).comparison);
  assert.deepEqual(await told(id), [NOTHING_CHANGED]);
});

test('files edited while the preview was down are loaded before anything is compared', async (t) => {
  const { project, preview, page, overlay, agent, comment, told, view } = await evidenceScene(t, '<h1>Shop</h1>');
  const id = await comment('h1');
  await preview.kill();
  await overlay.connection('Offline').waitFor();
  project.write('a.css', 'h1 { color: #ff0000 }');
  await agent.call('claim_fix', { id });
  await page.evaluate(() => Object.assign(window, { isSameLoad: true }).name);
  const second = await project.preview({ port: preview.port });
  assert.deepEqual(await told(id), ['color #000000 → #ff0000']);
  assert.equal(await page.evaluate(() => window.isSameLoad), true);
  assert.ok((await view(id)).annotation.rev <= 5, 'no other comparison came first');

  project.replace('index.html', 'Shop', 'Shops');
  await told(id, /^text Shop → Shops/);
  await second.kill();
  project.replace('index.html', 'Shops', 'Shop!');
  await project.preview({ port: preview.port });
  await told(id, /^text Shop → Shop!/);
});

test('a page that follows no edits does not say that nothing changed until it is reloaded', async (t) => {
  const { project, page, overlay, agent, told } = await evidenceScene(t, '');
  const preview = await project.preview({ target: await project.host('<!doctype html><h1>Shop</h1>') });
  await page.goto(preview.url);
  await overlay.pick(page.locator('h1'));
  await overlay.composer.getByRole('img', { name: 'Before the fix' }).waitFor();
  await overlay.write('Bluer');
  const { id } = (await agent.call('claim_next')).annotation;
  await agent.call('claim_fix', { id });
  assert.match((await told(id))[0], /Not compared: picture\. This page has not been reloaded since the fix\.$/);
  await page.reload();
  await told(id, /^Nothing changed/);
});

test('nor does a page that may have missed its hot update', async (t) => {
  const { project, page, overlay, agent, told } = await evidenceScene(t, '');
  const hot = '<!doctype html><script>window.webpackHotUpdate = () => {}</script><h1>Shop</h1>';
  await page.goto((await project.preview({ target: await project.host(hot) })).url);
  await overlay.pick(page.locator('h1'));
  await overlay.composer.getByRole('img', { name: 'Before the fix' }).waitFor();
  await overlay.write('Bluer');
  const { id } = (await agent.call('claim_next')).annotation;
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id), [
    'No difference found in contents, styles, position, picture. This page has not been reloaded since the fix.',
  ]);
  await page.addStyleTag({ content: 'h1 { color: #0000ff }' });
  assert.deepEqual(await told(id, /^color/), ['color #000000 → #0000ff']);
});

test('a ticking element comes to rest, and an edit to it is still seen', async (t) => {
  const clock = `<h1 id="clock">0</h1><script>let n = 0; setInterval(() => { clock.textContent = ++n }, 100)</script>`;
  const { project, page, agent, comment, told, view, picture } = await evidenceScene(t, clock);
  const id = await comment('h1');
  await agent.call('claim_fix', { id });
  await told(id, /^text \d+ → \(keeps changing\)$/);
  await picture(id, 'after');
  const ticks = async (count) => {
    const goal = Number(await page.locator('h1').textContent()) + count;
    await page.waitForFunction((goal) => Number(clock.textContent) >= goal, goal);
  };
  await ticks(40);
  assert.ok((await view(id)).annotation.rev <= 7, 'two comparisons and two pictures at most follow the fix');
  project.write('a.css', 'h1 { color: #ff0000 }');
  await told(id, /^color #000000 → #ff0000$/);
});

test('a slow clock comes to rest too, and edits never count as ticks', () => {
  const restlessness = new Restlessness();
  const text = (after) => [{ property: 'text', before: '9:00', after }];
  const seen = ['9:01', '9:02', '9:03', '9:04', '9:05'].map((time, index) => {
    restlessness.calm(text(time), 1e6 + index * 60_000);
    return restlessness.calm(text(time), 1e6 + index * 60_000 + 3000)[0].after;
  });
  assert.deepEqual(seen, ['9:01', '9:02', '9:03', '(keeps changing)', '(keeps changing)']);

  const edited = new Restlessness();
  for (const [index, words] of ['a', 'b', 'c', 'd'].entries()) {
    edited.forgive();
    assert.deepEqual(edited.calm(text(words), 1e6 + index), text(words));
  }
});

test('an element that was removed is said to be gone, and one whose part of the page is away is not', async (t) => {
  const body = `<main><h1>Shop</h1><p class="ad">Sale now on</p><p>Kits for every windowsill</p></main>
    <aside><h2>Basket</h2><button>Pay for it all</button></aside>`;
  const { project, overlay, agent, comment, told, view, picture } = await evidenceScene(t, body);
  const [away, removed] = [await comment('aside > button'), await comment('.ad')];
  project.write('index.html', project.read('index.html').replace(/<p class="ad">.*?<\/p>|<aside>.*/g, ''));
  await overlay.detached.waitFor();
  for (const id of [away, removed]) await agent.call('claim_fix', { id });
  assert.deepEqual(await told(removed), ['element on the page → no longer found there']);
  await picture(removed, 'after');
  assert.equal((await view(away)).comparison, null);
});

test("an earlier release's empty comparison is not shown as nothing changed, and its colours are readable", async (t) => {
  const { project, preview, page, overlay, agent, comment, told, view } = await evidenceScene(t, '<h1>Shop</h1>');
  const id = await comment('h1');
  await page.setViewportSize({ width: 900, height: 800 });
  await agent.call('claim_fix', { id });
  const compare = async (changes) => {
    const action = {
      action: 'compare',
      operationId: `old-${changes.length}`,
      rev: (await view(id)).annotation.rev,
      changes,
    };
    await request(project, preview, 'POST', `/annotations/${id}/actions`, action);
  };
  await compare([]);
  const words = "No difference found in the element's own text and main styles. The rest was not compared.";
  assert.deepEqual(await told(id), [words]);
  await overlay.marker('To verify').click();
  await overlay.evidence.getByText(words).waitFor();
  await compare([{ property: 'color', before: '#000000', after: 'oklab(0.577 0.217662 0.112464 / 0.9)' }]);
  await overlay.evidence.getByText('color #000000 → #e7000be6').waitFor();
});
