// One look at the elements of a fix.

/** @import { Mark } from '../../common/wire/fingerprint.js' */
/** @import { Annotation, Change } from '../../common/wire/types.js' */
/** @import { Subject } from '../drawing/scene.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
/** @import { Target } from '../track/target.js' */
/** @import { Reading } from './changes.js' */
import { ASPECTS } from '../../common/review/findings.js';
import { markOf } from '../../common/review/marks.js';
import { closedEnclosureOf } from '../fingerprint/enclosure.js';
import { boxOf } from '../shell/boxes.js';
import { ownScroll } from '../track/marked-box.js';
import { askedRow } from './asked.js';
import { compare } from './changes.js';
import { animationsOf, isEndless, statesOf } from './rest.js';
import { settingOf } from './setting.js';
import { formerHolder, vacancyIn } from './vacancy.js';

/** @typedef {Reading & {subject: Subject | null, limit: string, asked: Change | null}} Sighting `subject` is what its picture would show. */

/** @type {Change} */
const GONE = { property: 'element', before: 'on the page', after: 'no longer found there' };
const CONTROLS = 'button, a, label, summary, [role=button], [role=tab], [role=menuitem], [role=option]';
/** A spot is empty, so its picture is of what surrounds it. */
const AROUND_SPOT = { x: 260, y: 150 };
const TALLEST_CONTROL = 120;
/** Of the window's height. Such a page waits until an element is well in view. */
const FADED_IN_BY = 0.75;

/**
 * @param {Annotation} annotation
 * @param {Target[]} targets Just refreshed.
 * @param {Reader} reader
 * @returns {Sighting | null} Null while a comparison would mislead.
 */
export function sight(annotation, targets, reader) {
  const [first] = targets;
  const isShutAway = (/** @type {Target} */ target) => !target.measure() && closedEnclosureOf(target.fingerprint);
  if (isShutAway(first) || targets.some(awaitsScrolling)) return null;
  const holder = first.element ? null : formerHolder(first.fingerprint, reader);
  const seen = first.element ?? holder;
  if (!seen) return null;
  const setting = settingOf(annotation, seen);
  const { limit } = setting;
  // Another window or theme can be why an element is missing, or hidden.
  if (limit ? !first.measure() : first.element && !isOnShow(first)) return null;
  if (targets.some((target) => target.measure() && !isAtRest(target))) return null;

  /** @type {Reading[]} */
  const readings = targets.map((target) => {
    if (target.element && isOnShow(target)) return compare(target.fingerprint, target.element, reader, setting);
    return {
      changes: target.element || isShutAway(target) || limit ? [] : [GONE],
      agreed: [],
      hasOtherRules: false,
      isSameView: false,
    };
  });
  const changes = readings.flatMap((reading, index) =>
    reading.changes.map((change) => ({
      ...change,
      property: (index ? `element ${index + 1}: ` : '') + change.property,
    })),
  );
  return {
    changes,
    agreed: ASPECTS.filter((aspect) => readings.every(({ agreed }) => agreed.includes(aspect))),
    hasOtherRules: readings.some(({ hasOtherRules }) => hasOtherRules),
    isSameView: readings.every(({ isSameView }) => isSameView),
    subject: subjectOf(targets, holder),
    limit,
    asked: first.element && askedRow(first.fingerprint, first.element),
  };
}

/**
 * @param {Target[]} targets
 * @param {Element | null} [holder] What held the first, if that is gone.
 * @returns {Subject | null}
 */
export function subjectOf(targets, holder) {
  const [first] = targets;
  const { pin } = first.fingerprint;
  const elements = targets.flatMap((target) => (target.measure() && target.element) || []);
  const mark = markOf(first.fingerprint);
  if (mark && first.measure()) return markedSubject(mark, elements[0], targets.slice(1));
  if (first.measure()) return { elements: [...elements, ...controlAround(elements[0])], pin };
  const around = holder ?? first.element?.parentElement;
  const vacancy = around && vacancyIn(first.fingerprint, around);
  return around && vacancy ? { elements: [around, ...elements], pin, vacancy } : null;
}

/**
 * The place of a mark, before a fix and after it. What was in an area stays in its picture, wherever it goes.
 * @param {Mark} mark
 * @param {Element} container
 * @param {Target[]} others
 * @returns {Subject}
 */
function markedSubject({ kind, x, y, width, height }, container, others) {
  const follows = (/** @type {Target} */ { fingerprint: { stands } }) =>
    !stands || (stands === 'inside' && kind === 'area');
  const held = others.filter(follows).flatMap((target) => (target.measure() && target.element) || []);
  const scroll = ownScroll(container);
  return {
    elements: [container, ...held],
    part: new DOMRect(x - scroll.x, y - scroll.y, width, height),
    pin: { x: 0.5, y: 0.5 },
    surround: kind === 'spot' ? AROUND_SPOT : undefined,
    isCut: kind === 'page' && holdsMoreThanShows(container),
  };
}

/** @param {Element} body An app may scroll in a box of its own, while the window does not. */
function holdsMoreThanShows(body) {
  const { documentElement } = body.ownerDocument;
  const overflows = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const scrolls = (/** @type {Element} */ box) => overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflow);
  return overflows(documentElement) || [body, ...body.querySelectorAll('*')].some(scrolls);
}

/** @param {Element} element A picture of a label or an icon shows the whole of its control. */
function controlAround(element) {
  const control = element.parentElement?.closest(CONTROLS);
  return control && control.getBoundingClientRect().height <= TALLEST_CONTROL ? [control] : [];
}

/** @param {Target} target Many pages keep what is out of view invisible, to fade it in. */
function awaitsScrolling({ element }) {
  if (!element?.checkVisibility() || element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    return false;
  const { top, bottom } = boxOf(element);
  return bottom < 0 || top > innerHeight * FADED_IN_BY;
}

/** @param {Target} target An element inside something hidden has no looks to compare, but one that the fix hid has. */
function isOnShow(target) {
  const { element, fingerprint } = target;
  if (target.measure()) return true;
  return (
    fingerprint.pointer !== 'over' && Boolean(element?.parentElement?.checkVisibility({ visibilityProperty: true }))
  );
}

/** @param {Target} target Whether it is in the state in which it was recorded, and has all that it is loading. */
function isAtRest({ element, fingerprint }) {
  if (!element) return false;
  if (!animationsOf(element).every(isEndless)) return false;
  const images = /** @type {HTMLImageElement[]} */ ([element, ...element.querySelectorAll('img')]);
  if (images.some(({ complete, loading }) => complete === false && loading !== 'lazy')) return false;
  const isHovered = element.matches(':hover');
  if (fingerprint.pointer === 'over') return isHovered;
  return !(isHovered && fingerprint.pointer) && !statesOf(element).isStirred;
}
