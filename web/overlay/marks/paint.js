// Marks look the same on the page and in the picture.

/** @import { Box } from '../../common/review/between.js' */
/** @import { Mark, Stroke } from '../../common/wire/fingerprint.js' */
import { linesOf, measuresBetween } from '../../common/review/between.js';

/** Agents are told that it is pink. A white edge keeps it visible on any page. */
const [INK, EDGE] = ['#e6007e', '#ffffffe6'];
const HEAD = { length: 16, angle: 0.45 };
const SPOT_RADIUS = 11;
const TICK_PX = 4;

/** @typedef {CanvasRenderingContext2D} Context */

/**
 * @param {Context} context With its origin at the element's corner.
 * @param {Mark | null} mark
 * @param {Stroke[]} strokes
 */
export function paintMarks(context, mark, strokes) {
  const path = new Path2D();
  if (mark?.kind === 'area') path.rect(mark.x, mark.y, mark.width, mark.height);
  if (mark?.kind === 'spot') {
    path.arc(mark.x, mark.y, SPOT_RADIUS, 0, 2 * Math.PI);
    path.moveTo(mark.x + 1, mark.y);
    path.arc(mark.x, mark.y, 1, 0, 2 * Math.PI);
  }
  trace(context, path, 2.5);
  for (const stroke of strokes) trace(context, pathOf(stroke), 3.5);
}

/**
 * @param {Context} context
 * @param {Box} first
 * @param {Box} second
 */
export function paintBetween(context, first, second) {
  const measures = measuresBetween(first, second);
  const isApart = measures.some(({ edges }) => !edges);
  /** @type {[length: number, x: number, y: number][]} */
  const labels = [];
  for (const { axis, from, to, length, edges } of measures) {
    const cross = axis === 'x' ? 'y' : 'x';
    const [one, other] = [linesOf(first, cross), linesOf(second, cross)];
    const at = (/** @type {number} */ along, /** @type {number} */ across) =>
      /** @type {[number, number]} */ (axis === 'x' ? [along, across] : [across, along]);
    const path = new Path2D();
    const line = (/** @type {[number, number]} */ start, /** @type {[number, number]} */ end) => {
      path.moveTo(...start);
      path.lineTo(...end);
    };
    const [start, end] = [Math.max(one[0], other[0]), Math.min(one[2], other[2])];
    if (edges && isApart) {
      // A guide along each box's line, with the figure past the end of the second, clear of the gap's.
      line(at(from, Math.min(one[0], other[0])), at(from, Math.max(one[2], other[2])));
      line(at(to, other[0]), at(to, other[2]));
      if (length) labels.push([length, ...at((from + to) / 2, other[1] > one[1] ? other[2] + 14 : other[0] - 14)]);
    } else if (length || !edges) {
      const level = start < end ? (start + end) / 2 : one[1];
      line(at(from, level), at(to, level));
      for (const along of [from, to]) line(at(along, level - TICK_PX), at(along, level + TICK_PX));
      if (start >= end) line(at(to, level), at(to, other[1]));
      labels.push([length, ...at((from + to) / 2, level + (axis === 'x' ? -14 : 20))]);
    }
    trace(context, path, 1);
  }
  for (const label of labels) paintLabel(context, ...label);
}

/** @param {Stroke} stroke */
function pathOf({ kind, points }) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  if (kind !== 'arrow') return path;
  const [[fromX, fromY], [x, y]] = [points[0], points[points.length - 1]];
  const back = Math.atan2(fromY - y, fromX - x);
  for (const angle of [back - HEAD.angle, back + HEAD.angle]) {
    path.moveTo(x, y);
    path.lineTo(x + HEAD.length * Math.cos(angle), y + HEAD.length * Math.sin(angle));
  }
  return path;
}

/**
 * @param {Context} context
 * @param {Path2D} path
 * @param {number} width
 */
function trace(context, path, width) {
  Object.assign(context, { lineCap: 'round', lineJoin: 'round', strokeStyle: EDGE, lineWidth: width + 2 });
  context.stroke(path);
  Object.assign(context, { strokeStyle: INK, lineWidth: width });
  context.stroke(path);
}

/**
 * @param {Context} context
 * @param {number} length
 * @param {number} x
 * @param {number} y
 */
function paintLabel(context, length, x, y) {
  const font = '600 11px Inter, system-ui, sans-serif';
  Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle', fillStyle: INK });
  const width = context.measureText(String(length)).width + 10;
  context.beginPath();
  context.roundRect(x - width / 2, y - 8, width, 16, 4);
  context.fill();
  context.fillStyle = '#fff';
  context.fillText(String(length), x, y + 0.5);
}
