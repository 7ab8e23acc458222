// Pictures are drawn on canvases: an `img` could not send the token, and a page's CSP may forbid `blob:`.

/** @import { Link, Picture } from '../wire/types.js' */
import { h, stylesheet } from '../ui/dom.js';
import { BeforeAfter } from './before-after.js';
import { isMarked } from './marks.js';

export const LARGEST_SIDE = 2400;
const NAMES = { reference: 'Reference image', before: 'Before the fix', after: 'After the fix' };

export const pictureStyles = stylesheet(`
.pictures { display: flex; flex-wrap: wrap; gap: 8px; }
.pictures:empty { display: none; }
.picture { display: block; max-width: 100%; max-height: 64px; border-radius: 7px; box-shadow: 0 0 0 1px var(--line); }
.zoom .marked { max-height: 132px; }
.pictures:has(~ .evidence) .zoom[aria-pressed=false] .marked { max-height: 64px; }
.removable { position: relative; max-width: 100%; }
.removable .zoom { display: block; min-width: 32px; min-height: 32px; }
.removable .tool { position: absolute; top: 2px; right: 2px; width: 24px; height: 24px; border-radius: 50%;
  background: #17171ccc; color: #fff; scale: .8; }
.zoom { max-width: 100%; border-radius: 7px; cursor: zoom-in; }
.zoom[aria-pressed=true] { cursor: zoom-out; }
.zoom[aria-pressed=true] .picture { max-height: none; }
`);

/**
 * @param {Picture} image
 * @param {Promise<Blob> | Blob} content
 * @param {number} [side] The most pixels to keep either way.
 */
export function picture(image, content, side = LARGEST_SIDE) {
  const [look, name] = isMarked(image) ? ['picture marked', 'Marked picture'] : ['picture', NAMES[image.kind]];
  const canvas = h('canvas', { class: look, role: 'img', 'aria-label': name, width: 64, height: 64 });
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
    const drawn = picture(image, this.#content(image));
    const zoom = h('button', { type: 'button', class: 'zoom', title: 'Enlarge', 'aria-pressed': 'false' }, drawn);
    zoom.addEventListener('click', () => zoom.setAttribute('aria-pressed', String(zoom.ariaPressed !== 'true')));
    this.#shown.set(image.id, zoom);
    return zoom;
  }

  /**
   * @param {Picture} before
   * @param {Picture} after
   */
  together(before, after) {
    const key = `${before.id} ${after.id}`;
    const known = this.#shown.get(key);
    if (known?.querySelector('.stage')) return known;
    const { element } = new BeforeAfter(before, Promise.all([this.#content(before), this.#content(after)]));
    this.#shown.set(key, element);
    return element;
  }

  /** @param {Picture} image */
  #content(image) {
    return image.blob ?? this.#link.image(this.#annotationId, image.id);
  }
}

/**
 * @param {ImageBitmap} bitmap
 * @param {HTMLCanvasElement} canvas
 * @param {number} side
 */
export function draw(bitmap, canvas, side) {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  const context = canvas.getContext('2d');
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas;
}
