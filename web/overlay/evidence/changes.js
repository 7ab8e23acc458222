// How an element differs from what was recorded at the pick.

/** @import { Aspect } from '../../common/review/findings.js' */
/** @import { Change, Fingerprint, Survey } from '../../common/wire/types.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
import { withHexColours } from '../../common/review/colours.js';
import { appearanceOf, USUAL_STYLES } from '../fingerprint/appearance.js';
import { differences, innerChanges } from './inner-changes.js';
import { animationsOf } from './rest.js';
import { KEPT_TEXT, surveyOf } from './survey.js';

/**
 * @typedef {object} Reading
 * @property {Change[]} changes Those that neither the window nor an animation can explain.
 * @property {Aspect[]} agreed What was compared in full, and is the same.
 * @property {boolean} isSameView Whether only a change to the page could make a picture differ.
 */

const GEOMETRY = /^(?:transform|translate|rotate|scale|top|left|right|bottom|width|height|margin|padding|inset)/;

/**
 * @param {Fingerprint} then
 * @param {Element} element
 * @param {Reader} reader
 * @param {boolean} isSameWidth Whether the window is as wide as at the pick.
 * @returns {Reading}
 */
export function compare(then, element, reader, isSameWidth) {
  const before = isSurvey(then.survey) ? then.survey : null;
  const after = before && surveyOf(element, Infinity);
  const surveys = before && after && { before, after };
  const now = {
    tagName: element.localName,
    ...reader.suitedTo(then).content(element),
    ...appearanceOf(element, then.edition ?? 1),
  };

  const contents = differences(contentsOf(then, before), contentsOf(now, after));
  const styles = differences(stylesOf(then), stylesOf(now));
  const inner = surveys ? innerChanges(surveys.before, surveys.after, element) : [];
  const geometry = geometryChanges(then, now, surveys);
  if (!contents.length && before?.textDigest !== after?.textDigest) {
    contents.push({ property: `text past character ${KEPT_TEXT}`, before: 'as picked', after: 'differs' });
  }

  const moving = animatedProperties(element);
  const isSameWindow = isSameWidth && before?.window[1] === after?.window[1];
  const hasSameRules = isSameWidth || (surveys !== null && before?.queries === after?.queries);
  /** A length can follow the window by `auto`, a percentage or `vw`, and anything can by a media query. */
  const isSure = (/** @type {Change} */ change) => {
    if (moving.some((name) => change.property.split(' ').at(-1)?.startsWith(name))) return false;
    if (change.after === 'differs') return isSameWindow && !moving.length;
    return isSameWindow || (hasSameRules && !mayFollowWindow(change, isSameWidth));
  };
  const isStill = isSameWindow && !moving.some((name) => GEOMETRY.test(name));
  const changes = [...contents, ...[...styles, ...inner].filter(isSure), ...(isStill ? geometry : [])];
  const isRearranged = before?.layout !== after?.layout;
  if (isRearranged && isStill && !changes.length)
    changes.push({ property: 'layout inside', before: 'as picked', after: 'differs' });

  /** @type {[Aspect, boolean][]} */
  const verdicts = [
    ['contents', !contents.length && before?.shape === after?.shape],
    ['styles', !styles.length && !inner.length && !before?.isPartial && !after?.isPartial],
    ['position', !geometry.length && !isRearranged],
  ];
  return {
    changes: changes.map(withReadableColours),
    agreed: surveys ? verdicts.flatMap(([aspect, agrees]) => (agrees ? [aspect] : [])) : [],
    isSameView: isSameWindow && !moving.length && JSON.stringify(before?.scroll) === JSON.stringify(after?.scroll),
  };
}

/**
 * Other tools write fingerprints too, and the store keeps their unknown keys as sent.
 * @param {Survey | undefined} survey
 * @returns {survey is Survey}
 */
export const isSurvey = (survey) =>
  [survey?.looks, survey?.digests, survey?.window].every(Array.isArray) && Boolean(survey?.place);

/**
 * @param {Change} change
 * @param {boolean} isSameWidth Then only the height differs, which few lengths follow.
 */
function mayFollowWindow({ property, before, after }, isSameWidth) {
  const isLength = /\dpx|matrix/.test(before + after);
  return isLength && (!isSameWidth || /(?:margin|padding|height|inset|transform|translate)$/.test(property));
}

/**
 * @param {Pick<Fingerprint, 'tagName' | 'textContent' | 'ariaLabel' | 'attributes'>} element
 * @param {Survey | null} survey
 * @returns {Record<string, string>}
 */
const contentsOf = ({ tagName, textContent, ariaLabel, attributes }, survey) => ({
  tag: tagName,
  text: survey?.text ?? textContent ?? '',
  'aria-label': ariaLabel ?? '',
  ...attributes,
});

/** @param {Pick<Fingerprint, 'styles' | 'otherStyles'>} element */
const stylesOf = ({ styles, otherStyles }) => ({ ...USUAL_STYLES, ...styles, ...otherStyles });

/**
 * @param {Pick<Fingerprint, 'box'>} then
 * @param {Required<Pick<Fingerprint, 'box'>>} now
 * @param {{before: Survey, after: Survey} | null} surveys
 */
function geometryChanges({ box: before }, { box: after }, surveys) {
  if (!before) return [];
  const resized = differences(
    { size: `${before.width} × ${before.height}` },
    { size: `${after.width} × ${after.height}` },
  );
  if (!after.width && !after.height) return resized;
  if (!surveys)
    return [...resized, ...differences({ offset: `${before.x}, ${before.y}` }, { offset: `${after.x}, ${after.y}` })];
  const [from, to] = [surveys.before.place, surveys.after.place];
  // Scrolling by part of a pixel moves a box by less than this.
  const axes = /** @type {const} */ (['x', 'y']).filter((axis) => Math.abs(from[axis] - to[axis]) > 0.75);
  const inPixels = (/** @type {number} */ length) => `${Math.round(length)}px`;
  return [
    ...resized,
    ...axes.map((axis) => ({ property: axis, before: inPixels(from[axis]), after: inPixels(to[axis]) })),
  ];
}

/** @param {Change} change Earlier editions kept colours in their own space. */
function withReadableColours({ property, before, after }) {
  if (!/color|shadow|fill|stroke|image/.test(property)) return { property, before, after };
  return { property, before: withHexColours(before), after: withHexColours(after) };
}

/** @param {Element} element */
function animatedProperties(element) {
  const effects = animationsOf(element).map((animation) => /** @type {KeyframeEffect} */ (animation.effect));
  const names = effects.flatMap((effect) => effect.getKeyframes().flatMap(Object.keys));
  const properties = names.filter((name) => !/^(?:offset|computedOffset|easing|composite)$/.test(name));
  return properties.map((name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
}
