/** @import { Fingerprint } from '../wire/fingerprint.js' */
/** @import { Change, Picture, View } from '../wire/types.js' */
/** @import { Gallery } from './pictures.js' */

import { note } from '../ui/controls.js';
import { h, stylesheet } from '../ui/dom.js';
import { toolIcon } from '../ui/tool-icons.js';
import { withHexColours } from './colours.js';
import { ASKED, changesIn, conclusionOf } from './findings.js';
import { isMarked } from './marks.js';
import { deviceOf, gapNote } from './picture-notes.js';
import { sharedEnds } from './shared-ends.js';
import { lastFix, summaryOf } from './timeline.js';
import { grouped, triedOf } from './tried.js';

const CONTEXT_WORDS = 2;

export const evidenceStyles = stylesheet(`
.evidence { gap: 8px; padding: 10px; border-radius: 10px; background: color-mix(in srgb, var(--status) 7%, transparent);
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--status) 22%, transparent); }
.evidence > p { white-space: pre-wrap; }
.changes { display: grid; grid-template-columns: fit-content(45%) minmax(0, 1fr); gap: 3px 10px; padding: 0;
  font: var(--mono); }
.changes li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; color: var(--muted); }
.changes b { color: var(--text); font-weight: 600; }
.changes .colour { white-space: nowrap; }
.swatch { display: inline-block; width: 9px; height: 9px; margin-right: 4px; border-radius: 2px;
  box-shadow: 0 0 0 1px var(--line); }
.asked { display: flex; gap: 5px; color: var(--danger); font-size: 12px; font-weight: 600; line-height: 16px; }
.asked.met { color: light-dark(#12693c, #6fdba0); }
.shots { gap: 4px; }
.pair { display: flex; gap: 8px; }
.pair:has([aria-pressed=true]) { flex-direction: column; }
.pair figure { display: grid; gap: 3px; min-width: 44px; align-content: start; justify-items: start; }
.pair [aria-pressed=false] .picture { max-height: 140px; }
`);

/**
 * What the agent says it did, and what the page saw change.
 * @param {View} view
 * @param {Gallery} gallery
 */
export function evidence({ annotation, comparison, images }, gallery) {
  const isToJudge = annotation.status === 'fixed_unverified';
  const pair = pictures(images, gallery);
  if (!isToJudge && !(annotation.status === 'verified' && comparison)) return pair;

  const summary = isToJudge && summaryOf(lastFix(annotation.lifecycle));
  const changes = comparison?.changes;
  return h(
    'div',
    { class: 'evidence stack', role: 'group', 'aria-label': 'What changed' },
    summary && h('p', { dir: 'auto' }, summary),
    pair,
    ...(changes ? changeList(changes) : [note('Not compared on its page yet.')]),
  );
}

/**
 * @param {Picture[]} images
 * @param {Gallery} gallery
 */
function pictures(images, gallery) {
  const [before, after] = ['before', 'after'].map((wanted) => images.find(({ kind }) => kind === wanted));
  const present = [before, after].flatMap((image) => image ?? []);
  // By itself, the picture from before would only repeat the marked one.
  if (!present.length || (!after && images.some(isMarked))) return null;
  const figure = (/** @type {Picture} */ image) =>
    h('figure', {}, h('figcaption', { class: 'note' }, image === before ? 'Before' : 'After'), gallery.get(image));
  // Pictures that were made in different ways do not line up.
  const linesUp = before && after && deviceOf(before) === deviceOf(after);
  const shown = linesUp ? gallery.together(before, after) : h('div', { class: 'pair' }, ...present.map(figure));
  const gaps = gapNote(...present);
  return h('div', { class: 'stack shots' }, shown, gaps && note(gaps));
}

/** @param {Fingerprint} fingerprint */
export function triedList(fingerprint) {
  const rows = grouped(triedOf(fingerprint)).map(({ property, from, to }) => ({ property, before: from, after: to }));
  return rows.length > 0 && h('ul', { class: 'changes', 'aria-label': 'Tried values' }, ...rows.map(changeItem));
}

/**
 * @param {Change[]} rows A comparison's.
 * @param {number} [most]
 */
export function changeList(rows, most = Infinity) {
  const changes = changesIn(rows);
  const conclusion = conclusionOf(rows);
  const asked = rows.find(({ property }) => property === ASKED);
  return [
    asked && askedVerdict(asked),
    changes.length > 0 && h('ul', { class: 'changes' }, ...changes.slice(0, most).map(changeItem)),
    changes.length > most && note(`and ${changes.length - most} more`),
    conclusion && note(conclusion),
  ];
}

/** @param {Change} row */
function askedVerdict({ before, after }) {
  if (before === 'yes') return h('p', { class: 'asked met' }, toolIcon('check'), 'As asked: it has the tried values.');
  return h('p', { class: 'asked' }, toolIcon('close'), `Not as asked: ${after}.`);
}

/** @param {Change} change */
function changeItem(change) {
  const { property } = change;
  const [before, after] = property.endsWith('text')
    ? differingParts(change)
    : [change.before, change.after].map(withHexColours);
  const values = h('span', {}, withSwatch(before), ' → ', h('b', {}, withSwatch(after)));
  return h('li', {}, h('span', {}, `${property} `), values);
}

/**
 * Leaves out the words that both texts begin and end with, so that a corrected letter can be seen.
 * @param {Change} change
 */
function differingParts({ before, after }) {
  const [old, now] = [before.split(' '), after.split(' ')];
  const { head, tail } = sharedEnds(old, now);
  const [from, cut] = [Math.max(0, head - CONTEXT_WORDS), Math.max(0, tail - CONTEXT_WORDS)];
  return [old, now].map(
    (words) => `${from ? '…' : ''}${words.slice(from, words.length - cut).join(' ')}${cut ? '…' : ''}`,
  );
}

/** @param {string} value */
function withSwatch(value) {
  if (!/^#[\da-f]{6,8}$/.test(value)) return value;
  const element = h('i', { class: 'swatch' });
  element.style.backgroundColor = value;
  return h('span', { class: 'colour' }, element, value);
}
