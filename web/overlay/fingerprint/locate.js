// Finds a fingerprint's element in a page that may have changed. A marker on the wrong element misleads, and a
// detached one does not, so each step gives up unless its answer is clear.

/** @import { Fingerprint } from '../../common/types.js' */
/** @import { Root } from '../page-tree.js' */
/** @import { Content, Reader } from './reader.js' */
import { innerRoot } from '../page-tree.js';
import { siblingIndex } from './reader.js';
import { likeness, overlap } from './text.js';

const ANCHORS = /** @type {const} */ (['dataAnnotate', 'dataTestId', 'id']);
/** Least `placeScore` of an element whose content is the same, and of one whose content changed. */
const SAME_CONTENT_SCORE = 0.25;
const CHANGED_CONTENT_SCORE = 0.6;
const CLEAR_LEAD = 0.05;
const SIMILAR_TEXT = 0.6;

/**
 * @param {Fingerprint} fingerprint
 * @param {Reader} reader
 * @param {(root: Root) => void} [onEnter] Told of each shadow root and frame that was searched.
 * @returns {Element | null}
 */
export function locate(fingerprint, reader, onEnter) {
  /** @type {Root | null} */
  let root = document;
  for (const holder of fingerprint.within ?? []) {
    const owner = locateIn(root, holder, reader);
    root = owner && innerRoot(owner);
    if (!root) return null;
    onEnter?.(root);
  }
  return locateIn(root, fingerprint, reader);
}

/**
 * @param {Root} root
 * @param {Fingerprint} wanted
 * @param {Reader} reader
 * @returns {Element | null}
 */
function locateIn(root, wanted, reader) {
  const candidates = [...root.querySelectorAll(CSS.escape(wanted.tagName))].filter(
    (element) => !hasOtherAnchor(wanted, element, reader),
  );
  const named = candidates.filter((element) => sharesAnchor(wanted, element, reader));
  if (named.length === 1 && !wanted.rivals?.anchor) return named[0];

  const alike = candidates.filter((element) => sameContent(wanted, reader.content(element)));
  const recognisable = !wanted.rivals?.content && hasContent(wanted);
  const unchanged = recognisable ? alike : alike.filter((element) => inSameGroup(wanted, element, reader));
  if (unchanged.length) return clearBest(unchanged, wanted, reader, SAME_CONTENT_SCORE);

  const rewritten = candidates.filter((element) => tookItsPlace(wanted, element, reader));
  return clearBest(rewritten, wanted, reader, CHANGED_CONTENT_SCORE) ?? retagged(root, wanted, reader);
}

/**
 * A fix can turn a `div` into a `button`, or an `h3` into an `h2`.
 * @param {Root} root
 * @param {Fingerprint} wanted
 * @param {Reader} reader
 */
function retagged(root, wanted, reader) {
  if (!wanted.textContent) return null;
  const depth = wanted.domPath.split(' > ').length;
  const matches = [...root.querySelectorAll('*')].filter(
    (element) =>
      reader.content(element).textContent === wanted.textContent &&
      reader.path(element).split(' > ').length === depth &&
      tookItsPlace(wanted, element, reader),
  );
  return matches.length === 1 ? matches[0] : null;
}

/**
 * @param {Fingerprint} wanted
 * @param {Element} element
 * @param {Reader} reader
 */
export const sharesAnchor = (wanted, element, reader) =>
  ANCHORS.some((key) => wanted[key] && wanted[key] === reader.anchors(element)[key]);

/** @type {typeof sharesAnchor} */
const hasOtherAnchor = (wanted, element, reader) =>
  !sharesAnchor(wanted, element, reader) && ANCHORS.some((key) => wanted[key] && reader.anchors(element)[key]);

/** @param {Content} content */
const hasContent = ({ textContent, ariaLabel, attributes }) =>
  Boolean(textContent || ariaLabel || Object.keys(attributes ?? {}).length);

/**
 * @param {Content} wanted
 * @param {Content} found
 */
export function sameContent(wanted, found) {
  const [wantedText, foundText] = [wanted.textContent ?? '', found.textContent ?? ''];
  if ((wanted.ariaLabel ?? null) !== found.ariaLabel) return false;
  // web-remarq's widget records no attributes, and only the first 50 units of text.
  if (!wanted.attributes) return foundText.slice(0, 49) === wantedText.slice(0, 49);
  return (
    wantedText === foundText &&
    Object.entries(wanted.attributes).every(([name, value]) => found.attributes?.[name] === value)
  );
}

/**
 * Whether the text around the element says "this row", more than it did for any other row at the pick.
 * @type {typeof sharesAnchor}
 */
const inSameGroup = ({ surroundings, rivals }, element, reader) => {
  if (!surroundings) return true;
  const similarity = likeness(surroundings.around, reader.surroundings(element).around);
  return similarity === 1 || similarity > Math.max(SIMILAR_TEXT, rivals?.around ?? 0);
};

/**
 * Whether the element stands where the wanted one stood, and is not a neighbour that slid into its gap.
 * @type {typeof sharesAnchor}
 */
const tookItsPlace = (wanted, element, reader) => {
  const then = wanted.surroundings;
  if (!then) return false;
  const text = reader.content(element).textContent;
  if (text && (text === then.before || text === then.after)) return false;
  const now = reader.surroundings(element);
  const [sameBefore, sameAfter] = [now.before === then.before, now.after === then.after];
  if (sameBefore && sameAfter) return true;
  const reworded = likeness(wanted.textContent ?? '', text ?? '') >= SIMILAR_TEXT && !wanted.rivals?.content;
  return (
    (sameBefore || sameAfter) && (now.around === then.around || (reworded && inSameGroup(wanted, element, reader)))
  );
};

/**
 * @param {Element[]} elements
 * @param {Fingerprint} wanted
 * @param {Reader} reader
 * @param {number} leastScore
 */
function clearBest(elements, wanted, reader, leastScore) {
  const [best, second] = elements
    .map((element) => ({ element, score: placeScore(wanted, element, reader) }))
    .sort((one, other) => other.score - one.score);
  return best && best.score >= leastScore && best.score - (second?.score ?? 0) >= CLEAR_LEAD ? best.element : null;
}

/**
 * How much of the wanted element's setting this one shares, from 0 to 1. A source stamp is only one voice: an edit
 * higher up in the file hands its line to another element.
 * @param {Fingerprint} wanted
 * @param {Element} element
 * @param {Reader} reader
 */
function placeScore(wanted, element, reader) {
  const signs = [
    overlap(wanted.stableClasses, reader.classes(element)),
    overlap(wanted.domPath.split(' > '), reader.path(element).split(' > ')),
    Number(wanted.siblingIndex === siblingIndex(element)),
    Number((wanted.parentAnchor ?? null) === reader.parentAnchor(element)),
  ];
  if (wanted.sourceLocation) signs.push(Number(wanted.sourceLocation === element.getAttribute('data-remarq-source')));
  if (wanted.surroundings) {
    const [then, now] = [wanted.surroundings, reader.surroundings(element)];
    const around = likeness(then.around, now.around);
    // Counted twice, because a row keeps its own text when the rows are reordered.
    signs.push(around, around, likeness(then.before, now.before), likeness(then.after, now.after));
  }
  return signs.reduce((sum, sign) => sum + sign) / signs.length;
}
