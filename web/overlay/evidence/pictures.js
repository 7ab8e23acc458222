// Pictures that nobody is asked for.

/** @import { Gap } from '../../common/review/picture-notes.js' */
/** @import { Client } from '../../common/wire/client.js' */
/** @import { Picture } from '../../common/wire/types.js' */
/** @import { Subject } from '../drawing/scene.js' */
/** @import { Options } from '../shell/options.js' */
import { compress, encode } from '../../common/review/image-files.js';
import { drawnId } from '../../common/review/picture-notes.js';
import { StoredValue } from '../../common/wire/storage.js';
import { digestOf } from '../fingerprint/digest.js';

/** A larger picture, which is one of a photograph, is stored with loss. */
const LOSSLESS_BYTES = 1024 * 1024;

/** @type {StoredValue<boolean>} */
export const chosenPictures = new StoredValue('localStorage', 'pictures');

export const loadDrawing = () => import('../drawing/draw.js');

/**
 * A team's pictures leave the machine, so there they are off until someone switches them on.
 * @param {Client} client
 * @param {Pick<Options, 'pictures'>} options
 */
export function wantsPictures({ link, serving }, { pictures }) {
  if (pictures === false) return false;
  const isPrivate = Boolean(serving.projectId) && !serving.isShared && !link.isDirect;
  return chosenPictures.read() ?? pictures ?? isPrivate;
}

/**
 * The same picture gets the same id, so sending it again changes nothing. Rejects with a sentence for the person.
 * @param {'before' | 'after'} kind
 * @param {Subject} subject
 * @param {() => void} [onRead] Called once the page may change without changing the picture.
 * @returns {Promise<Picture & {blob: Blob}>}
 */
export async function drawPicture(kind, subject, onRead) {
  const { draw } = await loadDrawing();
  const { canvas, gaps } = await draw(subject, onRead);
  return pictureOf(kind, kind, canvas, gaps);
}

/**
 * @param {Picture['kind']} kind
 * @param {string} name How its id begins.
 * @param {HTMLCanvasElement} canvas
 * @param {Gap[]} gaps
 */
export async function pictureOf(kind, name, canvas, gaps) {
  const lossless = await encode(canvas, 'image/png');
  const blob = lossless.size <= LOSSLESS_BYTES ? lossless : await compress(canvas);
  const digest = digestOf(new Uint8Array(await blob.arrayBuffer()));
  const device = digestOf(`${navigator.userAgent} ${devicePixelRatio}`);
  return { id: drawnId(`${name}-${digest}`, device, gaps), kind, blob };
}
