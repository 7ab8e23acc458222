// What a claim holds of an element's origins: its classes, the cut to size, and lines after edits.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, scene } from './support/scene.js';
import { declarationsIn } from './support/styles/probe.js';

const BUDGET = 2500;

async function commented(t, files, selector, comment) {
  const site = await scene(t, files);
  await site.overlay.comment(site.page.locator(selector), comment);
  const [{ id }] = await site.stored();
  const agent = await site.project.agent();
  return { ...site, origins: async (more) => (await agent.call('get_annotation', { id, ...more })).origins };
}

const styled = (body, css) => ({ 'index.html': html(`<link rel="stylesheet" href="a.css">\n${body}`), 'a.css': css });
const linesOf = ({ styles }) => declarationsIn(styles).map(({ line, text }) => `${line} ${text}`);

test('what the comment names survives the cut, and all is there on request', async (t) => {
  const sides = ['top', 'right', 'bottom', 'left'];
  const filler = ['scroll-margin', 'scroll-padding'].flatMap((name) => sides.map((side) => `${name}-${side}: 1px`));
  const rules = [...filler, 'opacity: 0.5'].map((text, index) => `.${'long-name-'.repeat(10)}${index} { ${text} }`);
  const classes = rules.map((rule) => rule.slice(1, rule.indexOf(' ')));
  const hovered = classes.map((name, index) => `.${name}:hover { ${filler[index] ?? 'order: 1px'}; }`);
  const css = [...rules, ...hovered, 'p { border-radius: 9px }'].join('\n');
  const { origins } = await commented(
    t,
    styled(`<p class="${classes.join(' ')}">Hi</p>`, css),
    'body > p',
    'Rounder corners',
  );

  const [cut, all] = [await origins(), await origins({ allOrigins: true })];
  assert.ok(JSON.stringify(all).length > BUDGET && JSON.stringify(cut).length <= BUDGET);
  assert.ok(linesOf(cut).includes('19 border-radius: 9px'));
  const count = (found) => linesOf(found).length + (found.texts?.length ?? 0) + (found.within?.length ?? 0);
  assert.deepEqual([cut.more, all.more], [count(all) - count(cut), undefined]);
});

test('declarations and tokens follow edits, and a deleted one is dropped', async (t) => {
  const css = ':root {\n  --space: 4px;\n}\np {\n  padding: var(--space);\n  color: red;\n  opacity: 0.9;\n}\n';
  const { project, origins } = await commented(t, styled('<p>Hi</p>', css), 'body > p', 'Cramped');
  assert.deepEqual(linesOf(await origins()), ['5 padding: var(--space)', '6 color: red', '7 opacity: 0.9']);

  project.write('a.css', `h1 {\n  color: red;\n}\n${css.replace('4px', '8px').replace('  color: red;\n', '')}`);
  const after = await origins();
  assert.deepEqual(linesOf(after), ['8 padding: var(--space)', '9 opacity: 0.9']);
  assert.deepEqual(after.tokens, [{ name: '--space', value: '8px', file: 'a.css', line: 5 }]);
});

test('the box around an element gives the lines that the comment speaks of, and no others', async (t) => {
  const css =
    ':root {\n  --round: 9px;\n  --paper: #eee;\n}\n.card {\n  border-radius: var(--round);\n  background: var(--paper);\n}';
  const files = styled('<div class="card"><header><b>Sales</b></header></div>', css);
  const { styles, tokens } = await (await commented(t, files, 'b', 'Corners are too round')).origins();
  const declarations = ['6| border-radius: var(--round)'];
  assert.deepEqual(styles, [{ selector: '.card', file: 'a.css', on: 'container', declarations }]);
  assert.deepEqual(tokens, [{ name: '--round', value: '9px', file: 'a.css', line: 2 }]);

  const unasked = await (await commented(t, files, 'b', 'Say revenue')).origins({ allOrigins: true });
  assert.deepEqual([unasked.styles, unasked.tokens], [undefined, undefined]);
});
