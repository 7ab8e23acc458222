// Utility classes, as Tailwind and Bootstrap name them, and the ones that would give other values.

import { KINDS, SIDES } from './properties.js';

/** @type {Record<string, string>} */
const HINTS = { 'font-size': 'length:', 'font-weight': 'number:', color: 'color:', 'border-color': 'color:' };

/**
 * @param {'padding' | 'margin'} name
 * @returns {[string, string[]][]}
 */
function spacingStems(name) {
  const [top, right, bottom, left] = SIDES.map((side) => `${name}-${side}`);
  const ends = {
    '': [top, right, bottom, left],
    y: [top, bottom],
    x: [right, left],
    t: [top],
    b: [bottom],
    r: [right],
    l: [left],
    e: [right],
    s: [left],
  };
  return Object.entries(ends).map(([end, properties]) => [name[0] + end, properties]);
}

/** @type {[stem: string, properties: string[]][]} The widest first. */
const STEMS = [
  ...spacingStems('padding'),
  ...spacingStems('margin'),
  ['gap', ['row-gap', 'column-gap']],
  ['gap-y', ['row-gap']],
  ['gap-x', ['column-gap']],
  ['row-gap', ['row-gap']],
  ['column-gap', ['column-gap']],
  ['size', ['width', 'height']],
  ['w', ['width']],
  ['h', ['height']],
  ['rounded', ['border-radius']],
  ['text', ['font-size']],
  ['fs', ['font-size']],
  ['font', ['font-weight']],
  ['fw', ['font-weight']],
  ['leading', ['line-height']],
  ['lh', ['line-height']],
  ['text', ['color']],
  ['bg', ['background-color']],
  ['border', ['border-color']],
];

/**
 * @typedef {object} Utility
 * @property {string} name The whole class.
 * @property {string} prefix Its variants, and its `!` if that leads.
 * @property {string} sign
 * @property {string} stem
 * @property {string} breakpoint Bootstrap puts it after the stem.
 * @property {string} step
 * @property {string} suffix
 * @property {string[]} properties Those that its stem sets.
 */

/**
 * @param {string} name
 * @param {string} property
 * @returns {Utility | null} Null unless its stem is one for that property.
 */
export function parseUtility(name, property) {
  const last = /(?:\[[^\]]*\]|[^:])*$/.exec(name)?.[0] ?? '';
  const [, bang = '', sign = '', core = '', suffix = ''] = /^(!?)(-?)(.*?)(!?)$/.exec(last) ?? [];
  const fits = STEMS.filter(([stem, set]) => set.includes(property) && (core === stem || core.startsWith(`${stem}-`)));
  const [stem, properties] = fits.at(-1) ?? [];
  if (!stem || !properties) return null;
  const [, breakpoint = '', step = ''] = /^((?:sm|md|lg|xl|xxl)-(?=.))?(.*)$/.exec(core.slice(stem.length + 1)) ?? [];
  return { name, prefix: name.slice(0, -last.length) + bang, sign, stem, breakpoint, step, suffix, properties };
}

/**
 * A class stays while it still sets some side. A narrower one comes later in the sheet, and so wins over it.
 * @param {Utility} utility
 * @param {Map<string, {value: string, step?: string}>} wanted By property.
 * @param {{hasGenerator: boolean, hasClass: (name: string) => boolean}} scale
 * @returns {string[] | null} Null when the framework has no class for some value.
 */
export function classesFor(utility, wanted, scale) {
  const { name, prefix, breakpoint, suffix, properties } = utility;
  const left = new Map(wanted);
  const classes = properties.every((property) => wanted.has(property)) ? [] : [name];
  const stems = STEMS.filter(([, set]) => set.every((property) => properties.includes(property)));
  for (const [stem, set] of [/** @type {const} */ ([utility.stem, properties]), ...stems]) {
    const [first, ...others] = set.map((property) => left.get(property));
    if (!first || others.some((other) => (other?.step ?? other?.value) !== (first.step ?? first.value))) continue;
    const hint = first.value.startsWith('var(') || KINDS[set[0]] === 'weight' ? (HINTS[set[0]] ?? '') : '';
    const step = first.step ?? `[${hint}${first.value.replaceAll(' ', '_')}]`;
    const core = [stem, breakpoint + step].filter(Boolean).join('-');
    if (!scale.hasGenerator && !scale.hasClass(core)) continue;
    classes.push(prefix + core + suffix);
    for (const property of set) left.delete(property);
  }
  return left.size ? null : classes;
}
