// How a second element stands to the first. The core measures alike for agents.

/** @import { Fingerprint, Point } from '../wire/fingerprint.js' */
import { h } from '../ui/dom.js';

/** @typedef {Point & {width: number, height: number}} Box */

/**
 * @typedef {object} Measure A length along one axis, from a line of the first box to a line of the second.
 * @property {'x' | 'y'} axis
 * @property {number} from
 * @property {number} to
 * @property {number} length In whole pixels.
 * @property {string} [edges] Which lines they are. Absent for the gap.
 */

const EDGES = { x: ['left edges', 'centres', 'right edges'], y: ['top edges', 'centres', 'bottom edges'] };

/**
 * For each axis the gap, or else the lines that come nearest to lining up. Boxes that overlap have their edges measured.
 * @param {Box} first
 * @param {Box} second
 * @returns {Measure[]}
 */
export function measuresBetween(first, second) {
  const axes = /** @type {const} */ (['x', 'y']).map((axis) => {
    const [one, other] = [linesOf(first, axis), linesOf(second, axis)];
    const measure = (/** @type {number} */ from, /** @type {number} */ to) => ({
      axis,
      from,
      to,
      length: Math.round(Math.abs(to - from)),
    });
    const isAfter = other[0] - one[2] > -0.5;
    const isBefore = one[0] - other[2] > -0.5;
    const gap = isAfter ? measure(one[2], other[0]) : isBefore && measure(one[0], other[2]);
    return { gap, lines: EDGES[axis].map((edges, index) => ({ ...measure(one[index], other[index]), edges })) };
  });
  const gaps = axes.flatMap(({ gap }) => gap || []);
  if (!gaps.length) return axes.flatMap(({ lines }) => [lines[0], lines[2]]);
  const nearest = axes.flatMap(({ gap, lines }) => (gap ? [] : lines.sort((a, b) => a.length - b.length)[0]));
  return [...gaps, ...nearest];
}

/**
 * Its start, centre and end.
 * @param {Box} box
 * @param {'x' | 'y'} axis
 */
export const linesOf = (box, axis) =>
  [0, 0.5, 1].map((share) => box[axis] + share * box[axis === 'x' ? 'width' : 'height']);

/**
 * The figures of a comment on exactly two elements.
 * @param {Fingerprint} fingerprint
 * @param {string} [lead]
 */
export function betweenNote({ pageBox, also, mark }, lead = '') {
  const second = !mark && also?.length === 1 ? also[0]?.pageBox : undefined;
  const measures = pageBox && second ? measuresBetween(pageBox, second) : [];
  if (!measures.length || measures.some(({ length }) => Number.isNaN(length))) return null;
  const isDiagonal = measures.every(({ edges }) => !edges);
  const parts = measures.map(({ axis, length, edges }) => {
    if (edges) return `${edges} ${length ? `${length} px off` : 'in line'}`;
    return isDiagonal ? `${length} px ${axis === 'x' ? 'across' : 'down'}` : `${length} px apart`;
  });
  return h('p', { class: 'note' }, lead + parts.join(', '));
}
