/** @import { Fingerprint, Point } from '../../common/wire/fingerprint.js' */
/** @import { Reader } from './reader.js' */

import { boxOf, clamp } from '../shell/boxes.js';
import { lineage, ownerOf, rootOf } from '../shell/page-tree.js';
import { appearanceOf } from './appearance.js';
import { cssModule } from './classes.js';
import { enclosureOf } from './enclosure.js';
import { looksAlike, sharesAnchor, stampOf } from './locate.js';
import { openersOf } from './opener.js';
import { outlineOf } from './outline.js';
import { pageBoxOf, pageOf } from './page.js';
import { rawClasses, siblingIndex } from './reader.js';
import { EDITION, piecesOf } from './text.js';
import { wordsOf } from './words.js';

const MOST_MARKS = 7;
const LONGEST_LINEUP = 60;
const NEIGHBOURS_EACH_WAY = 4;

/**
 * Everything that an agent needs to find the element's source, and the overlay to find the element again.
 * @param {Element} element
 * @param {Point} point Where the person clicked, in the top page's viewport.
 * @param {Reader} reader
 * @returns {Fingerprint}
 */
export function capture(element, point, reader) {
  try {
    return inFull(element, point, reader);
  } catch (error) {
    // A page can redefine anything, and the person must still be able to comment.
    console.error('remarq could read only part of that element.', error);
    const tagName = element.localName.slice(0, 64);
    const sourceLocation = element.getAttribute('data-remarq-source');
    return { tagName, domPath: '', siblingIndex: -1, stableClasses: [], sourceLocation };
  }
}

/** @type {typeof capture} */
function inFull(element, point, reader) {
  const within = [];
  for (let owner = ownerOf(rootOf(element)); owner; owner = ownerOf(rootOf(owner))) {
    within.unshift(describe(owner, reader));
  }
  const box = boxOf(element);
  return {
    ...describe(element, reader),
    ...appearanceOf(element),
    within,
    pin: { x: fraction(point.x - box.x, box.width), y: fraction(point.y - box.y, box.height) },
    pageBox: pageBoxOf(element),
    openedBy: openersOf(element, reader),
    words: wordsOf(element, point),
    page: pageOf(element),
    enclosure: enclosureOf(element),
    outline: outlineOf(element),
    edition: EDITION,
  };
}

/**
 * @param {Element} element
 * @param {Reader} reader
 * @returns {Fingerprint}
 */
function describe(element, reader) {
  const classes = rawClasses(element);
  const own = {
    tagName: element.localName.slice(0, 64),
    ...reader.anchors(element),
    ...reader.content(element),
    role: reader.attribute(element, 'role'),
    stableClasses: reader.classes(element),
    rawClasses: classes,
    cssModules: classes.flatMap((name) => cssModule(name) ?? []),
    domPath: reader.path(element),
    siblingIndex: siblingIndex(element),
    parentAnchor: reader.parentAnchor(element),
    sourceLocation: element.getAttribute('data-remarq-source'),
    componentName: element.getAttribute('data-remarq-component'),
    dataDs: element.getAttribute('data-ds'),
    surroundings: reader.surroundings(element),
  };

  const others = [...rootOf(element).querySelectorAll(CSS.escape(element.localName))].filter(
    (other) => other !== element,
  );
  const twins = others.filter((other) => looksAlike(own, other, reader));
  const samePath = others.filter((other) => reader.path(other) === own.domPath);
  const kin = samePath.some((other) => other.parentNode === element.parentNode);
  const cousins = samePath.filter((other) => other.parentNode?.children[own.siblingIndex] === other);
  const item = itemOf(element, { twins, cousins, kin }, reader);
  const holder = lineage(element)[item?.up ?? 0];
  const rivals = {
    anchor: others.some((other) => sharesAnchor(own, other, reader)),
    content: twins.length > 0,
    kin: kin || samePath.some((other) => holder.contains(other)),
    faces: own.textContent ? undefined : facesBeside(element, reader),
  };
  const lineup = own.dataDs && samePath.length < LONGEST_LINEUP ? lineupOf(element, reader) : undefined;
  return { ...own, rivals, item, lineup };
}

/**
 * In a row of icons or logos all have the same words around them, so only this shows that one slid into another's gap.
 * @param {Element} element One without words.
 * @param {Reader} reader
 */
function facesBeside(element, reader) {
  const all = [...rootOf(element).querySelectorAll(CSS.escape(element.localName))];
  const at = all.indexOf(element);
  const near = all.slice(Math.max(0, at - NEIGHBOURS_EACH_WAY), at + NEIGHBOURS_EACH_WAY + 1);
  const { before, after } = reader.surroundings(element);
  const inRow = near.filter((other) => {
    const theirs = reader.surroundings(other);
    return theirs.before === before && theirs.after === after;
  });
  const faces = new Set(inRow.map(reader.face));
  faces.delete(reader.face(element));
  return faces.size ? [...faces] : undefined;
}

/**
 * @param {Element} element
 * @param {Reader} reader
 * @returns {Fingerprint['lineup']}
 */
function lineupOf(element, reader) {
  const all = [...rootOf(element).querySelectorAll(CSS.escape(element.localName))];
  const peers = all.filter((other) => reader.path(other) === reader.path(element));
  const previous = element.previousElementSibling;
  return { ids: peers.map((peer) => stampOf(peer)[1]), previous: previous ? stampOf(previous) : undefined };
}

/**
 * The row or card that an element is part of, when the page has more like it.
 * @param {Element} element
 * @param {{twins: Element[], cousins: Element[], kin: boolean}} peers Twins have its content, cousins its place in
 *   another parent, and kin is whether its own parent has more of its kind.
 * @param {Reader} reader
 * @returns {Fingerprint['item']}
 */
function itemOf(element, { twins, cousins, kin }, reader) {
  const isItself = kin && reader.pieces(element).length > 1;
  if (!isItself && !twins.length && !cousins.length) return undefined;
  let item = element;
  let up = 0;
  for (let parent = item.parentElement; parent && !isItself; parent = item.parentElement) {
    const holds = (/** @type {Element} */ other) => parent.contains(other);
    if (twins.some(holds) || (cousins.some(holds) && piecesOf(item, element).length)) break;
    item = parent;
    up++;
  }
  if (!item.parentElement || !(up || isItself)) return undefined;

  const neighbours = [...item.parentElement.children].filter((other) => other !== item);
  const shared = new Set(neighbours.flatMap((other) => reader.pieces(other)));
  const marks = piecesOf(item, up ? element : undefined).filter((piece) => !shared.has(piece));
  return marks.length ? { up, size: reader.pieces(item).length, marks: marks.slice(0, MOST_MARKS) } : undefined;
}

/**
 * @param {number} offset
 * @param {number} size
 */
const fraction = (offset, size) => Math.round(clamp(offset / size || 0, 0, 1) * 1000) / 1000;
