// How an element differs from what was recorded at the pick.

/** @import { Aspect } from '../../common/review/findings.js' */
/** @import { Fingerprint, Survey } from '../../common/wire/fingerprint.js' */
/** @import { Change } from '../../common/wire/types.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
/** @import { Setting } from './setting.js' */
import { withHexColours } from '../../common/review/colours.js';
import { appearanceOf, USUAL_STYLES } from '../fingerprint/appearance.js';
import { outerChanges } from './holders.js';
import { differences, innerChanges } from './inner-changes.js';
import { animationsOf } from './rest.js';
import { KEPT_TEXT, surveyOf } from './survey.js';

/**
 * @typedef {object} Reading
 * @property {Change[]} changes Those that neither the window nor an animation can explain.
 * @property {Aspect[]} agreed What was compared in full, and is the same.
 * @property {boolean} hasOtherRules Whether a rule for it was edited, in force or not.
 * @property {boolean} isSameView Whether only a change to the page could make a picture differ.
 */

/** What follows the page's language, and the direction in which that is written. */
const WORDED = /(?:text|content|href|src|alt|title|placeholder|aria-label|font-family|text-align|inside)$/;
const GEOMETRY = /^(?:transform|translate|rotate|scale|top|left|right|bottom|width|height|margin|padding|inset)/;

/**
 * @param {Fingerprint} then
 * @param {Element} element
 * @param {Reader} reader
 * @param {Setting} setting
 * @returns {Reading}
 */
export function compare(then, element, reader, { hasSameLengths, hasSameStyling, hasSameLanguage }) {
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
  const around = surveys && outerChanges(surveys.before, surveys.after, element);
  const outer = around?.outer ?? [];
  const geometry = geometryChanges(then, now, around?.moves);
  if (!contents.length && before?.textDigest !== after?.textDigest) {
    contents.push({ property: `text past character ${KEPT_TEXT}`, before: 'as picked', after: 'differs' });
  }

  const moving = animatedProperties(element);
  const isSameWindow = hasSameLengths && before?.window[1] === after?.window[1];
  const hasSameRules = hasSameLengths || (surveys !== null && before?.queries === after?.queries);
  /** A length can follow the window by `auto`, a percentage or `vw`, and anything can by a media query. */
  const isSure = (/** @type {Change} */ change) => {
    if (!hasSameStyling || (!hasSameLanguage && WORDED.test(change.property))) return false;
    if (moving.some((name) => change.property.split(' ').at(-1)?.startsWith(name))) return false;
    if (change.after === 'differs') return isSameWindow && !moving.length;
    return isSameWindow || (hasSameRules && !mayFollowWindow(change, hasSameLengths));
  };
  /** A theme may swap an image, and relabel its own switch. */
  const isOwnContent = (/** @type {Change} */ { property }) =>
    hasSameLanguage && (hasSameStyling || property.startsWith('text') || property === 'tag');
  const isStill = isSameWindow && hasSameStyling && !moving.some((name) => GEOMETRY.test(name));
  const changes = [
    ...contents.filter(isOwnContent),
    ...[...styles, ...inner, ...outer].filter(isSure),
    ...(isStill ? geometry : []),
  ];
  const isRearranged = before?.layout !== after?.layout;
  if (isRearranged && isStill && !changes.length)
    changes.push({ property: 'layout inside', before: 'as picked', after: 'differs' });

  const hasOtherRules = Boolean(before?.rules) && before?.rules !== after?.rules;
  const isWhole = !before?.isPartial && !after?.isPartial;
  /** @type {[Aspect, boolean][]} */
  const verdicts = [
    ['contents', !contents.length && before?.shape === after?.shape],
    ['styles', !styles.length && !inner.length && !outer.length && !hasOtherRules && isWhole],
    ['position', !geometry.length && !isRearranged],
  ];
  return {
    changes: changes.map(withReadableColours),
    agreed: surveys ? verdicts.flatMap(([aspect, agrees]) => (agrees ? [aspect] : [])) : [],
    hasOtherRules: hasOtherRules && hasSameLengths && hasSameStyling,
    isSameView:
      isSameWindow &&
      hasSameStyling &&
      !moving.length &&
      JSON.stringify(before?.scroll) === JSON.stringify(after?.scroll),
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
 * @param {Change[]} [moves] On the page. Without a survey, only its offset in its parent is known.
 */
function geometryChanges({ box: before }, { box: after }, moves) {
  if (!before) return [];
  const resized = differences(
    { size: `${before.width} × ${before.height}` },
    { size: `${after.width} × ${after.height}` },
  );
  if (!after.width && !after.height) return resized;
  if (!moves)
    return [...resized, ...differences({ offset: `${before.x}, ${before.y}` }, { offset: `${after.x}, ${after.y}` })];
  return [...resized, ...moves];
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
