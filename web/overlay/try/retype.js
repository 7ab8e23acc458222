/** @import { Layer } from '../shell/layer.js' */
/** @import { Run } from './text-run.js' */
import { isComposing } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { boxOf, toPageBox } from '../shell/boxes.js';
import { scaleOf } from '../track/scale.js';
import { linesOf, TEXT_LIMIT } from './text-run.js';

const LETTERING = [
  'fontFamily',
  'fontSize',
  'fontStyle',
  'fontWeight',
  'fontStretch',
  'fontVariant',
  'letterSpacing',
  'wordSpacing',
  'textTransform',
  'direction',
];

/**
 * A caret in the page's own text. It is a see-through field laid over the words, since making the element editable
 * would hand every key to the page, and replace nodes that a framework holds.
 */
export class Retyper {
  input = h('textarea', {
    class: 'retype',
    'aria-label': 'Text on the page',
    tabindex: -1,
    maxlength: TEXT_LIMIT,
    spellcheck: 'false',
  });
  #run;

  /**
   * @param {Layer} layer
   * @param {Run} run
   * @param {{onInput: (text: string) => void, onDone: () => void}} listener
   */
  constructor(layer, run, { onInput, onDone }) {
    this.#run = run;
    this.input.addEventListener('input', () => onInput(this.input.value));
    this.input.addEventListener('keydown', (event) => {
      if (!['Enter', 'Tab'].includes(event.key) || isComposing(event)) return;
      event.preventDefault();
      onDone();
    });
    layer.element.append(this.input);
  }

  place() {
    const { holder } = this.#run;
    const { x, y } = scaleOf(holder);
    const pixel = toPageBox(new DOMRect(0, 0, x || 1, y || 1), holder.ownerDocument);
    // The field is laid out in the text's own pixels, and then scaled as the text is.
    const unscaled = (/** @type {DOMRect} */ box) =>
      new DOMRect(box.x / pixel.width, box.y / pixel.height, box.width / pixel.width, box.height / pixel.height);
    const lines = linesOf(this.#run).map(unscaled);
    const [first = unscaled(boxOf(holder))] = lines;
    const computed = getComputedStyle(holder);
    const left = Math.min(first.left, ...lines.map((line) => line.left));
    const right = Math.max(first.right, ...lines.map((line) => line.right));
    const lineHeight = Number.parseFloat(computed.lineHeight) || first.height;
    const top = first.top - (lineHeight - first.height) / 2;
    const drop = (lines.at(-1) ?? first).top - first.top;
    const wraps = drop > lineHeight / 2;
    const isFlush = wraps && /^(?:start|left)$/.test(computed.textAlign);
    for (const name of LETTERING) Reflect.set(this.input.style, name, Reflect.get(computed, name));
    Object.assign(this.input.style, {
      translate: `${left * pixel.width}px ${top * pixel.height}px`,
      scale: `${pixel.width} ${pixel.height}`,
      transformOrigin: '0 0',
      // Room for the caret, and for a space that the page does not show yet.
      width: `${right - left + (!wraps && this.input.value.endsWith(' ') ? first.height / 2 : 1.5)}px`,
      height: `${drop + lineHeight}px`,
      lineHeight: `${lineHeight}px`,
      whiteSpace: wraps ? 'pre-wrap' : 'pre',
      textAlign: wraps ? computed.textAlign : 'start',
      textIndent: `${isFlush ? first.left - left : 0}px`,
      caretColor: computed.color,
    });
    this.input.scrollTo(0, 0);
  }
}
