// Turns what a person pastes, drops or chooses into images that the server takes.

/** @import { Picture } from '../wire/types.js' */

import { toolButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { chooseFiles } from '../ui/files.js';
import { newId } from '../wire/ids.js';
import { draw, LARGEST_SIDE } from './pictures.js';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp'];
/** The server takes eight, and two places are kept for before and after. */
export const MOST_REFERENCES = 6;
const MOST_BYTES = 4 * 1024 * 1024;

/**
 * Makes a person's file ready to attach, smaller if need be. Rejects with a sentence for them.
 * @param {File} file
 * @param {Picture[]} attached
 * @returns {Promise<Picture>}
 */
export async function referenceFrom(file, attached) {
  if (attached.filter(({ kind }) => kind === 'reference').length >= MOST_REFERENCES) {
    throw new Error(`One comment takes up to ${MOST_REFERENCES} images.`);
  }
  const bitmap = IMAGE_TYPES.includes(file.type) && (await createImageBitmap(file).catch(() => null));
  if (!bitmap) throw new Error(`${file.name} is not a PNG, JPEG or WebP image.`);
  // A file is only a pointer to the disk, and may be gone by the time that it is sent.
  const blob =
    file.size <= MOST_BYTES
      ? new Blob([await file.arrayBuffer()], { type: file.type })
      : await compress(draw(bitmap, h('canvas'), LARGEST_SIDE));
  if (blob.size > MOST_BYTES) throw new Error(`${file.name} is over 4 MiB, even when made smaller.`);
  return { id: newId('img'), kind: 'reference', blob };
}

/** @param {HTMLCanvasElement} canvas */
export async function compress(canvas) {
  const blob = await encode(canvas, 'image/webp');
  if (blob.type === 'image/webp') return blob;
  // WebKit has answered with a PNG, which for a photograph can be more than the server takes. JPEG makes clear black.
  const opaque = h('canvas', { width: canvas.width, height: canvas.height });
  const context = opaque.getContext('2d');
  if (!context || blob.size <= MOST_BYTES) return blob;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(canvas, 0, 0);
  return encode(opaque, 'image/jpeg');
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<Blob>}
 */
export const encode = (canvas, type) =>
  new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The image is empty.'))), type, 0.9);
  });

/** @param {(files: File[]) => unknown} onFiles */
export const attachButton = (onFiles) =>
  toolButton('image', 'Attach an image', () => chooseFiles(IMAGE_TYPES.join(), onFiles, true));

/**
 * Hands over the files that are pasted or dropped on an element.
 * @param {HTMLElement} element
 * @param {(files: File[]) => unknown} onFiles
 */
export function takeFiles(element, onFiles) {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    if (!data?.files.length) return;
    event.preventDefault();
    onFiles([...data.files]);
  };
  element.addEventListener('paste', (event) => {
    // Office programs put a picture of the copied text beside the text itself.
    if (!event.clipboardData?.types.includes('text/rtf')) take(event, event.clipboardData);
  });
  element.addEventListener('drop', (event) => take(event, event.dataTransfer));
  element.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}
