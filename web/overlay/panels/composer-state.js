// What a composer holds, in the form that outlives a reload.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Picked } from '../pick/picker.js' */
/** @import { Options } from '../shell/options.js' */
import { newAnnotationId, newOperationId } from '../../common/wire/ids.js';
import { capture } from '../fingerprint/capture.js';
import { Reader } from '../fingerprint/reader.js';
import { quoteIn } from '../pick/selection.js';
import { currentRoute } from '../shell/route.js';
import { originOf } from '../track/marked-box.js';

/**
 * The ids are chosen at the pick, so a comment that is sent again after a reload is still one annotation.
 * @typedef {object} ComposerState
 * @property {'composer'} kind
 * @property {string} id
 * @property {string} operationId
 * @property {Fingerprint} fingerprint
 * @property {string} route
 * @property {string} viewport
 * @property {string} text
 */

/**
 * @param {Picked} picked
 * @param {Options} options
 * @returns {ComposerState}
 */
export function composerState({ element, point, mark }, options) {
  return {
    kind: 'composer',
    id: newAnnotationId(),
    operationId: newOperationId(),
    fingerprint: {
      ...capture(element, point, new Reader(options)),
      ...(mark ? { mark } : { selection: quoteIn(element) }),
    },
    route: currentRoute(),
    viewport: `${innerWidth}x${innerHeight}`,
    text: '',
  };
}

/**
 * The same comment on another element. What the person made goes along, and all that was read stays behind.
 * @param {ComposerState} state
 * @param {Element | null} left
 * @param {Picked} picked
 * @param {Options} options
 * @returns {ComposerState}
 */
export function movedState({ id, text, fingerprint: old }, left, picked, options) {
  const moved = { ...composerState(picked, options), id, text };
  const { fingerprint } = moved;
  fingerprint.withoutPictures = old.withoutPictures;
  if (left && picked.element.contains(left)) fingerprint.selection = old.selection;
  if (left && old.strokes) {
    const [from, to] = [originOf(left), originOf(picked.element)];
    const [across, down] = [Math.round(from.x - to.x), Math.round(from.y - to.y)];
    fingerprint.strokes = old.strokes.map((stroke) => ({
      ...stroke,
      points: stroke.points.map(([x, y]) => [x + across, y + down]),
    }));
  }
  return moved;
}
