// The boxes around an element. A click lands on a button's label or a card's title, and the fix is to the button or
// the card.

/** @import { Holder, Survey } from '../../common/wire/fingerprint.js' */
/** @import { Change } from '../../common/wire/types.js' */
/** @import { States } from './states.js' */
import { readableValue, USUAL_STYLES } from '../fingerprint/appearance.js';
import { lineage } from '../shell/page-tree.js';
import { differences, nameOf } from './inner-changes.js';
import { placeOf } from './place.js';

const MOST_HOLDERS = 5;
const SPACING = ['padding', 'margin', 'gap', 'flex-direction', 'justify-content', 'align-items', 'max-width'];
const PAINT = ['background-color', 'background-image', 'border-radius', 'border-width', 'box-shadow', 'opacity'];
const BORDER = ['border-style', 'border-color'];
/** Scrolling by part of a pixel moves a box by less than this. */
const LEAST_MOVE = 0.75;
const WAYS = { x: ['left', 'right'], y: ['up', 'down'] };

/** @param {Element} element */
const boxesAround = (element) =>
  lineage(element)
    .slice(1, 1 + MOST_HOLDERS)
    .filter(({ localName }) => localName !== 'html');

/**
 * @param {Element} element
 * @param {States} states Its own.
 * @returns {Holder[]}
 */
export function holdersOf(element, states) {
  return boxesAround(element).map((box) => {
    const computed = getComputedStyle(box);
    const names = [...SPACING, ...PAINT, ...(computed.borderWidth === '0px' ? [] : BORDER)];
    const values = names.map((name) => [name, readableValue(name, computed.getPropertyValue(name))]);
    const unusual = values.filter(([name, value]) => value !== USUAL_STYLES[name]);
    const hovered = Object.entries(states.looksOf(box)).filter(([name]) => /^:hover (?!--)/.test(name));
    const looks = Object.fromEntries([...unusual, ...hovered]);
    return { tag: box.localName, place: placeOf(box).place, looks, isStirred: states.stirs(box) || undefined };
  });
}

/**
 * @param {Survey} before
 * @param {Survey} after
 * @param {Element} element
 * @returns {{outer: Change[], moves: Change[]}} How the boxes around it differ, and how far it has moved.
 */
export function outerChanges(before, after, element) {
  const recorded = Array.isArray(before.holders) ? before.holders : [];
  const boxes = boxesAround(element);
  // They are told apart by their order, which holds only while the same ones are there.
  const areSame = recorded.every((then, index) => then?.place && then.tag === boxes[index]?.localName);
  const pairs = (areSame ? recorded : []).flatMap((then, index) => {
    const now = after.holders?.[index];
    return now ? { name: nameOf(boxes[index]), then, now } : [];
  });
  const outer = pairs
    .filter(({ then, now }) => then.isStirred === now.isStirred)
    .flatMap(({ name, then, now }) =>
      differences({ ...USUAL_STYLES, ...then.looks }, { ...USUAL_STYLES, ...now.looks }).map((change) => ({
        ...change,
        property: `outer ${name} ${change.property}`,
      })),
    );

  const moves = /** @type {const} */ (['x', 'y']).flatMap((axis) => {
    const [from, to] = [before.place[axis], after.place[axis]];
    if (Math.abs(to - from) <= LEAST_MOVE) return [];
    const goesAlong = (/** @type {(typeof pairs)[0]} */ { then, now }) =>
      Math.abs(now.place[axis] - then.place[axis] - (to - from)) <= LEAST_MOVE;
    // Then the cause lies further out, and is often another fix.
    const carrier = outer.length ? undefined : pairs.findLast(goesAlong);
    const way = `${Math.abs(Math.round(to) - Math.round(from))} ${WAYS[axis][Number(to > from)]}`;
    const remark = carrier ? `${way}, with the outer ${carrier.name}` : way;
    return { property: axis, before: `${Math.round(from)}px`, after: `${Math.round(to)}px (${remark})` };
  });
  return { outer, moves };
}
