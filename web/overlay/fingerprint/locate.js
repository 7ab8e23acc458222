// Finds a fingerprint's element in a page that may have changed. A marker on the wrong element misleads, and a
// detached one does not, so each step gives up unless its answer is clear.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Root } from '../shell/page-tree.js' */
/** @import { Reader } from './reader.js' */
/** @typedef {(wanted: Fingerprint, element: Element, reader: Reader) => boolean} Test */
import { innerRoot, lineage } from '../shell/page-tree.js';
import { fileOf } from '../shell/route.js';
import { siblingIndex } from './reader.js';
import { likeness, overlap, sameText, TEXT_LIMIT } from './text.js';

const ANCHORS = /** @type {const} */ (['dataAnnotate', 'dataTestId', 'id']);
/** Least `placeScore` of an element whose content is the same, and of one whose content changed. */
const SAME_CONTENT_SCORE = 0.15;
const CHANGED_CONTENT_SCORE = 0.5;
const CLEAR_LEAD = 0.05;
const SIMILAR_TEXT = 0.6;
const RELATED_TEXT = 0.3;

/**
 * @param {Fingerprint} fingerprint
 * @param {Reader} reader
 * @param {(root: Root) => void} [onEnter] Told of each shadow root and frame that was searched.
 * @param {Document} [page]
 * @returns {Element | null}
 */
export function locate(fingerprint, reader, onEnter, page = document) {
  /** @type {Root | null} */
  let root = page;
  const suited = reader.suitedTo(fingerprint);
  for (const holder of fingerprint.within ?? []) {
    const owner = locateIn(root, holder, suited);
    root = owner && innerRoot(owner);
    if (!root) return null;
    onEnter?.(root);
  }
  return locateIn(root, fingerprint, suited);
}

/**
 * @param {Root} root
 * @param {Fingerprint} wanted
 * @param {Reader} reader
 * @returns {Element | null}
 */
function locateIn(root, wanted, reader) {
  const passing = (/** @type {Element[]} */ elements, /** @type {Test[]} */ ...tests) =>
    elements.filter((element) => tests.every((test) => test(wanted, element, reader)));
  const all = [...root.querySelectorAll(CSS.escape(wanted.tagName))];
  if (wanted.tagName === 'body' && wanted.mark) return all[0] ?? null;
  const candidates = passing(all, hasNoOtherAnchor, wasNotBesideIt);

  // An id such as `row-3` names a place in a list, not what is in it.
  const named = passing(candidates, sharesAnchor);
  const isNumbered = ANCHORS.some((key) => /\d$/.test(wanted[key] ?? ''));
  if (named.length === 1 && !wanted.rivals?.anchor && (!isNumbered || inSameItem(wanted, named[0], reader))) {
    return named[0];
  }

  const unchanged = passing(candidates, looksAlike, isNoTwin);
  if (unchanged.length) return clearBest(unchanged, wanted, reader, SAME_CONTENT_SCORE);
  const reworded = followStamp(all, wanted, reader);
  if (reworded && wasNotBesideIt(wanted, reworded, reader)) return reworded;
  const rewritten = passing(candidates, inSameItem, tookItsPlace);
  if (rewritten.length) return clearBest(rewritten, wanted, reader, CHANGED_CONTENT_SCORE);

  // A fix can turn a `div` into a `button`, or an `h3` into an `h2`.
  const retagged = passing([...root.querySelectorAll('*')], isRetagged, inSameItem, tookItsPlace);
  return retagged.length === 1 ? retagged[0] : null;
}

/** @type {Test} */
export const sharesAnchor = (wanted, element, reader) =>
  ANCHORS.some((key) => wanted[key] && wanted[key] === reader.anchors(element)[key]);

/** @type {Test} */
const hasNoOtherAnchor = (wanted, element, reader) =>
  sharesAnchor(wanted, element, reader) || !ANCHORS.some((key) => wanted[key] && reader.anchors(element)[key]);

/** @type {Test} */
const wasNotBesideIt = ({ rivals }, element, reader) => !rivals?.faces?.includes(reader.face(element));

/** @type {Test} */
export const looksAlike = (wanted, element, reader) => {
  const { textContent, ariaLabel, attributes } = reader.content(element);
  // web-remarq's widget records no attributes, and only the first 50 units of text.
  const isCut = !wanted.attributes && wanted.textContent?.length === 50;
  const sameWords = isCut
    ? textContent?.startsWith(wanted.textContent?.slice(0, 40) ?? '')
    : sameText(wanted.textContent ?? '', textContent ?? '');
  if (!sameWords || (wanted.ariaLabel ?? null) !== ariaLabel) return false;
  const named = Object.entries(wanted.attributes ?? {});
  if (textContent || ariaLabel || named.length) return named.every(([name, value]) => attributes[name] === value);
  return overlap(wanted.stableClasses, reader.classes(element)) === 1;
};

/**
 * Whether an element with the wanted content is the wanted one, and not its double in another row.
 * @type {Test}
 */
const isNoTwin = (wanted, element, reader) => {
  const { rivals, item, surroundings, tagName, textContent, attributes } = wanted;
  const speaksForItself =
    /^h\d$/.test(tagName) || attributes?.href || attributes?.src || Number(textContent?.length) > 30;
  if (!rivals?.content) return Boolean(speaksForItself) || inSameItem(wanted, element, reader);
  if (item) return inSameItem(wanted, element, reader);
  const sameSpot = wanted.siblingIndex === siblingIndex(element);
  return sameSpot && sameText(surroundings?.around ?? '', reader.surroundings(element).around);
};

/**
 * Whether the element is in the row or card that the wanted one was in: one that kept its first mark, or most of them.
 * @type {Test}
 */
const inSameItem = ({ item }, element, reader) => {
  if (!item) return true;
  /** @type {Element | null} */
  let holder = element;
  for (let level = 0; holder && level <= (item.up && item.up + 2); level++, holder = holder.parentElement) {
    const pieces = reader.pieces(holder);
    if (pieces.length > item.size * 1.5 + 1) break;
    const kept = item.marks.filter((mark) => pieces.includes(mark));
    if (kept[0] === item.marks[0] || kept.length > item.marks.length / 2) return true;
  }
  return false;
};

/**
 * Whether the element stands where the wanted one stood, and is not a neighbour that slid into its gap.
 * @type {Test}
 */
const tookItsPlace = (wanted, element, reader) => {
  const then = wanted.surroundings;
  const text = reader.content(element).textContent ?? '';
  const wasNeighbour = (/** @type {string} */ words) => sameText(text, words) && text !== wanted.textContent;
  if (!then || (text && [then.before, then.after].some(wasNeighbour))) return false;
  const now = reader.surroundings(element);
  const keptSides = Number(sameText(now.before, then.before)) + Number(sameText(now.after, then.after));
  const sameSpot = wanted.siblingIndex === siblingIndex(element) && wanted.domPath === reader.path(element);
  // Among its kin, only the neighbours on both sides tell one from the next.
  const mayBeKin = wanted.rivals?.kin && !(wanted.item && !wanted.item.up);
  const mayBeTwin = wanted.rivals?.content && !wanted.item;

  if (keptSides === 2) return !mayBeTwin || sameText(now.around, then.around);
  if (keptSides && then.around.length < TEXT_LIMIT - 1 && sameText(now.around, then.around)) return true;
  if (mayBeKin || mayBeTwin) return false;
  const isReworded = likeness(wanted.textContent ?? '', text) >= SIMILAR_TEXT;
  return wanted.item ? sameSpot || isReworded : isReworded && (keptSides > 0 || sameSpot);
};

/**
 * @param {Element} element
 * @returns {[location: string | null, id: string | null]}
 */
export const stampOf = (element) => [element.getAttribute('data-remarq-source'), element.getAttribute('data-ds')];

/**
 * The element that the wanted one's tag draws now, whatever became of the words in and around it.
 * @param {Element[]} all Those with its tag name.
 * @param {Fingerprint} wanted
 * @param {Reader} reader
 */
function followStamp(all, wanted, reader) {
  const { lineup, dataDs, item, rivals, surroundings } = wanted;
  if (!dataDs || !wanted.sourceLocation) return null;
  const peers = all.filter((element) => reader.path(element) === wanted.domPath);
  const wasAlone = !item && !rivals?.kin && !rivals?.content;
  const ids = lineup?.ids ?? (wasAlone ? [dataDs] : null);
  const element = ids ? inSameTurn(peers, ids, dataDs) : onlyStamped(peers, wanted.sourceLocation);
  if (!element) return null;
  // With no record of its peers, only the text that follows shows that none has slid into its line.
  const isPinned = surroundings && !rivals?.content && sameText(surroundings.after, reader.surroundings(element).after);
  if (!ids && !isPinned) return null;
  return isItsTagRewritten(wanted, element, reader) && inRewordedItem(wanted, element, reader) ? element : null;
}

/**
 * An edit hands a line to another tag. So no peer may have come, gone or moved, and no loop may draw the wanted one.
 * @param {Element[]} peers
 * @param {(string | null)[]} then Their ids at the pick.
 * @param {string} wantedId
 */
function inSameTurn(peers, then, wantedId) {
  const now = peers.map((peer) => stampOf(peer)[1]);
  const isInOrder = now.length === then.length && now.every((id, index) => id === then[index] || !then.includes(id));
  const turn = then.indexOf(wantedId);
  return isInOrder && turn === then.lastIndexOf(wantedId) ? peers[turn] : null;
}

/**
 * @param {Element[]} peers
 * @param {string} location
 */
function onlyStamped(peers, location) {
  const stamped = peers.filter((peer) => stampOf(peer)[0] === location);
  return stamped.length === 1 ? stamped[0] : null;
}

/** @type {Test} */
const isItsTagRewritten = (wanted, element, reader) => {
  const { sourceLocation, dataDs, lineup, textContent } = wanted;
  const [location, id] = stampOf(element);
  // The tag is as it was, so the words come from elsewhere, and may be another record's.
  if (id === dataDs) return likeness(textContent ?? '', reader.content(element).textContent ?? '') >= RELATED_TEXT;
  if (location === sourceLocation) return true;
  const sameSpot = fileOf(location) === fileOf(sourceLocation) && wanted.siblingIndex === siblingIndex(element);
  if (!lineup || !sameSpot) return false;
  if (/\.html:/.test(location ?? '')) return true;
  // A component may draw another branch in the same place. Only an edit just above explains why the tag moved.
  const previous = element.previousElementSibling && stampOf(element.previousElementSibling);
  return Boolean(previous && previous[0] === lineup.previous?.[0] && previous[1] !== lineup.previous[1]);
};

/**
 * A heading and its paragraph may be all that tells their section from the next. A card that lost more is another.
 * @type {Test}
 */
const inRewordedItem = (wanted, element, reader) => {
  const { item, tagName } = wanted;
  if (!item || inSameItem(wanted, element, reader)) return true;
  if (!/^(?:h\d|p)$/.test(tagName)) return false;
  const pieces = reader.pieces(lineage(element)[item.up] ?? element);
  return !item.up || item.marks.filter((mark) => !pieces.includes(mark)).length === 1;
};

/** @type {Test} */
const isRetagged = ({ textContent, domPath }, element, reader) =>
  Boolean(textContent) &&
  reader.content(element).textContent === textContent &&
  reader.path(element).split(' > ').length === domPath.split(' > ').length;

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
  return best.score >= leastScore && best.score - (second?.score ?? 0) >= CLEAR_LEAD ? best.element : null;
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
