// What differs between two surveys of an element: in its children, its pseudo-elements and its states.

/** @import { Survey } from '../../common/wire/fingerprint.js' */
/** @import { Change } from '../../common/wire/types.js' */
/** @import { Looks, Part } from './parts.js' */
import { USUAL_STYLES } from '../fingerprint/appearance.js';
import { stableClass } from '../fingerprint/classes.js';
import { INHERITED, partsOf, USUAL_LOOKS } from './parts.js';

/** The fingerprint has these of the element itself. */
const COMPARED_ALREADY = [
  ...Object.keys(USUAL_STYLES),
  'href',
  'src',
  'alt',
  'title',
  'placeholder',
  'aria-label',
  'type',
];
/** @type {Record<string, string>} Values that nobody reads, such as a path's data, each with what it stands for. */
const OPAQUE = { d: 'shape', options: 'options' };
const PSEUDO = /^(::\S+) (.*)/;

/**
 * @param {Record<string, string>} before
 * @param {Record<string, string>} after
 * @returns {Change[]}
 */
export function differences(before, after) {
  return Object.keys({ ...before, ...after })
    .map((property) => ({ property, before: before[property] || '(none)', after: after[property] || '(none)' }))
    .filter((change) => change.before !== change.after);
}

/**
 * @param {Survey} before
 * @param {Survey} after With the looks of every part.
 * @param {Element} element
 * @returns {Change[]}
 */
export function innerChanges(before, after, element) {
  const parts = partsOf(element);
  const changesOf = (/** @type {number} */ index) => partChanges(before.looks, after.looks, parts, index);
  const own = before.looks.length ? changesOf(0).filter(({ property }) => !COMPARED_ALREADY.includes(property)) : [];
  // Parts are told apart by their order, which holds only while the same ones are there.
  if (before.shape !== after.shape) {
    const [then, now] = [before, after].map(({ digests }) => String(digests.length - 1));
    return [...own, { property: 'elements inside', before: then, after: then === now ? 'others' : now }];
  }

  /** @type {Map<string, Change>} Rows of a list change alike, and are said once. */
  const inner = new Map();
  for (let index = 1; index < before.digests.length; index++) {
    if (before.digests[index] === after.digests[index]) continue;
    const unrecorded = [{ property: 'styles', before: 'as picked', after: 'differs' }];
    for (const change of before.looks[index] ? changesOf(index) : unrecorded) {
      const named = { ...change, property: `${nameOf(parts[index].element)} ${change.property}` };
      inner.set(JSON.stringify(named), named);
    }
  }
  const isOwnUnrecorded = !before.looks.length && before.digests[0] !== after.digests[0];
  return [
    ...(isOwnUnrecorded ? [{ property: 'styles', before: 'as picked', after: 'differs' }] : own),
    ...inner.values(),
  ];
}

/**
 * @param {Looks[]} before
 * @param {Looks[]} after
 * @param {Part[]} parts
 * @param {number} index
 */
function partChanges(before, after, parts, index) {
  const keys = Object.keys({ ...before[index], ...after[index] });
  const [then, now] = [before, after].map((looks) =>
    Object.fromEntries(keys.map((key) => [key, valueIn(looks, parts, index, key)])),
  );
  const cameOrWent = (/** @type {string} */ pseudo) => !then[`${pseudo} content`] !== !now[`${pseudo} content`];
  const changes = differences(then, now).filter(({ property }) => {
    const [, pseudo, name] = PSEUDO.exec(property) ?? [];
    return !pseudo || name === 'content' || !cameOrWent(pseudo);
  });
  return changes.map((change) => {
    const property = OPAQUE[change.property];
    return property ? { property, before: 'as picked', after: 'differs' } : change;
  });
}

/**
 * @param {Looks[]} looks
 * @param {Part[]} parts
 * @param {number} index
 * @param {string} key
 * @returns {string}
 */
function valueIn(looks, parts, index, key) {
  const own = looks[index]?.[key];
  if (own !== undefined) return String(own);
  const [, pseudo, property = key] = PSEUDO.exec(key) ?? [];
  const from = pseudo ? index : parts[index].parent;
  return INHERITED.test(property) && from >= 0 ? valueIn(looks, parts, from, property) : (USUAL_LOOKS[property] ?? '');
}

/** @param {Element} element */
export function nameOf(element) {
  const { localName, classList } = element;
  // Among many classes, as utilities come, the first says nothing of what the element is.
  const name = classList.length <= 2 && classList[0] && stableClass(classList[0]);
  return name ? `${localName}.${name.slice(0, 40)}` : localName;
}
