// Finds the elements that the browser's hit test passes over: those with `pointer-events: none`, and inert ones.

/** @import { Point } from '../../common/wire/fingerprint.js' */

import { holds } from '../shell/boxes.js';
import { HOST_TAG } from '../shell/page-tree.js';
import { allChildren } from '../shell/relatives.js';
import { isClippedAt, isOutOfFlow } from './stacking.js';

const LEAST_AGE_MS = 200;
/** The most of a moving pointer's time that goes into reading the whole page again. */
const TIME_SHARE = 0.05;

/**
 * @typedef {object} Survey
 * @property {Set<Element>} passive
 * @property {Element[]} starts They lead to all the others.
 * @property {number} expires
 * @property {{starts: Element[], expires: number}} [inView] Scrolling outdates this much sooner.
 */

/** @type {WeakMap<Document, Survey>} */
const surveys = new WeakMap();

/** @param {Element} element */
const childrenOf = (element) => (element.localName === HOST_TAG ? [] : allChildren(element));

/**
 * @param {Document} page
 * @param {Point} point
 * @param {boolean} isFinal Whether what was learned of the page a moment ago will not do.
 */
export function passiveAt(page, point, isFinal) {
  const known = surveys.get(page);
  const survey = known && !isFinal && performance.now() < known.expires ? known : surveyOf(page);
  surveys.set(page, survey);

  /** @type {Set<Element>} */
  const found = new Set();
  /** @param {Element} element */
  const visit = (element) => {
    const box = element.getBoundingClientRect();
    const isEmpty = !box.width || !box.height;
    if (!isEmpty && !holds(box, point)) return;
    if (!isEmpty) found.add(element);
    for (const child of childrenOf(element)) if (survey.passive.has(child)) visit(child);
  };
  startsInView(survey, page).forEach(visit);
  return [...found].filter((element) => element.checkVisibility() && !isClippedAt(element, point));
}

/**
 * @param {Survey} survey
 * @param {Document} page
 */
function startsInView(survey, page) {
  if (survey.inView && performance.now() < survey.inView.expires) return survey.inView.starts;
  const { innerHeight } = page.defaultView ?? window;
  const starts = survey.starts.filter((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top === bottom || (bottom > -innerHeight && top < 2 * innerHeight);
  });
  survey.inView = { starts, expires: performance.now() + LEAST_AGE_MS };
  return starts;
}

/**
 * @param {Document} page
 * @returns {Survey}
 */
function surveyOf(page) {
  const start = performance.now();
  /** @type {Survey} */
  const survey = { passive: new Set(), starts: [], expires: 0 };
  /** @type {(element: Element, isInInert: boolean, isInPassive: boolean) => void} */
  const visit = (element, isInInert, isInPassive) => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || element.localName === HOST_TAG) return;
    const isInert = isInInert || element.hasAttribute('inert');
    const isPassive = isInert || style.pointerEvents === 'none';
    if (isPassive) survey.passive.add(element);
    // A box may lie outside its parent's, as may content that is taller than the body.
    const standsAlone = () => isOutOfFlow(style) || style.transform !== 'none' || element.parentElement === page.body;
    if (isPassive && (!isInPassive || standsAlone())) survey.starts.push(element);
    for (const child of childrenOf(element)) visit(child, isInert, isPassive);
  };
  visit(page.documentElement, false, false);
  const now = performance.now();
  survey.expires = now + Math.max(LEAST_AGE_MS, (now - start) / TIME_SHARE);
  return survey;
}
