// A marker stays while its stamp leads to its element, and says no more than it knows when it cannot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { captureAll, locateAll } from './support/refind.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

const pair = (truth, heading, words, gap = '\n') =>
  `<h2 data-truth="${truth} heading">${heading}</h2>${gap}<p data-truth="${truth} words">${words}</p>${gap}`;
const FIRST = pair('first', 'Why us', 'We grow everything ourselves.');
const REWORDED = pair('first', 'Our promise', 'Cut today, at your door by six.');
const SECOND = pair('second', 'Delivery', 'Parcels leave on Mondays.');
const THIRD = pair('third', 'Returns', 'Send it back within a month.');
const flat = (...pairs) => `\n<main>\n${pairs.join('')}</main>`;
const sections = (...pairs) => flat(...pairs.map((inside) => `<section>\n${inside}</section>\n`));

test('a reworded heading and paragraph keep their markers', async (t) => {
  const { project, page, overlay, stored } = await scene(t, sections(FIRST, SECOND));
  const elements = ['heading', 'words'].map((part) => page.locator(`[data-truth="first ${part}"]`));
  for (const element of elements) await overlay.comment(element, 'Reword');
  await stored(2);
  project.write('index.html', html(sections(REWORDED, SECOND)));
  await page.getByText('Our promise').waitFor();
  for (const [index, element] of elements.entries()) {
    await until('the marker is on it', () => overlay.pointsAt(overlay.marker('Pending', index + 1), element));
  }
});

test('a stamp is followed through rewording, and never to what took its line', async (t) => {
  const oneLine = (markup) => markup.replaceAll('\n', '');
  const withIds = (markup) => markup.replace(/">(\w+)([^<]*<\/h2)/g, '" id="$1">$1$2');
  const kept = [
    [flat(FIRST), flat(REWORDED)],
    [flat(FIRST, SECOND), flat(REWORDED, SECOND)],
    [flat(FIRST, SECOND), `\n\n${flat(REWORDED.replace('Our promise', '\nOur promise\n'), SECOND)}`],
    [sections(SECOND, FIRST, THIRD), sections(SECOND, REWORDED, THIRD)],
    [oneLine(flat(FIRST, SECOND)), oneLine(flat(REWORDED, SECOND))],
    [withIds(flat(FIRST, SECOND)), withIds(flat(REWORDED, SECOND))],
  ];
  const lost = [flat, sections].flatMap((layout) => [
    [layout(FIRST, SECOND), layout(SECOND)],
    [layout(FIRST, SECOND), layout(SECOND, THIRD)],
    [layout(FIRST, SECOND), layout(pair('second', 'Shipping', 'Boxes go out weekly.'))],
  ]);
  const project = new Project(t, { 'index.html': html('') });
  const { url } = await project.preview();
  const { page } = await visit(t, url);
  await page.route('**/overlay/shell/reload.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'export const showChangedFiles = () => {};' }),
  );
  const base = `${url}__remarq`;
  const show = async (body) => {
    project.write('index.html', html(body));
    const markup = await (await fetch(url)).text();
    await page.evaluate((markup) => document.body.replaceWith(Document.parseHTMLUnsafe(markup).body), markup);
  };
  const outcomes = async ([before, after], adapt = (fingerprint) => fingerprint) => {
    await show(before);
    const all = await page.evaluate(captureAll, { base, stamped: true });
    const captured = all
      .filter(({ truth }) => truth.startsWith('first'))
      .map((one) => ({ ...one, fingerprint: adapt(one.fingerprint) }));
    await show(after);
    return (await page.evaluate(locateAll, { base, captured })).map(({ outcome }) => outcome);
  };
  const asReleased = ({ lineup, ...fingerprint }) => fingerprint;
  for (const edit of kept) assert.deepEqual(await outcomes(edit), ['refound', 'refound'], edit[1]);
  assert.deepEqual(await outcomes(kept[0], asReleased), ['refound', 'refound']);
  const withNote = (inside) => flat(inside, '<p>Prices include tax.</p>\n');
  assert.deepEqual(await outcomes([withNote(FIRST), withNote(REWORDED)], asReleased), ['refound', 'refound']);
  for (const edit of lost) {
    for (const adapt of [undefined, asReleased])
      assert.deepEqual(await outcomes(edit, adapt), ['gone', 'gone'], edit[1]);
  }
});

test('in a component, a stamp is not followed to another branch or to other data', async (t) => {
  const { page, preview } = await scene(t, '<main></main>');
  const base = `${preview.url}__remarq`;
  const tag = (name, [truth, line, id, words]) =>
    `<${name} data-truth="${truth}" data-remarq-source="src/Step.jsx:${line}:4" data-ds="${id}">${words}</${name}>`;
  const draw = (heading, words) =>
    page
      .locator('main')
      .evaluate((main, innerHTML) => Object.assign(main, { innerHTML }), tag('h2', heading) + tag('p', words));
  await draw(['h', 3, 'aaaaaaaa', 'Ann Lee'], ['p', 4, 'bbbbbbbb', 'Works in sales']);
  const captured = await page.evaluate(captureAll, { base, stamped: true });
  for (const [heading, words, outcome] of [
    [['h', 3, 'cccccccc', 'Your contact'], ['p', 6, 'dddddddd', 'Call any day'], 'refound'],
    [['x', 9, 'cccccccc', 'Your contact'], ['y', 10, 'dddddddd', 'Call any day'], 'gone'],
    [['x', 3, 'aaaaaaaa', 'Bob Ray'], ['y', 4, 'bbbbbbbb', 'Drives the van'], 'gone'],
  ]) {
    await draw(heading, words);
    assert.deepEqual(
      (await page.evaluate(locateAll, { base, captured })).map((found) => found.outcome),
      [outcome, outcome],
    );
  }
});

test('in a row of icons, the next is not taken for one that was removed', async (t) => {
  const { page, preview } = await scene(t, '<main></main>');
  const base = `${preview.url}__remarq`;
  for (const icon of [
    (name) => `<a href="#!" aria-label="Ann on ${name}" data-truth="${name}"><i></i></a>`,
    (name) => `<button data-truth="${name}"><i class="fa-${name}"></i></button>`,
    (name) => `<button data-truth="${name}"><svg><path d="M0 ${name.length}"/></svg></button>`,
    (name) => `<li><img src="data:,${name}" alt="" data-truth="${name}"></li>`,
  ]) {
    const draw = (...names) =>
      page
        .locator('main')
        .evaluate(
          (main, innerHTML) => Object.assign(main, { innerHTML }),
          `<h2>Ann</h2><div>${names.map(icon).join('')}</div>`,
        );
    await draw('rss', 'mail', 'phone');
    const captured = await page.evaluate(captureAll, { base, stamped: false });
    await draw('rss', 'phone');
    const outcomes = (await page.evaluate(locateAll, { base, captured })).map(({ outcome }) => outcome);
    assert.deepEqual(outcomes, ['refound', 'gone', 'refound'], icon('mail'));
  }
});

const INSIDE = '<h2>Edit profile</h2><button id="save">Save</button>';
for (const [markup, place] of [
  [`<dialog open>${INSIDE}</dialog>`, 'the dialog “Edit profile”'],
  [`<div role="dialog" aria-label="Profile">${INSIDE}</div>`, 'the dialog “Profile”'],
  [`<div style="position: fixed; inset: 0"><div>${INSIDE}</div></div>`, 'the dialog “Edit profile”'],
  ['<div role="menu"><button role="menuitem" id="save">Save</button></div>', 'a menu'],
]) {
  test(`an element of a closed ${markup.split('>')[0]}> is not called gone, and a removed one is`, async (t) => {
    const { page, overlay, stored } = await scene(t, `<h1>Account</h1><section>${markup}</section>`);
    const draw = (innerHTML) =>
      page.locator('body > section').evaluate((section, innerHTML) => Object.assign(section, { innerHTML }), innerHTML);
    await overlay.comment(page.locator('#save'), 'Wider');
    await stored();
    await draw('');
    await overlay.detached.getByRole('button').click();
    await overlay.card.getByText(`picked in ${place}, which is not open now`).waitFor();
    await draw(markup);
    await until('the marker is back', () => overlay.pointsAt(overlay.marker('Pending'), page.locator('#save')));
    await draw(markup.replace(/<button.*button>/, ''));
    await overlay.card.getByText('no longer on this page').waitFor();
  });
}
