// One stretch of a diff, made to be read in a narrow panel.

/** @import { Hunk } from '../wire/types.js' */
import { h, stylesheet } from '../ui/dom.js';
import { sharedEnds } from './shared-ends.js';

/** Of the unchanged lines at each end. */
const CONTEXT_LINES = 1;

export const diffStyles = stylesheet(`
.code { --added: light-dark(#136b3d, #7ee2a8); --removed: light-dark(#b02733, #ffa3aa); }
.code ins, .code del { text-decoration: none; }
.code-head ins { color: var(--added); }
.code-head del { color: var(--removed); }
.hunk { padding: 3px 0; color: var(--muted); font: var(--mono); tab-size: 2; direction: ltr; }
.hunk + .hunk { border-top: 1px dashed var(--line); }
.hunk > * { display: grid; grid-template-columns: var(--digits) 2ch minmax(0, 1fr); gap: 0 2px; padding: 0 6px; }
.hunk i { color: var(--muted); font-style: normal; text-align: right; -webkit-user-select: none; user-select: none; }
.hunk i + i { color: var(--tint); text-align: center; }
.hunk span { white-space: pre-wrap; overflow-wrap: anywhere; }
.hunk > div span { overflow: hidden; white-space: pre; text-overflow: ellipsis; }
.hunk ins { --tint: var(--added); }
.hunk del { --tint: var(--removed); }
.hunk ins, .hunk del { background: color-mix(in srgb, var(--tint) 8%, transparent); color: var(--text); }
.hunk mark { border-radius: 2px; background: color-mix(in srgb, var(--tint) 24%, transparent); color: inherit; }
`);

/** @param {Hunk} hunk */
export function diffLines({ line, lines }) {
  const isEdit = (/** @type {string} */ text) => text[0] !== ' ';
  const from = Math.max(0, lines.findIndex(isEdit) - CONTEXT_LINES);
  const shown = lines.slice(from, lines.findLastIndex(isEdit) + 1 + CONTEXT_LINES);
  const indents = shown.map((text) => text.slice(1).search(/\S/)).filter((indent) => indent >= 0);
  const margin = indents.length ? Math.min(...indents) : 0;
  const texts = shown.map((text) => text.slice(1 + margin));
  const partners = pairUp(shown.map((text) => text[0]));

  let number = line + from;
  const rows = shown.map(([sign], index) => {
    const partner = partners.get(index);
    const words = partner === undefined ? [texts[index]] : withDifferenceMarked(texts[index], texts[partner]);
    const gutter = [sign === '-' ? '' : String(number++), sign === '-' ? '−' : sign];
    const tag = sign === '+' ? 'ins' : sign === '-' ? 'del' : 'div';
    return h(tag, {}, ...gutter.map((text) => h('i', {}, text)), h('span', {}, ...words));
  });
  const element = h('div', { class: 'hunk' }, ...rows);
  element.style.setProperty('--digits', `${String(number).length}ch`);
  return element;
}

/**
 * Where some lines give way to as many others, each has its partner.
 * @param {string[]} signs
 */
function pairUp(signs) {
  /** @type {Map<number, number>} */
  const partners = new Map();
  for (const { index, 1: removed, 2: added } of signs.join('').matchAll(/(-+)(\++)/g)) {
    if (removed.length !== added.length) continue;
    for (let old = index; old < index + removed.length; old++) {
      partners.set(old, old + removed.length).set(old + removed.length, old);
    }
  }
  return partners;
}

/**
 * Marks the words between those that both lines start and end with.
 * @param {string} text
 * @param {string} other
 */
function withDifferenceMarked(text, other) {
  const [own, others] = [text, other].map((line) => line.match(/[\p{L}\p{N}]+|./gsu) ?? []);
  const { head, tail } = sharedEnds(own, others);
  const [start, middle, end] = [own.slice(0, head), own.slice(head, own.length - tail), own.slice(own.length - tail)];
  return [start.join(''), middle.length > 0 && h('mark', {}, middle.join('')), end.join('')];
}
