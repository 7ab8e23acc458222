/** @import { Picture } from '../wire/types.js' */
import { fill, h, stylesheet } from '../ui/dom.js';
import { deviceOf } from './picture-notes.js';
import { difference } from './pixels.js';

const TALLEST_PX = 240;
/** Pictures that are this much wider than tall go one above the other. */
const WIDE = 2.8;
/** The least that is shown of a large picture, and the room around what differs. */
const DETAIL = { width: 240, height: 110, margin: 32 };
const LEAST_GAIN = 1.5;

export const beforeAfterStyles = stylesheet(`
.before-after { display: grid; gap: 6px; grid-template-columns: minmax(0, 1fr); }
.stage { display: grid; position: relative; justify-self: center; width: min(100%, var(--width)); min-height: 24px;
  border-radius: 7px; direction: ltr; }
.stage > * { grid-area: 1 / 1; position: relative; width: 100%; min-width: 0; }
.stage canvas { display: block; width: 100%; aspect-ratio: var(--ratio); border-radius: 7px; }
.stage .side canvas { background: var(--sunken); box-shadow: 0 0 0 1px var(--line); }
.stage:not(.both) .later { clip-path: inset(-1px -1px -1px var(--split)); }
.stage .marks { opacity: .7; }
.stage .divider { left: var(--split); width: 2px; margin-left: -1px; background: var(--accent); }
.divider::after { content: ""; position: absolute; top: calc(50% - 7px); left: -6px; width: 10px; height: 10px;
  border: 2px solid #fff; border-radius: 50%; background: var(--accent); box-shadow: 0 1px 3px #0006; }
.stage input { height: 100%; opacity: 0; cursor: ew-resize; touch-action: pan-y; }
.stage:has(:focus-visible) { outline: 2px solid var(--accent-text); outline-offset: 2px; }
.stage.both { grid-auto-flow: column; grid-auto-columns: 1fr; gap: 6px; width: min(100%, 2 * var(--width)); }
.stage.both.wide { grid-auto-flow: row; width: min(100%, var(--width)); }
.stage.both > * { grid-area: auto; }
.both > .side::before { content: attr(data-name); display: block; color: var(--muted); font-size: 10px;
  line-height: 15px; }
.ways { display: flex; gap: 2px; }
.ways .button { height: 24px; }
.ways .button[aria-pressed=true] { background: var(--surface); color: var(--text); box-shadow: 0 0 0 1px var(--line); }
@media (pointer: coarse) { .ways .button { height: 36px; } }
`);

/** @typedef {'Both' | 'Before' | 'After' | 'Differences'} Way */
/** @typedef {ImageBitmap | OffscreenCanvas} Source */

/** Two pictures: side by side, or in one frame with a slider between them. */
export class BeforeAfter {
  element = h('div', { class: 'before-after' });
  #stage = h('div', { class: 'stage' });
  #marks = h('canvas', { class: 'marks', role: 'img', 'aria-label': 'Where the pictures differ' });
  #divider = h('div', { class: 'divider' });
  #slider = h('input', { type: 'range', 'aria-label': 'Before and after' });
  #note = h('p', { class: 'note', hidden: true });
  /** @type {Map<HTMLCanvasElement, Source>} */
  #sources = new Map();
  #whole = new DOMRect();
  /** @type {DOMRect | null} The part that differs, where the whole would be too small to show it. */
  #detail = null;
  #isSame = false;
  #isBoth = true;
  #buttons;

  /**
   * @param {Picture} before
   * @param {Promise<Blob[]>} contents Its own, and that of the picture from after.
   */
  constructor(before, contents) {
    // A capture of the tab is a video's frame, whose noise would be marked too.
    const isDrawn = Boolean(deviceOf(before));
    /** @type {Way[]} */
    const ways = isDrawn ? ['Both', 'Before', 'After', 'Differences'] : ['Both', 'Before', 'After'];
    this.#buttons = ways.map((way) =>
      h('button', { type: 'button', class: 'button quiet', onclick: () => this.#show(way) }, way),
    );
    this.#slider.addEventListener('input', () => this.#show(null, this.#slider.valueAsNumber));
    this.#show('Both');
    fill(this.element, h('div', { class: 'ways' }, ...this.#buttons), this.#stage, this.#note);
    new ResizeObserver(() => this.#paint()).observe(this.#stage);
    contents
      .then((blobs) => Promise.all(blobs.map((blob) => createImageBitmap(blob))))
      .then(([one, other]) => this.#take(one, other, isDrawn))
      .catch(() => fill(this.element, h('span', { class: 'note' }, 'Image unavailable')));
  }

  /**
   * @param {ImageBitmap} before
   * @param {ImageBitmap} after
   * @param {boolean} isDrawn
   */
  #take(before, after, isDrawn) {
    const { isSame, marks, bounds } = difference(before, after);
    const marked = new OffscreenCanvas(marks.width, marks.height);
    marked.getContext('2d')?.putImageData(marks, 0, 0);
    this.#isSame = isSame;
    this.#whole = new DOMRect(0, 0, marks.width, marks.height);
    // What only one of them has is a difference too.
    const isOneSize = before.width === after.width && before.height === after.height;
    this.#detail = isDrawn && isOneSize && bounds ? detailOf(bounds, this.#whole) : null;

    const sides = Object.entries({ Before: before, After: after }).map(([name, bitmap]) => {
      const canvas = h('canvas', { role: 'img', 'aria-label': `${name} the fix` });
      this.#sources.set(canvas, bitmap);
      return h('div', { class: name === 'After' ? 'side later' : 'side', 'data-name': name }, canvas);
    });
    this.#sources.set(this.#marks, marked);
    fill(this.#stage, ...sides, this.#marks, this.#divider, this.#slider);
    this.#frame();
  }

  /**
   * @param {Way | null} way Null while the slider is dragged.
   * @param {number} [split] How much of the frame shows the picture from before, in percent.
   */
  #show(way, split = way === 'Before' ? 100 : 0) {
    this.#isBoth = way === 'Both';
    this.#slider.valueAsNumber = split;
    this.#stage.style.setProperty('--split', `${split}%`);
    this.#stage.classList.toggle('both', this.#isBoth);
    this.#marks.hidden = way !== 'Differences';
    for (const part of [this.#divider, this.#slider]) part.hidden = this.#isBoth || way === 'Differences';
    for (const button of this.#buttons) button.ariaPressed = String(button.textContent === way);
    if (way && this.#sources.size) this.#frame();
  }

  get #part() {
    return (this.#isBoth && this.#detail) || this.#whole;
  }

  #frame() {
    const { width, height } = this.#part;
    this.#stage.style.setProperty('--width', `${Math.min(width, (TALLEST_PX * width) / height)}px`);
    this.#stage.style.setProperty('--ratio', `${width} / ${height}`);
    this.#stage.classList.toggle('wide', width > WIDE * height);
    this.#note.hidden = !this.#isSame && this.#part === this.#whole;
    this.#note.textContent = this.#isSame ? 'The pictures are the same.' : 'Only the part that differs.';
    this.#paint();
  }

  /** At the size shown. A browser that shrinks a canvas skips pixels, and with them thin lines. */
  #paint() {
    const part = this.#part;
    for (const [canvas, source] of this.#sources) {
      const width = Math.round(canvas.clientWidth * devicePixelRatio) || part.width;
      const scale = width / part.width;
      const context = Object.assign(canvas, { width, height: Math.round(part.height * scale) }).getContext('2d');
      if (!context) continue;
      context.imageSmoothingQuality = 'high';
      context.drawImage(source, -part.x * scale, -part.y * scale, source.width * scale, source.height * scale);
    }
  }
}

/**
 * @param {DOMRect} bounds Of what differs.
 * @param {DOMRect} whole
 * @returns {DOMRect | null} Null when it would show little larger than the whole.
 */
function detailOf(bounds, whole) {
  const [width, height] = /** @type {const} */ (['width', 'height']).map((side) =>
    Math.min(
      whole[side],
      Math.round(Math.max(bounds[side] + 2 * DETAIL.margin * devicePixelRatio, DETAIL[side] * devicePixelRatio)),
    ),
  );
  if (width > whole.width / LEAST_GAIN) return null;
  const start = (/** @type {number} */ middle, /** @type {number} */ length, /** @type {number} */ room) =>
    Math.round(Math.max(0, Math.min(middle - length / 2, room - length)));
  const x = start(bounds.x + bounds.width / 2, width, whole.width);
  return new DOMRect(x, start(bounds.y + bounds.height / 2, height, whole.height), width, height);
}
