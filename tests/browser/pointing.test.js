import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { evidenceScene, NOTHING_CHANGED } from './support/evidence.js';
import { BINARY } from './support/project.js';
import { until } from './support/until.js';

const BODY = `
<main>
<h1>Herbs</h1>
<section>
<p id="basil">Basil</p>
<p id="mint">Mint</p>
<p id="sage">Sage</p>
</section>
<footer>Grown here</footer>
</main>`;
const CSS = `body { margin: 0; background: #fff } main { padding: 40px } h1 { height: 40px; margin: 0 0 20px }
section { display: flex; gap: 24px; padding: 20px } p { width: 80px; height: 60px; margin: 0; background: #cde }
#sage { margin-top: 3px } footer { margin-top: 200px }`;

/** Its keys, events and images are all of kinds that release 08754e3 knows, and web-remarq the first two. */
const RELEASED_SHAPE = [
  'comment fingerprint id lifecycle rev route status timestamp viewport viewportBucket'.split(' '),
  ['created', 'submitted', 'acknowledged'],
  ['before', 'reference'],
];

async function drag(page, [x, y], ...further) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const point of further) await page.mouse.move(...point, { steps: 3 });
  await page.mouse.up();
}

async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/** For each image that the agent gets, the box of its pink pixels, measured from the first herb's corner. */
async function pinkSeen({ page, agent }, id) {
  const images = (await agent.content('get_annotation', { id, includeImages: true })).slice(1);
  const measure = async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const boxOf = (colour) => {
      const box = [Infinity, Infinity, -1, -1];
      for (let at = 0; at < data.length / 4; at++) {
        if (colour.some((value, channel) => data[at * 4 + channel] !== value)) continue;
        const [x, y] = [at % bitmap.width, Math.floor(at / bitmap.width)];
        box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
      }
      return box;
    };
    const [pink, herb] = [boxOf([230, 0, 126]), boxOf([204, 221, 238])];
    return pink[2] < 0 ? [] : [pink.map((edge, index) => edge - herb[index % 2])];
  };
  return (await Promise.all(images.map(({ data }) => page.evaluate(measure, data)))).flat();
}

function assertNear(actual, expected) {
  assert.ok(
    expected.every((value, index) => Math.abs(value - actual[index]) <= 2),
    `${actual} is not near ${expected}`,
  );
}

const claim = async (agent) => until('it can be claimed', async () => (await agent.call('claim_next')).annotation);
const standings = ({ pointing }) =>
  pointing.flatMap((line) => /^(\w[\w ]+): <\w+> "(.*)" at (.*):\d+$/.exec(line)?.slice(1).join(' ') ?? []);

test('an area reaches the agent with its elements and its picture, and its mark is no change', async (t) => {
  const made = await evidenceScene(t, BODY, CSS);
  const { project, page, overlay, agent, told, picture } = made;
  const at = (text) => `index.html:${project.lineOf('index.html', text)}`;
  await overlay.startPicking();
  await drag(page, [50, 110], [300, 190]);
  await overlay.composer.getByRole('img', { name: 'Marked picture' }).waitFor();
  await assertAccessible(page, 'remarq-overlay');
  await overlay.write('Too tight');

  const full = await claim(agent);
  const { id } = full;
  assert.equal(`${full.source.file}:${full.source.line}`, at('<section>'));
  assert.match(full.pointing[0], /area of 250 × 80 px, at \(10, 10\)/);
  const herbs = [`In it Basil ${at('Basil')}`, `In it Mint ${at('Mint')}`];
  assert.deepEqual(standings(full).slice(0, 2), herbs);
  const [pink, ...others] = await pinkSeen(made, id);
  assertNear(pink, [-10, -10, 240, 70]);
  assert.deepEqual(others, []);
  const shown = execFileSync(BINARY, ['--project', project.folder, 'show', id], { env: project.env, encoding: 'utf8' });
  assert.match(shown, /Pointing In it: <p> "Mint"/);

  await picture(id, 'before');
  const [record] = await made.stored();
  const { images } = await made.view(id);
  const kinds = [
    Object.keys(record).sort(),
    record.lifecycle.map(({ type }) => type),
    images.map(({ kind }) => kind).sort(),
  ];
  assert.deepEqual(kinds, RELEASED_SHAPE);
  await page.mouse.move(1, 1);
  await agent.call('claim_fix', { id });
  assert.deepEqual(await told(id, /Nothing changed/), [NOTHING_CHANGED]);
  await overlay.marker('To verify').click();
  await overlay.card.getByRole('img', { name: 'Marked picture' }).waitFor();
  assert.deepEqual(await page.locator('.highlight').last().boundingBox(), { x: 50, y: 110, width: 250, height: 80 });

  project.replace('a.css', 'height: 60px', 'height: 90px');
  await told(id, /80 × 90/);
  await overlay.card.getByText('What held the area has another size now').waitFor();
});

test('a spot, an area and the page can be marked with keys alone', async (t) => {
  const { project, page, overlay, agent, told, picture } = await evidenceScene(
    t,
    BODY,
    `${CSS} main { height: 2000px }`,
  );
  const mark = async (keys) => {
    await overlay.startPicking({ byKey: true });
    await press(page, keys);
    await overlay.textbox('Comment').waitFor();
    await page.keyboard.type('Here\n');
    await overlay.composer.waitFor({ state: 'detached' });
    return claim(agent);
  };
  const spot = await mark('x Escape x Shift+ArrowUp ArrowUp Enter');
  assert.match(spot.pointing[0], /spot, at \(640, 340\)/);
  assert.match(standings(spot).join(), /^Above it Basil.*index.html:4,Below it Grown here index.html:9$/);
  const pin = await overlay.marker('In progress').boundingBox();
  assertNear([pin.x, pin.y + pin.height], [640, 340]);

  const empty = await mark('a Shift+ArrowUp Enter Shift+ArrowUp Shift+ArrowRight Enter');
  assert.match(empty.pointing[0], /area of 50 × 50 px/);
  assert.deepEqual(standings(empty), standings(spot));

  const whole = await mark('w');
  assert.match(whole.pointing[0], /whole page/);
  assert.equal(standings(whole).length, 3);
  await picture(whole.id, 'before');
  await agent.call('claim_fix', { id: whole.id });
  assert.match((await told(whole.id)).join(), /Not compared: picture/, 'the picture holds one window of a long page');
  project.write('index.html', project.read('index.html').replace(/<main>.*/s, '<article>All new</article>'));
  await told(whole.id, /All new/);
});

test('strokes can be undone, outlive a reload, and are in the image that the agent gets', async (t) => {
  const made = await evidenceScene(t, BODY, CSS);
  const { project, page, overlay, agent } = made;
  await overlay.pick(page.locator('#basil'));
  await overlay.button('Draw').click();
  await assertAccessible(page, 'remarq-overlay');
  await press(page, 'Enter Shift+ArrowDown Enter');
  await drag(page, [900, 100], [950, 300]);
  await page.keyboard.press('Control+z');
  await overlay.button('Pen').click();
  await drag(page, [190, 160], [400, 300], [80, 410]);
  await page.reload();
  await overlay.composer.getByRole('img', { name: 'Marked picture' }).waitFor();
  // An app draws itself some time after it has loaded, and the picture must not be lost meanwhile.
  project.write('a.css', `${CSS} main { display: none }`);
  await page.reload();
  await overlay.composer.getByRole('img', { name: 'Marked picture' }).waitFor();
  await page.keyboard.press('Escape');
  await overlay.button('Keep writing').click();
  await overlay.textbox('Comment').focus();
  await overlay.write('Like so');

  const { id, pointing } = await until('it is pending', async () => {
    const [brief] = (await agent.call('list_annotations', { status: 'pending' })).annotations;
    return brief && agent.call('get_annotation', { id: brief.id });
  });
  assert.match(pointing[0], /arrow from \(40, 30\) on <p> “Basil” to \(40, 80\)/);
  assert.match(
    pointing[1],
    /spans \(20, 40\) to \(340, 290\), from \(130, 40\) on <p> “Mint” to \(20, 290\) on <footer> “Grown here”/,
  );
  assert.match(pointing[2], /^Image \d shows this in pink/);
  assertNear((await pinkSeen(made, id))[0], [20, 30, 340, 290]);
  await until(
    'the ticket has it',
    () => project.has(`.remarq/tasks/${id}.md`) && project.read(`.remarq/tasks/${id}.md`).includes(pointing[2]),
  );
});

test('a finger marks an area, a spot and an arrow, and the page hears no click', async (t) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
  const { page, overlay, stored } = await evidenceScene(t, BODY, `${CSS} section { padding: 20px 0; gap: 0 }`, phone);
  await page.evaluate(() => document.body.addEventListener('click', () => document.body.remove()));
  const session = await page.context().newCDPSession(page);
  const swipe = async (...points) => {
    for (const [index, [x, y]] of points.entries()) {
      await session.send('Input.dispatchTouchEvent', {
        type: index ? 'touchMove' : 'touchStart',
        touchPoints: [{ x, y }],
      });
    }
    // A finger that leaves at speed starts a fling, and the browser takes the next tap to stop that.
    await page.waitForTimeout(150);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await overlay.startPicking();
  await overlay.button('Area').tap();
  await swipe([30, 110], [90, 150], [125, 190]);
  await overlay.button('Draw').tap();
  await swipe([60, 160], [90, 250], [100, 300]);
  await overlay.button('Done').tap();
  await overlay.write('Down');
  await overlay.startPicking();
  await overlay.button('Spot').tap();
  await page.touchscreen.tap(160, 300);
  await overlay.textbox('Comment').waitFor();
  await overlay.write('Here');

  const seen = (await stored(2)).map(({ fingerprint: { mark, also, strokes } }) => [
    mark.kind,
    also.map(({ stands }) => stands).join(),
    strokes?.length,
  ]);
  assert.deepEqual(seen.sort(), [
    ['area', 'inside', 1],
    ['spot', 'above,below', undefined],
  ]);
  assert.equal(await page.locator('main').count(), 1);
});

test('two elements are measured alike for the person and the agent', async (t) => {
  const { page, overlay, agent } = await evidenceScene(t, BODY, CSS);
  await overlay.pick(page.locator('#mint'));
  assert.equal(await page.locator('.ink').count(), 0);
  await page.locator('#sage').click({ modifiers: ['Shift'], force: true, position: { x: 70, y: 5 } });
  await overlay.composer.getByText('24 px apart, top edges 3 px off').waitFor();
  const inGap = (canvas) => canvas.getContext('2d').getImageData(256, 151, 1, 1).data[3];
  assert.equal(await page.locator('.ink').evaluate(inGap), 255);
  await overlay.write('Line them up');
  assert.match(
    (await claim(agent)).pointing[0],
    /"Sage" at index.html:7:0, is 24 px right of the first: top edge 3 px lower/,
  );
});

test('twenty heavy elements with their origins and a full drawing fit one request', async (t) => {
  const range = (length, make) => Array.from({ length }, (_, index) => make(index)).join('\n');
  const classes = range(40, (index) => `a-utility-class-${index}`).replaceAll('\n', ' ');
  const card = (index) =>
    `<div class="card ${classes}">${range(30, () => `<b>植物の世話 ${index} 水やりと日当たりのこと</b>`)}</div>`;
  const properties = 'color margin-top padding-left border-top-color font-size letter-spacing outline-color gap'.split(
    ' ',
  );
  const rule = (index) => {
    const value = index % 8 === 0 || index % 8 === 3 || index % 8 === 6 ? '#123456' : '1px';
    return `:root { --a-design-token-${index}: ${value} }
      @media (min-width: ${index}px) { main .a-utility-class-${index} { ${properties[index % 8]}: var(--a-design-token-${index}) } }
      .a-utility-class-${index}:active b:nth-child(${index}) { ${properties[index % 8]}: var(--a-design-token-${index}) }`;
  };
  const grid =
    'body { margin: 40px } main { display: grid; grid: auto-flow 30px / repeat(4, 100px) } .card { overflow: hidden }';
  const { page, overlay, agent, stored } = await evidenceScene(
    t,
    `<main>${range(24, card)}</main>`,
    grid + range(40, rule),
  );
  await overlay.startPicking();
  await drag(page, [20, 20], [450, 162]);
  await overlay.textbox('Comment').waitFor();
  await overlay.button('Draw').click();
  for (let stroke = 0; stroke < 13; stroke++) await press(page, 'Enter ArrowDown Enter');
  await overlay.button('Done').click();
  for (let index = 12; index < 19; index++) {
    await overlay.button('Add an element (Shift+click)').click();
    await page
      .locator('.card')
      .nth(index)
      .click({ force: true, position: { x: 99, y: 28 } });
  }
  const sending = page.waitForRequest((request) => request.postData()?.includes('"action":"create"'));
  await overlay.write('All of these');
  const { length } = (await sending).postDataBuffer();
  t.diagnostic(`${length} bytes`);
  assert.ok(length < 512 * 1024, `${length} bytes`);

  const [{ fingerprint }] = await stored();
  assert.deepEqual([fingerprint.also.length, fingerprint.strokes.length], [19, 12]);
  const { pointing, pageData } = await claim(agent);
  assert.match(pointing.join(), /\d+ more in it were not recorded/);
  assert.equal(pageData.otherElements.filter(({ source, origins }) => source && origins).length, 19);
});

test('a mark in a scrolled box takes in what sticks out, and is found again there', async (t) => {
  const rows = Array.from({ length: 40 }, (_, index) => `<li><b>Row ${index}</b> <i>a</i> <i>b</i> <i>c</i></li>`).join(
    '\n',
  );
  const css = `body { margin: 0 } main { height: 500px; overflow: auto } h2, li { height: 40px; margin: 0 }
    ul { margin: 0; padding: 0; background: #cde } li { display: flex } li > * { width: 200px } header { height: 900px }`;
  const made = await evidenceScene(t, `<main><header></header><h2>Rows</h2><ul>${rows}</ul></main>`, css);
  const { page, overlay, agent } = made;
  await page.locator('main').evaluate((main) => main.scrollTo(0, 850));
  await overlay.startPicking();
  await drag(page, [900, 450], [0, 50]);
  await overlay.textbox('Comment').waitFor();
  await overlay.write('Denser');
  const full = await claim(agent);
  const named = standings(full).map((line) => line.replace(/ index.*/, ''));
  assert.deepEqual([named.length, ...named.slice(0, 2)], [10, 'In it Rows', 'Partly in it Row 0 a b c']);
  assertNear((await pinkSeen(made, full.id))[0], [0, -40, 900, 360]);

  await page.reload();
  await overlay.button(/^All annotations/).click();
  await overlay.list.getByText('Denser').click();
  await overlay.card.waitFor();
  assertNear(Object.values(await page.locator('.highlight').last().boundingBox()), [0, 50, 900, 400]);
});

test('marks are where the pointer was on a zoomed page, and in a modal dialog', async (t) => {
  const dialog = '<dialog><p id="dill">Dill</p><p>Rue</p></dialog>';
  const { page, overlay, agent } = await evidenceScene(t, BODY + dialog, `${CSS} html { zoom: .8 }`);
  const around = async (selector) => {
    const { x, y, width, height } = await page
      .locator(selector)
      .evaluate((own) => own.getBoundingClientRect().toJSON());
    await overlay.startPicking({ byKey: true });
    await page.keyboard.press('a');
    await drag(page, [x - 5, y - 5], [x + width + 5, y + height + 2]);
    await overlay.composer.getByRole('img', { name: 'Marked picture' }).waitFor();
    const outline = await page
      .locator('.highlight')
      .last()
      .evaluate((own) => own.getBoundingClientRect().toJSON());
    assertNear([outline.x, outline.y], [x - 5, y - 5]);
    await overlay.write('This');
    return claim(agent);
  };
  const basil = await around('#basil');
  assert.deepEqual(standings(basil), ['In it Basil index.html:5']);
  assertNear((await pinkSeen({ page, agent }, basil.id))[0], [-5, -5, 69, 50]);
  await page.locator('dialog').evaluate((own) => own.showModal());
  assert.deepEqual(standings(await around('#dill')), ['In it Dill index.html:10']);
});
