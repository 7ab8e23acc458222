/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Picture } from '../../common/wire/types.js' */
/** @import { Subject } from '../drawing/scene.js' */
import { MARKED, markOf } from '../../common/review/marks.js';
import { loadDrawing, pictureOf } from '../evidence/pictures.js';
import { ownScroll } from '../track/marked-box.js';
import { boundsOf } from './geometry.js';
import { paintMarks } from './paint.js';

/** An arrow often ends in empty space, which only its neighbours explain. */
const AROUND_STROKES = { x: 140, y: 90 };

/**
 * The picture of a comment with its marks on it. Rejects with a sentence for the person.
 * @param {Fingerprint} fingerprint
 * @param {Subject} subject As for its picture from before.
 * @returns {Promise<Picture>}
 */
export async function drawMarked(fingerprint, subject) {
  const { strokes = [] } = fingerprint;
  const [element] = subject.elements;
  const scroll = ownScroll(element);
  const mark = markOf(fingerprint);
  const corners = mark
    ? [
        [mark.x, mark.y],
        [mark.x + mark.width, mark.y + mark.height],
      ]
    : [];
  const points = [...corners, ...strokes.flatMap((stroke) => stroke.points)];
  const drawing = boundsOf(points.map(([x, y]) => ({ x: x - scroll.x, y: y - scroll.y })));
  const surround = subject.surround ?? (strokes.length ? AROUND_STROKES : undefined);

  const { draw } = await loadDrawing();
  const { canvas, gaps, region, corner } = await draw({ ...subject, drawing, surround });
  const context = canvas.getContext('2d');
  if (context) {
    context.scale(canvas.width / region.width, canvas.height / region.height);
    context.translate(corner.x - scroll.x - region.x, corner.y - scroll.y - region.y);
    paintMarks(context, mark, strokes);
  }
  // It is not compared, so what lies outside it is not missing.
  return pictureOf(
    'reference',
    MARKED,
    canvas,
    gaps.filter((gap) => gap !== 'cut'),
  );
}
