// The app's own tags that place an element, nearest first: uses of components, and containers.

/** @import { FormValues } from './form-values.js' */
/** @import { Level, Surround } from './surround.js' */
/** @import { Component, Site } from './types.js' */
import { holdsSeveral, layoutOf } from './layout.js';
import { siteOfElement, siteOfUse } from './sites.js';

const MOST_STEPS = 8;
/** Of a longer way, the far end is kept too, since that is the container that was looked for. */
const FAR_STEPS = 2;
const MOST_USES_A_LEVEL = 3;
/** A flex or grid container counts for more than plain flow, if it is no more levels beyond it than this. */
const LOOKAHEAD = 2;

/** @typedef {{level: Level, use?: Component, layout?: string}} Step Without `use`, it is the level's element. */

/**
 * @param {Surround} surround
 * @param {Element[]} companions The other elements of the comment.
 * @param {FormValues} formValues
 * @returns {Promise<Site[]>}
 */
export async function trailOf(surround, companions, formValues) {
  const steps = stepsOf(surround, lastLevel(surround.levels, companions));
  if (steps.length > MOST_STEPS) steps.splice(MOST_STEPS - FAR_STEPS, steps.length - MOST_STEPS);
  const sites = await Promise.all(steps.map((step) => siteOf(step, formValues)));
  return sites.filter((site) => site !== null);
}

/**
 * The first container that lays out siblings, or the one that holds all elements if that is further.
 * @param {Level[]} levels
 * @param {Element[]} companions
 */
function lastLevel(levels, companions) {
  const elements = levels.map(({ element }) => element);
  const flow = elements.findIndex((element, index) => index > 0 && holdsSeveral(element));
  const nearby = flow < 0 ? [] : elements.slice(flow, flow + LOOKAHEAD + 1);
  const arranger = nearby.findIndex((element) => layoutOf(element) && holdsSeveral(element));
  const common = elements.findIndex((element) => companions.every((other) => element.contains(other)));
  const body = elements.findIndex((element) => element.localName === 'body');
  return Math.max(flow < 0 ? body : flow + Math.max(arranger, 0), common, 0);
}

/**
 * @param {Surround} surround
 * @param {number} last
 * @returns {Step[]}
 */
function stepsOf(surround, last) {
  const { levels } = surround;
  const nearestUse = (/** @type {Level} */ level) =>
    level.inspection?.owners.find((one) => surround.isWorthNaming(one));
  /** @type {Map<object, string | undefined>} The uses that are named however far away they are, with their layouts. */
  const wanted = new Map();
  const ownUse = nearestUse(levels[0]);
  if (ownUse) wanted.set(ownUse.key, undefined);
  const ownWriters = new Set(levels[0].inspection?.owners.map(({ key }) => key));

  /** @type {Step[]} */
  const steps = [];
  for (const [index, level] of levels.entries()) {
    if (index > 0 && index <= last) {
      const layout = layoutOf(level.element);
      const use = nearestUse(level);
      const isDrawnByLibrary = level.inspection !== null && !level.isOwn;
      if (!isDrawnByLibrary && !isMountPoint(level, levels[0], layout)) steps.push({ level, layout });
      // A library's container is set where the app uses it, and so is one that was handed the element as a child.
      if (use && isDrawnByLibrary) wanted.set(use.key, layout ?? wanted.get(use.key));
      else if (use && !ownWriters.has(use.key) && !wanted.has(use.key)) wanted.set(use.key, undefined);
    }
    const named = level.uses.filter((use) => surround.isWorthNaming(use));
    const kept = named.filter((use, place) => wanted.has(use.key) || (index < last && place < MOST_USES_A_LEVEL));
    steps.push(...kept.map((use) => ({ level, use, layout: wanted.get(use.key) })));
  }
  return steps;
}

/**
 * The `<div id="root">` or `<body>` around an app or a portal says nothing, unless it arranges them.
 * @param {Level} level
 * @param {Level} first
 * @param {string | undefined} layout
 */
function isMountPoint({ element, inspection }, first, layout) {
  if (layout || !first.inspection || inspection) return false;
  return element.localName === 'body' || element.childElementCount < 2;
}

/**
 * @param {Step} step
 * @param {FormValues} formValues
 * @returns {Promise<Site | null>}
 */
async function siteOf({ level, use, layout }, formValues) {
  const site = await (use ? siteOfUse(use, level.element, formValues) : siteOfElement(level, formValues));
  const count = use ? use.count() : countOf(level);
  return site && { ...site, layout, repeated: count > 1 ? count : undefined };
}

/** @param {Level} level */
function countOf({ element, inspection }) {
  const id = element.getAttribute('data-ds');
  if (id) return element.ownerDocument.querySelectorAll(`[data-ds="${CSS.escape(id)}"]`).length;
  return inspection?.count() ?? 1;
}
