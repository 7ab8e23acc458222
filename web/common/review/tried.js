// The values that a person tried, as people read them.

/** @import { Fingerprint, Tried } from '../wire/fingerprint.js' */

/** @typedef {Pick<Tried, 'property' | 'from' | 'to'>} Pair */

/** @type {[name: string, parts: string[]][]} The widest first. */
const GROUPS = [
  ...['padding', 'margin'].flatMap(
    /** @returns {[string, string[]][]} */ (name) => [
      [name, ['top', 'right', 'bottom', 'left'].map((side) => `${name}-${side}`)],
      [`${name} top and bottom`, [`${name}-top`, `${name}-bottom`]],
      [`${name} left and right`, [`${name}-left`, `${name}-right`]],
    ],
  ),
  ['gap', ['row-gap', 'column-gap']],
];

/**
 * Other tools write fingerprints too.
 * @param {Fingerprint} fingerprint
 * @returns {Tried[]}
 */
export function triedOf({ tried }) {
  const isWhole = (/** @type {Tried} */ one) =>
    [one?.property, one?.from, one?.to].every((it) => typeof it === 'string');
  return Array.isArray(tried) ? tried.filter(isWhole) : [];
}

/**
 * Sides that go together are named once.
 * @param {Pair[]} pairs
 */
export function grouped(pairs) {
  let rest = pairs;
  for (const [name, parts] of GROUPS) {
    const own = rest.filter(({ property }) => parts.includes(property));
    const [first] = own;
    if (own.length < parts.length || own.some(({ from, to }) => from !== first.from || to !== first.to)) continue;
    rest = rest.flatMap((pair) => (pair === first ? [{ ...first, property: name }] : own.includes(pair) ? [] : [pair]));
  }
  return rest;
}

/**
 * The comment of a person who wrote none. It leaves out the old values, which are the page's words and not theirs.
 * @param {Fingerprint} fingerprint
 */
export function triedInWords(fingerprint) {
  const sentence = (/** @type {Pair} */ { property, to }) =>
    property === 'text' ? `Change the text to “${to}”${/[.!?]$/.test(to) ? '' : '.'}` : `Set ${property} to ${to}.`;
  return grouped(triedOf(fingerprint)).map(sentence).join(' ');
}
