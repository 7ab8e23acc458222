// Compares the line that remarq gives for each element of a page with the true one. That comes from a second page,
// rendered from a copy of the templates that has a marker in each start tag.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { record, request, seed } from '../../browser/support/records.js';

const TEMPLATE = /\.(?:html|php|erb|liquid|njk|hbs)$/;
const START_TAG = /<(?!x-)[a-z][\w-]*(?=[\s/>{<]|$)/g;
const ELEMENTS = 'body, body :not(script, style, link, meta, title, noscript, template, noscript *)';

/** Marks the templates in a folder, and returns the place for each marker. */
export function mark(folder) {
  const places = [];
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => TEMPLATE.test(name))) {
    const markLine = (text, index) =>
      text.replace(START_TAG, (tag) => `${tag} data-true=${places.push(`${file}:${index + 1}`) - 1} `);
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').split('\n').map(markLine).join('\n'));
  }
  return places;
}

/** For each element of the page, its place, or null when no template has its tag. */
export async function truthOf(page, places) {
  const markers = await page.$$eval(ELEMENTS, (all) =>
    all.map((one) => [one.localName, one.getAttribute('data-true')]),
  );
  return markers.map(([tag, marker]) => ({ tag, place: places[marker] ?? null }));
}

export function fingerprintsOf(page) {
  return page.evaluate(async (selector) => {
    const { capture } = await import('/__remarq/overlay/fingerprint/capture.js');
    const { Reader } = await import('/__remarq/overlay/fingerprint/reader.js');
    const { HOST_TAG } = await import('/__remarq/overlay/shell/page-tree.js');
    const reader = new Reader({ dataAttribute: 'data-annotate', classFilter: () => true });
    const elements = [...document.querySelectorAll(selector)].filter((one) => one.localName !== HOST_TAG);
    return elements.map((element) => capture(element, { x: 0, y: 0 }, reader));
  }, ELEMENTS);
}

/** Asks for the line of each element, and sorts the answers. */
export async function judge({ project, server, agent }, name, fingerprints, truth) {
  assert.deepEqual(
    fingerprints.map(({ tagName }) => tagName),
    truth.map(({ tag }) => tag),
  );
  const spell = ({ file, line }) => `${file}:${line}`;
  const tally = { right: [], listed: [], missed: [], wrong: [], foreign: [] };
  for (const [index, fingerprint] of fingerprints.entries()) {
    const [id, { tag, place }] = [`${name}-${index}`, truth[index]];
    // The composer's question is the cheaper one, but its answer has no candidates.
    const { places } = await request(project, server, 'POST', '/origins', { fingerprint });
    let [source, candidates] = [places.find(({ kind }) => kind === 'source'), []];
    if (source ? spell(source) !== place : place) {
      await seed(project, server, [record(id, { fingerprint })]);
      const answer = await agent.call('get_annotation', { id });
      ({ source, candidates = [] } = answer.annotation ?? answer);
    }
    const certain = source && !source.stale ? spell(source) : null;
    let kind = candidates.map(spell).includes(place) ? 'listed' : 'missed';
    if (certain) kind = certain === place ? 'right' : 'wrong';
    else if (!place) kind = 'foreign';
    tally[kind].push(`${id} <${tag}> at ${place}: ${certain ?? candidates.map(spell)}`);
  }
  return tally;
}
