// Copies of the elements that draw something other than their children: images, fields and their like.

/** @import { Gap } from '../../common/review/picture-notes.js' */
/** @import { Copied } from './markup.js' */
/** @import { Styles } from './styles.js' */
import { mask } from '../fingerprint/mask.js';
import { tag } from './markup.js';
import { BUTTON_TYPES } from './privacy.js';
import { HATCHED } from './styles.js';

/**
 * @typedef {object} Leaf
 * @property {string} name
 * @property {Record<string, string>} [attributes]
 * @property {Copied[]} [children]
 * @property {Styles} [styles]
 * @property {string} [file] The address of its `src`.
 * @property {Gap} [gap]
 */

/** The same for every value, so that not even its length shows. */
const DOTS = '••••••';
const LARGEST_SIDE = 1600;

/**
 * @param {any} element
 * @returns {Leaf | null} Null for any other element.
 */
export function leafOf(element) {
  switch (element.localName) {
    case 'img':
      return image(element);
    case 'canvas':
      return pixels(element, element.width, element.height) ?? missing('canvas');
    case 'video':
      return pixels(element, element.videoWidth, element.videoHeight) ?? missing('video');
    case 'iframe':
    case 'embed':
    case 'object':
    case 'audio':
      return missing('frame');
    case 'input':
      return input(element);
    case 'textarea':
      return { name: 'textarea', attributes: hint(element), children: [{ text: element.value && DOTS }] };
    case 'select':
      return { name: 'select', children: [tag('option', {}, [{ text: element.value ? DOTS : choiceHint(element) }])] };
    case 'progress':
    case 'meter':
      return { name: element.localName, attributes: { value: String(element.value), max: String(element.max) } };
    default:
      return null;
  }
}

/**
 * @param {Gap} [gap] None for what is left out on purpose.
 * @returns {Leaf}
 */
export const missing = (gap) => ({ name: 'canvas', styles: HATCHED, gap });

/** @param {HTMLImageElement} element */
function image(element) {
  const file = element.currentSrc || element.src;
  const isLoaded = element.complete && element.naturalWidth > 0;
  if (element.complete && !isLoaded) return { name: 'img', attributes: { src: 'data:,', alt: mask(element.alt) } };
  // A vector image has no pixels of its own to keep.
  const copy = isLoaded && !/\.svg\b|^data:/.test(file) && pixels(element, element.naturalWidth, element.naturalHeight);
  return copy || { name: 'img', file };
}

/**
 * @param {CanvasImageSource & Element} source
 * @param {number} width
 * @param {number} height
 * @returns {Leaf | null} Null when the browser withholds them, or has dropped them, as it does after WebGL has drawn.
 */
function pixels(source, width, height) {
  const shown = Math.max(source.clientWidth / width, source.clientHeight / height) * devicePixelRatio;
  const isStretched = !/none|scale-down/.test(getComputedStyle(source).objectFit);
  const scale = isStretched ? Math.min(1, shown, LARGEST_SIDE / Math.max(width, height)) : 1;
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) return null;
  try {
    context.imageSmoothingQuality = 'high';
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    const isBlank =
      source.localName !== 'img' && !context.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    return isBlank ? null : { name: 'img', attributes: { src: canvas.toDataURL() } };
  } catch {
    return null;
  }
}

/**
 * @param {HTMLInputElement} element
 * @returns {Leaf}
 */
function input(element) {
  const { type, value } = element;
  if (type === 'image') return { name: 'img', file: element.src };
  if (BUTTON_TYPES.includes(type)) return { name: 'input', attributes: { type, ...(value && { value: mask(value) }) } };
  // These show their value by their very looks.
  if (['checkbox', 'radio', 'range', 'color'].includes(type)) return missing();
  if (value) return { name: 'input', attributes: { value: DOTS } };
  return { name: 'input', attributes: { type, ...hint(element) } };
}

/** @param {HTMLInputElement} field */
const hint = (field) => ({ placeholder: mask(field.placeholder) });

/** @param {HTMLSelectElement} select An option without a value only asks for a choice. */
const choiceHint = (select) => mask(select.selectedOptions[0]?.label ?? '');
