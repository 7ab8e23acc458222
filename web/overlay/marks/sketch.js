/** @import { Point, Stroke } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
import { captionOf } from '../../common/review/caption.js';
import { h, stylesheet } from '../../common/ui/dom.js';
import { letterOf } from '../../common/ui/letter.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { Reader } from '../fingerprint/reader.js';
import { hasOwnText } from '../shell/relatives.js';
import { frontmostAt } from './around.js';
import { boundsOf } from './geometry.js';
import { Surface } from './surface.js';

const MOST_STROKES = 12;
const MOST_POINTS = 120;
const LEAST_STROKE_PX = 6;
const NAME_LIMIT = 40;

const styles = stylesheet(`
.sketching { position: fixed; z-index: 3; top: 12px; left: 50%; flex-wrap: wrap; justify-content: center; width: max-content;
  max-width: calc(100vw - 16px); translate: -50%; font-size: 12px; }
.sketching.low { top: auto; bottom: 72px; }
.sketching p { width: 100%; padding: 2px 10px 4px; contain: inline-size; color: var(--muted); line-height: 16px; text-align: center; }
@media (max-width: 350px) { .sketching button { gap: 4px; padding: 0 9px; } }
`);

/**
 * @typedef {object} SketchTask
 * @property {Stroke[]} strokes Changed in place.
 * @property {() => Point} origin Of their points, in the window.
 * @property {Point} start
 * @property {(unfinished: Stroke | null) => void} onTrace
 * @property {() => void} onChange
 * @property {() => void} onDone
 */

/** Drawing, on the page itself at its full size, with a bar of tools. */
export class Sketch {
  /** @type {Stroke['kind']} */
  #kind = 'arrow';
  #tools = { arrow: this.#tool('arrow', 'outward', 'Arrow'), pen: this.#tool('pen', 'pencil', 'Pen') };
  #undo = h('button', { type: 'button', onclick: () => this.#takeBack() }, toolIcon('back'), 'Undo');
  #hint = h('p', { role: 'status' });
  #bar;
  #surface;
  #options;
  #task;

  /**
   * @param {{layer: Layer, options: Options}} parts
   * @param {SketchTask} task
   */
  constructor({ layer, options }, task) {
    this.#options = options;
    this.#task = task;
    const done = h('button', { type: 'button', onclick: task.onDone }, toolIcon('check'), 'Done');
    const controls = [...Object.values(this.#tools), this.#undo, done, this.#hint];
    this.#bar = h('div', { class: 'toolbar sketching', role: 'group', 'aria-label': 'Drawing tools' }, ...controls);
    this.#bar.classList.toggle('low', task.start.y < innerHeight / 2);
    layer.adopt(styles);
    this.#surface = new Surface(layer, {
      label: 'Drawing. Arrow keys move, Enter starts and ends a stroke, Escape is done.',
      start: task.start,
      onTrace: (path) => task.onTrace(path.length > 1 ? this.#strokeOf(path) : null),
      onPath: (path) => this.#add(path),
      onEscape: task.onDone,
      onKey: (event) => this.#onKey(event),
    });
    layer.element.firstChild?.after(this.#bar);
    this.#show();
  }

  remove() {
    this.#surface.remove();
    this.#bar.remove();
  }

  /**
   * @param {Stroke['kind']} kind
   * @param {'outward' | 'pencil'} glyph
   * @param {string} label
   */
  #tool(kind, glyph, label) {
    const onclick = () => {
      this.#kind = kind;
      this.#show();
      this.#surface.focus();
    };
    return h('button', { type: 'button', onclick }, toolIcon(glyph), label);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isZ = letterOf(event) === 'z';
    if (event.key !== 'Backspace' && !(isZ && (event.ctrlKey || event.metaKey))) return false;
    this.#takeBack();
    return true;
  }

  #takeBack() {
    this.#task.strokes.pop();
    this.#surface.focus();
    this.#show();
    this.#task.onChange();
  }

  /** @param {Point[]} path */
  #add(path) {
    const { strokes, onChange } = this.#task;
    const ends = [path[0], path[path.length - 1]];
    const { width, height } = boundsOf(this.#kind === 'arrow' ? ends : path);
    if (strokes.length >= MOST_STROKES || Math.hypot(width, height) < LEAST_STROKE_PX) return;
    const [from, to] = ends.map((point) => this.#nameAt(point));
    strokes.push({ ...this.#strokeOf(path), from, to });
    this.#show();
    onChange();
  }

  /**
   * @param {Point[]} path
   * @returns {Stroke}
   */
  #strokeOf(path) {
    const last = path.length - 1;
    const stride = this.#kind === 'arrow' ? last : Math.ceil(last / MOST_POINTS);
    const kept = path.filter((_, index) => index % stride === 0 || index === last);
    const origin = this.#task.origin();
    return { kind: this.#kind, points: kept.map(({ x, y }) => [Math.round(x - origin.x), Math.round(y - origin.y)]) };
  }

  /** @param {Point} point */
  #nameAt(point) {
    const element = frontmostAt(point);
    const tagName = element.localName;
    const { words } = captionOf({ tagName, ...new Reader(this.#options).content(element) });
    const start = [...words].slice(0, NAME_LIMIT).join('');
    // A container's words would pass for what is under the point.
    const isContainer = element.childElementCount > 0 && !hasOwnText(element) && !element.matches('a, button');
    if (isContainer) return `the background of a <${tagName}>`;
    return start ? `<${tagName}> “${start}”` : `<${tagName}>`;
  }

  #show() {
    const { length } = this.#task.strokes;
    for (const [kind, tool] of Object.entries(this.#tools)) tool.ariaPressed = String(kind === this.#kind);
    this.#undo.disabled = !length;
    const how = matchMedia('(pointer: coarse)').matches ? 'Drag to draw.' : 'Drag, or use the arrow keys and Enter.';
    this.#hint.textContent = length < MOST_STROKES ? how : `That is the limit of ${MOST_STROKES} strokes.`;
  }
}
