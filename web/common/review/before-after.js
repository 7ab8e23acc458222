/** @import { Picture } from '../wire/types.js' */
import { fill, h, stylesheet } from '../ui/dom.js';
import { deviceOf } from './picture-notes.js';
import { difference } from './pixels.js';

const TALLEST_PX = 240;
/** Pictures that are this much wider than tall go one above the other. */
const WIDE = 2.8;

export const beforeAfterStyles = stylesheet(`
.before-after { display: grid; gap: 6px; grid-template-columns: minmax(0, 1fr); }
.stage { display: grid; position: relative; justify-self: center; width: min(100%, var(--width)); min-height: 24px;
  border-radius: 7px; direction: ltr; }
.stage > * { grid-area: 1 / 1; position: relative; width: 100%; min-width: 0; }
.stage .side { aspect-ratio: var(--ratio); overflow: hidden; border-radius: 7px; box-shadow: 0 0 0 1px var(--line); }
.stage .side canvas { position: absolute; top: 0; left: 0; }
.stage:not(.both) .later { clip-path: inset(-1px -1px -1px var(--split)); }
.stage .marks { border-radius: 7px; opacity: .7; }
.stage .divider { left: var(--split); width: 2px; margin-left: -1px; background: var(--accent); }
.divider::after { content: ""; position: absolute; top: calc(50% - 7px); left: -6px; width: 10px; height: 10px;
  border: 2px solid #fff; border-radius: 50%; background: var(--accent); box-shadow: 0 1px 3px #0006; }
.stage input { height: 100%; opacity: 0; cursor: ew-resize; touch-action: pan-y; }
.stage:has(:focus-visible) { outline: 2px solid var(--accent-text); outline-offset: 2px; }
.stage.both { grid-auto-flow: column; grid-auto-columns: 1fr; gap: 6px; width: min(100%, 2 * var(--width)); }
.stage.both.wide { grid-auto-flow: row; width: min(100%, var(--width)); }
.stage.both > * { grid-area: auto; }
.both > .side::after { content: attr(data-name); position: absolute; top: 0; left: 0; padding: 0 5px;
  border-radius: 0 0 6px; background: #17171c; color: #fff; font-size: 10px; line-height: 15px; }
.ways { display: flex; gap: 2px; }
.ways .button { height: 24px; }
.ways .button[aria-pressed=true] { background: var(--surface); color: var(--text); box-shadow: 0 0 0 1px var(--line); }
@media (pointer: coarse) { .ways .button { height: 36px; } }
`);

/** @typedef {'Both' | 'Before' | 'After' | 'Differences'} Way */

/** Two pictures: side by side, or in one frame with a slider between them. */
export class BeforeAfter {
  element = h('div', { class: 'before-after' });
  #stage = h('div', { class: 'stage' });
  #marks = h('canvas', { class: 'marks', role: 'img', 'aria-label': 'Where the pictures differ' });
  #divider = h('div', { class: 'divider' });
  #slider = h('input', { type: 'range', 'aria-label': 'Before and after' });
  #buttons;

  /**
   * @param {Picture} before
   * @param {Promise<Blob[]>} contents Its own, and that of the picture from after.
   */
  constructor(before, contents) {
    /** @type {Way[]} A capture of the tab is a video's frame, whose noise would be marked too. */
    const ways = deviceOf(before) ? ['Both', 'Before', 'After', 'Differences'] : ['Both', 'Before', 'After'];
    this.#buttons = ways.map((way) =>
      h('button', { type: 'button', class: 'button quiet', onclick: () => this.#show(way) }, way),
    );
    this.#slider.addEventListener('input', () => this.#show(null, this.#slider.valueAsNumber));
    this.#show('Both');
    fill(this.element, h('div', { class: 'ways' }, ...this.#buttons), this.#stage);
    contents
      .then((blobs) => Promise.all(blobs.map((blob) => createImageBitmap(blob))))
      .then(([one, other]) => this.#draw(one, other))
      .catch(() => fill(this.element, h('span', { class: 'note' }, 'Image unavailable')));
  }

  /**
   * @param {ImageBitmap} before
   * @param {ImageBitmap} after
   */
  #draw(before, after) {
    const { marks } = difference(before, after);
    const { width, height } = marks;
    Object.assign(this.#marks, { width, height }).getContext('2d')?.putImageData(marks, 0, 0);
    this.#stage.style.setProperty('--width', `${Math.min(width, (TALLEST_PX * width) / height)}px`);
    this.#stage.style.setProperty('--ratio', `${width} / ${height}`);
    this.#stage.classList.toggle('wide', width > WIDE * height);
    const [earlier, later] = [side('Before', before, width), side('After', after, width)];
    later.classList.add('later');
    fill(this.#stage, earlier, later, this.#marks, this.#divider, this.#slider);
  }

  /**
   * @param {Way | null} way Null while the slider is dragged.
   * @param {number} [split] How much of the frame shows the picture from before, in percent.
   */
  #show(way, split = way === 'Before' ? 100 : 0) {
    this.#slider.valueAsNumber = split;
    this.#stage.style.setProperty('--split', `${split}%`);
    this.#stage.classList.toggle('both', way === 'Both');
    this.#marks.hidden = way !== 'Differences';
    for (const part of [this.#divider, this.#slider]) part.hidden = way === 'Both' || way === 'Differences';
    for (const button of this.#buttons) button.ariaPressed = String(button.textContent === way);
  }
}

/**
 * @param {string} name
 * @param {ImageBitmap} bitmap
 * @param {number} frameWidth Both are shown at one scale.
 */
function side(name, bitmap, frameWidth) {
  const { width, height } = bitmap;
  const canvas = h('canvas', { role: 'img', 'aria-label': `${name} the fix`, width, height });
  canvas.style.width = `${(100 * width) / frameWidth}%`;
  const context = canvas.getContext('2d');
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  const element = h('div', { class: 'side', 'data-name': name }, canvas);
  // The smaller of the two goes on in the colour of its corner.
  element.style.background = `rgb(${context?.getImageData(width - 1, height - 1, 1, 1).data.slice(0, 3)})`;
  return element;
}
