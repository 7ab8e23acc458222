// The other elements that a person would call "like this one".

/** @import { Place } from '../runtime/types.js' */
import { inspect } from '../runtime/inspect.js';
import { lineage } from '../shell/page-tree.js';
import { queryAll } from '../shell/relatives.js';

/** A place can cost a look into a source map. */
const MOST_PLACES = 400;
const STATE_CLASS = /^(?:is-.*|(?:.*[-_])?(?:active|selected|current|open|show|focused|focusVisible|hover|checked))$/;
/** None that the pointer usually changes. */
const LOOKS = ['display', 'font-family', 'font-size', 'border-radius', 'padding-top'];
const CONTEXT_LEVELS = 4;
/** More classes than this are utilities, which say how a thing looks and not what it is. */
const NAMING_CLASSES = 2;

/** @typedef {{others: Element[], by: 'source' | 'look'}} Alike */

/**
 * Those that its tag in the source draws, when that is for the same use of its component or with the same look: a
 * design system's one `<button>` draws every button. Failing that, those that look the same.
 * @param {Element} element
 * @returns {Promise<Alike>}
 */
export async function alikeOf(element) {
  const ofKind = queryAll(CSS.escape(element.localName));
  const candidates = ofKind.filter((other) => other !== element && other.checkVisibility({ visibilityProperty: true }));
  const [stamp, classes, look] = [stampOf(element), classesOf(element), lookOf(element)];
  const lookalikes = new Set(candidates.filter((other) => classesOf(other) === classes && lookOf(other) === look));
  // Read before anything is awaited, while no value is being tried.
  const byLook = [...lookalikes].filter((other) => isSameThing(element, other));

  const ofTag = candidates.filter((other) => (stamp ? stampOf(other) === stamp : sharesWriter(element, other)));
  const unlike = ofTag.filter((other) => !lookalikes.has(other));
  const ofUse = await withSameUse(element, unlike);
  if (!stamp) return { others: [...byLook, ...ofUse], by: 'look' };
  const bySource = [...ofTag.filter((other) => lookalikes.has(other)), ...ofUse];
  return bySource.length ? { others: bySource, by: 'source' } : { others: byLook, by: 'look' };
}

/** @param {Element} element */
const stampOf = (element) => element.getAttribute('data-remarq-source');

/** @param {Element} element */
const classListOf = (element) => [...element.classList].filter((name) => !STATE_CLASS.test(name)).sort();

/** @param {Element} element */
const classesOf = (element) => classListOf(element).join(' ');

/** @param {Element} element */
function lookOf(element) {
  const computed = getComputedStyle(element);
  const looks = LOOKS.map((property) => computed.getPropertyValue(property));
  // Some libraries style by attributes alone, as in `<div data-title>`.
  const flags = [...element.attributes].filter(({ name, value }) => !value && /^data-(?!v-)/.test(name));
  if (!element.classList.length) looks.push(...flags.map(({ name }) => name));
  return [element.getAttribute('role'), element.matches('input') && element.getAttribute('type'), ...looks].join();
}

/**
 * Equal classes are not enough for `<a>` or `<div class="flex gap-2">`, which stand everywhere.
 * @param {Element} element
 * @param {Element} other
 */
function isSameThing(element, other) {
  const { length } = classListOf(element);
  const shapeOf = (/** @type {Element} */ one) =>
    [...new Set([...one.children].map((child) => child.localName))].join();
  const isBox = element.matches('div, span') && element.childElementCount > 0;
  if (length && !isBox) return true;
  if (contextOf(element) === contextOf(other)) return !isBox || length > 0 || shapeOf(element) === shapeOf(other);
  const insideOf = (/** @type {Element} */ one) => [...one.children].map(classesOf).join();
  return (
    length > 0 &&
    shapeOf(element) === shapeOf(other) &&
    (length > NAMING_CLASSES || insideOf(element) === insideOf(other))
  );
}

/** @param {Element} element Its ancestors, up to the first that has a class. */
function contextOf(element) {
  const holders = lineage(element).slice(1, CONTEXT_LEVELS + 1);
  const named = holders.findIndex((holder) => classesOf(holder));
  const context = named < 0 ? holders : holders.slice(0, named + 1);
  return context.map((holder) => `${holder.localName}.${classesOf(holder)}`).join();
}

/**
 * Without stamps: whether one component wrote both, with much the same classes.
 * @param {Element} element
 * @param {Element} other
 */
function sharesWriter(element, other) {
  const own = classListOf(element);
  const shared = own.filter((name) => other.classList.contains(name));
  if (!shared.length || shared.length * 2 < Math.max(own.length, classListOf(other).length)) return false;
  const writer = inspect(element)?.owners[0];
  return Boolean(writer) && inspect(other)?.owners[0]?.name === writer?.name;
}

/**
 * @param {Element} element
 * @param {Element[]} others
 */
async function withSameUse(element, others) {
  const own = others.length ? await placeOfUse(element) : null;
  if (own === null) return [];
  const uses = await Promise.all(others.slice(0, MOST_PLACES).map(placeOfUse));
  return others.filter((_, index) => uses[index] === own);
}

/**
 * Where the app uses the component whose code holds an element's tag. Without a stamp, where that tag is comes first.
 * @param {Element} element
 * @returns {Promise<unknown>} Null when there is no telling.
 */
async function placeOfUse(element) {
  const inspection = inspect(element);
  const uses = inspection?.owners.filter(({ isOwn }) => isOwn) ?? [];
  if (stampOf(element)) return uses[0] ? (textOf(await uses[0].usedAt()) ?? uses[0].key) : 'page';
  // What a library draws is written where the app uses that.
  const written = textOf(await (inspection?.isOwn ? inspection.writtenAt() : uses.shift()?.usedAt()));
  return written && `${written} ${textOf(await uses[0]?.usedAt())}`;
}

/** @param {Place | null | undefined} place */
const textOf = (place) => (place?.line ? `${place.file}:${place.line}:${place.column}` : null);
