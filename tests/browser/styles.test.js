import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { html, scene } from './support/scene.js';
import { Chromium } from './support/styles/chromium.js';
import { compareLines } from './support/styles/compare.js';
import { generateSite } from './support/styles/generate.js';
import { Probe } from './support/styles/probe.js';

const SEEDS = (process.env.REMARQ_SEEDS ?? '1 2 3').split(' ').map(Number);

for (const seed of SEEDS) {
  test(`in generated cascade ${seed}, the lines are those that Chromium names`, async (t) => {
    const { project, page } = await scene(t, generateSite(seed));
    const [probe, chromium] = [new Probe(project, page), await Chromium.of(page)];
    const totals = { winners: [], missed: [], unsure: [], wrong: [] };
    for (const element of await page.$$('body > div[id], body > div[id] div')) {
      const outcome = await compareLines(probe, chromium, element);
      for (const kind in totals) totals[kind].push(...outcome[kind]);
    }
    const { winners, ...faults } = totals;
    assert.ok(winners.length > 50);
    assert.deepEqual(faults, { missed: [], unsure: [], wrong: [] });
  });
}

test('a pick gives the agent the rules at rest and under the pointer, with private values masked', async (t) => {
  const { project, page, overlay, stored } = await scene(t, {
    'index.html': html('<link rel="stylesheet" href="a.css"><button>Buy</button><button>Rent</button>'),
    'a.css': `button {\n  color: red;\n  background: url(a.png?sig=hunter2);\n}\nbutton:hover {\n  color: blue;\n}
      button::after { content: "ada@example.com" }`,
  });
  await overlay.comment(page.getByText('Buy'), 'Darker');
  assert.doesNotMatch(JSON.stringify((await stored())[0].fingerprint.cascade), /hunter2|ada@example/);

  const { origins } = await (await project.agent()).call('get_annotation', { id: (await stored())[0].id });
  const rule = { file: 'a.css', matches: 2 };
  assert.deepEqual(
    origins.styles.filter(({ on }) => !on),
    [
      { ...rule, selector: 'button', declarations: ['2| color: red', '3| background: url(a.png?sig=hunter2)'] },
      { ...rule, selector: 'button:hover', when: 'hover', declarations: ['6| color: blue'] },
    ],
  );
});

test('a sheet that cannot be read costs its own entries, and what it overrides', async (t) => {
  const foreign = createServer((_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/css' })
      .end('p.a { color: blue; margin: 3px; top: 1px !important }'),
  );
  await once(foreign.listen(0, '127.0.0.1'), 'listening');
  t.after(() => foreign.close().closeAllConnections());
  const { project, page } = await scene(t, {
    'index.html': html(`<link rel="stylesheet" href="http://127.0.0.1:${foreign.address().port}/kit.css">
      <link rel="stylesheet" href="a.css"><p class="a">Text</p>`),
    'a.css': '.a {\n color: red;\n margin: 3px;\n top: 2px;\n padding: 4px;\n display: flex;\n}\n',
  });
  const sheetText = () => page.evaluate(() => [...document.styleSheets[1].cssRules].map((rule) => rule.cssText));
  const before = await sheetText();
  const lines = await new Probe(project, page).linesOf('p');
  assert.deepEqual(lines, ['a.css .a { padding: 4px }', 'a.css .a { display: flex }']);
  assert.deepEqual(await sheetText(), before);

  await page.addStyleTag({ content: '.a:hover { padding: 9px }' });
  await page.locator('p.a').hover();
  assert.ok((await new Probe(project, page).linesOf('p')).includes('a.css .a { padding: 4px }?'));
});
