// Pictures are drawn on canvases: an `img` could not send the token, and a page's CSP may forbid `blob:`.

/** @import { Link, Picture } from '../wire/types.js' */
import { h, stylesheet } from '../ui/dom.js';
import { newId } from '../wire/ids.js';

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp'];
/** The server takes eight, and two places are kept for before and after. */
const MOST_REFERENCES = 6;
const MOST_BYTES = 4 * 1024 * 1024;
const LARGEST_SIDE = 2400;
const NAMES = { reference: 'Reference image', before: 'Before the fix', after: 'After the fix' };

export const pictureStyles = stylesheet(`
.pictures { display: flex; flex-wrap: wrap; gap: 8px; }
.pictures:empty { display: none; }
.picture { display: block; max-width: 100%; max-height: 64px; border-radius: 7px; box-shadow: 0 0 0 1px var(--line); }
.zoom { max-width: 100%; border-radius: 7px; cursor: zoom-in; }
.zoom[aria-pressed=true] { cursor: zoom-out; }
.zoom[aria-pressed=true] .picture { max-height: none; }
`);

/**
 * @param {Picture} image
 * @param {Promise<Blob> | Blob} content
 * @param {number} [side] The most pixels to keep either way.
 */
export function picture({ kind }, content, side = LARGEST_SIDE) {
  const canvas = h('canvas', { class: 'picture', role: 'img', 'aria-label': NAMES[kind], width: 64, height: 64 });
  Promise.resolve(content)
    .then((blob) => createImageBitmap(blob))
    .then((bitmap) => draw(bitmap, canvas, side))
    .catch(() => canvas.replaceWith(h('span', { class: 'note' }, 'Image unavailable')));
  return canvas;
}

/** One annotation's pictures, each fetched once, as buttons that enlarge them. */
export class Gallery {
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #link;
  #annotationId;

  /**
   * @param {Link} link
   * @param {string} annotationId
   */
  constructor(link, annotationId) {
    this.#link = link;
    this.#annotationId = annotationId;
  }

  /** @param {Picture} image */
  get(image) {
    const known = this.#shown.get(image.id);
    if (known?.querySelector('canvas')) return known;
    const drawn = picture(image, image.blob ?? this.#link.image(this.#annotationId, image.id));
    const zoom = h('button', { type: 'button', class: 'zoom', title: 'Enlarge', 'aria-pressed': 'false' }, drawn);
    zoom.addEventListener('click', () => zoom.setAttribute('aria-pressed', String(zoom.ariaPressed !== 'true')));
    this.#shown.set(image.id, zoom);
    return zoom;
  }
}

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
      : await encode(draw(bitmap, h('canvas'), LARGEST_SIDE));
  if (blob.size > MOST_BYTES) throw new Error(`${file.name} is over 4 MiB, even when made smaller.`);
  return { id: newId('img'), kind: 'reference', blob };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export const encode = (canvas) =>
  new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The image is empty.'))), 'image/webp', 0.9);
  });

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

/**
 * @param {ImageBitmap} bitmap
 * @param {HTMLCanvasElement} canvas
 * @param {number} side
 */
function draw(bitmap, canvas, side) {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas;
}
