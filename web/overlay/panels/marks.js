/** @import { Stroke } from '../../common/wire/fingerprint.js' */
/** @import { Subjects } from '../pick/subjects.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Attachments } from './attachments.js' */
/** @import { BeforePicture } from './before-picture.js' */
import { markOf } from '../../common/review/marks.js';
import { subjectOf } from '../evidence/sighting.js';
import { elementsAround, MOST_AROUND } from '../marks/around.js';
import { Ink } from '../marks/ink.js';
import { drawMarked } from '../marks/marked-picture.js';
import { paintBetween, paintMarks } from '../marks/paint.js';
import { Sketch } from '../marks/sketch.js';
import { boxOf, centreOf } from '../shell/boxes.js';
import { afterPaint } from '../shell/frames.js';
import { setTrialAside } from '../shell/trial-guard.js';
import { pause } from '../shell/waiting.js';
import { markedBox, originOf } from '../track/marked-box.js';

/** A server that has stopped answering never sends the code that draws, and Send waits for the picture. */
const DRAWING_WAIT_MS = 20_000;

/**
 * @typedef {object} MarkParts
 * @property {Layer} layer
 * @property {Options} options
 * @property {Subjects} subjects
 * @property {Attachments} attachments
 * @property {BeforePicture} before
 */

/** What a comment that is being written points at: its area or spot, its drawing, and the measures of a pair. */
export class Marks {
  /** @type {Sketch | null} */
  #sketch = null;
  /** @type {Stroke | null} */
  #unfinished = null;
  /** After a reload, until the element is back. */
  #awaitsElement;
  #ink;
  #parts;
  #listener;

  /**
   * @param {MarkParts} parts
   * @param {{onChange: () => void, onSketching: (isOn: boolean) => void}} listener
   */
  constructor(parts, listener) {
    this.#parts = parts;
    this.#listener = listener;
    this.#ink = new Ink(parts.layer);
    parts.attachments.onDraw = () => this.#startSketch();
    this.#awaitsElement = !this.#first.element;
    this.#gather();
  }

  get hasStrokes() {
    return Boolean(this.#first.fingerprint.strokes?.length);
  }

  /** Called whenever the elements may have moved. */
  place() {
    const { targets } = this.#parts.subjects;
    const { element, fingerprint } = this.#first;
    const strokes = [...(fingerprint.strokes ?? []), ...(this.#unfinished ? [this.#unfinished] : [])];
    const spots = targets.slice(0, 3).map((target) => target.measure());
    if (spots[0] && this.#awaitsElement) this.#resume();
    const [first, second] = spots.map((spot) => (spot && !spot.clipped ? spot.box : null));
    const mark = element && first && markedBox(fingerprint, element) ? markOf(fingerprint) : null;
    const pair = targets.length === 2 && !fingerprint.mark && first && second;
    if (!element || !spots[0] || !(mark || strokes.length || pair)) return this.#ink.remove();
    this.#ink.show((context) => {
      if (pair) paintBetween(context, first, second);
      const { x, y } = originOf(element);
      context.translate(x, y);
      paintMarks(context, mark, strokes);
    });
  }

  /** Brings the picture with the marks up to date. Sending waits for it. */
  picture() {
    const { subjects, attachments, before } = this.#parts;
    const { fingerprint } = this.#first;
    const isMarked = this.hasStrokes || (fingerprint.mark && fingerprint.mark.kind !== 'page');
    if (!isMarked || !before.isWanted) return void attachments.setMarked(null);
    attachments.setMarked(async () => {
      const putBack = setTrialAside();
      try {
        await afterPaint();
        const subject = subjectOf(subjects.targets);
        if (!subject || subject.vacancy) throw new Error('its element is not on the page');
        const picture = await Promise.race([drawMarked(fingerprint, subject), pause(DRAWING_WAIT_MS)]);
        if (!picture) throw new Error('it took too long');
        return picture;
      } finally {
        putBack();
      }
    });
  }

  /** A drawing goes with its picture. */
  erase() {
    this.#first.fingerprint.strokes = undefined;
    this.place();
  }

  remove() {
    this.#sketch?.remove();
    this.#ink.remove();
  }

  get #first() {
    return this.#parts.subjects.targets[0];
  }

  /** A picture that was kept stays, since the page may have changed. Only one that the reload cut short is made. */
  async #resume() {
    const { attachments } = this.#parts;
    this.#awaitsElement = false;
    await attachments.ready();
    if (!attachments.hasMarked) this.picture();
  }

  /** After a reload they are in the fingerprint already. */
  #gather() {
    const { subjects } = this.#parts;
    const { element, fingerprint } = this.#first;
    if (!element || !fingerprint.mark) return;
    const found = elementsAround(element, fingerprint.mark);
    fingerprint.mark.more = Math.max(0, found.length - MOST_AROUND) || undefined;
    for (const { element: other, stands } of found.slice(0, MOST_AROUND)) {
      subjects.toggle({ element: other, point: centreOf(boxOf(other)) });
      const added = subjects.targets.find((target) => target.element === other);
      if (added) added.fingerprint.stands = stands;
    }
  }

  #startSketch() {
    const target = this.#first;
    const { element, fingerprint } = target;
    const spot = target.measure();
    if (!element || !spot) throw new Error('Its element is not on the page, so there is nothing to draw on.');
    const strokes = fingerprint.strokes ?? [];
    let isChanged = false;
    this.#listener.onSketching(true);
    this.#sketch = new Sketch(this.#parts, {
      strokes,
      start: spot.pin,
      origin: () => originOf(target.element ?? element),
      onTrace: (stroke) => {
        this.#unfinished = stroke;
        this.place();
      },
      onChange: () => {
        isChanged = true;
        fingerprint.strokes = strokes.length ? strokes : undefined;
        this.#parts.attachments.setMarked(null);
        this.place();
        this.#listener.onChange();
      },
      onDone: () => {
        this.#sketch?.remove();
        this.#sketch = null;
        this.#listener.onSketching(false);
        if (isChanged) this.picture();
      },
    });
  }
}
