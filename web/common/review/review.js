/** @import { Child } from '../ui/dom.js' */
/** @import { Client } from '../wire/client.js' */
/** @import { Picture, View } from '../wire/types.js' */
/** @import { ActionOptions } from './actions.js' */
import { controlStyles, note, toolButton } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { redrawInPlace } from '../ui/focus.js';
import { letterOf } from '../ui/letter.js';
import { refuseSlips } from '../ui/slips.js';
import { Actions } from './actions.js';
import { aimNote } from './aim.js';
import { beforeAfterStyles } from './before-after.js';
import { betweenNote } from './between.js';
import { CodeChange, codeStyles } from './code-change.js';
import { evidence, evidenceStyles, triedList } from './evidence.js';
import { takeFiles } from './image-files.js';
import { caption, statusChip, wayIn } from './labels.js';
import { originStyles } from './origins.js';
import { Gallery, pictureStyles } from './pictures.js';
import { elementsOf } from './places.js';
import { qualityStyles, qualityVerdict } from './quality.js';
import { statusLook } from './status.js';
import { TicketCopy } from './ticket-copy.js';
import { timeline, timelineStyles } from './timeline.js';
import { triedInWords } from './tried.js';
import { UndoBar, undoStyles } from './undo-bar.js';

export const reviewStyles = [
  controlStyles,
  timelineStyles,
  evidenceStyles,
  ...codeStyles,
  pictureStyles,
  beforeAfterStyles,
  qualityStyles,
  originStyles,
  undoStyles,
];

/** Of a mark, which can bring in a dozen elements. */
const MOST_CAPTIONS = 4;
const SCROLL_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End'];

/**
 * @typedef {object} ReviewOptions
 * @property {AbortSignal} signal Aborted when the panel has gone.
 * @property {(view: View) => Child[]} [context] What only the overlay can say about it.
 * @property {(view: View) => Child[]} leads The ways to its page and its code.
 * @property {(element: number) => string | null | undefined} locationOf Where it is in the source now, if known.
 */

/** One annotation in full: its comment, thread and evidence, and what a person can do about it. */
export class Review {
  #header = h('div', { class: 'row' });
  #body = h('div', { class: 'stack scroller', tabindex: 0, role: 'group', 'aria-label': 'Details' });
  /** What is on screen, so that an unrelated change does not rebuild it under the pointer. */
  #shown = '';
  #steps = 0;
  #gallery;
  #code;
  #ticket;
  #client;
  #options;

  /**
   * @param {Client} client
   * @param {View} view
   * @param {ReviewOptions & ActionOptions} options
   */
  constructor(client, view, options) {
    this.id = view.annotation.id;
    this.#client = client;
    this.#options = options;
    this.#gallery = new Gallery(client.link, this.id);
    this.#code = new CodeChange(client.link, () => redrawInPlace(options.element, () => actions.show()));
    const actions = new Actions({ client, code: this.#code, onActed: () => this.update() }, view, options);
    this.actions = actions;
    const { link } = client;
    const askForTicket = async () => link.request?.('GET', `/annotations/${this.id}/ticket`);
    this.#ticket = link.request && new TicketCopy(options.element, askForTicket);
    const undoBar = new UndoBar(options.verdicts, { signal: options.signal });
    fill(
      options.element,
      this.#header,
      this.#ticket?.note,
      this.#body,
      actions.problem,
      undoBar.element,
      actions.element,
    );
    for (const area of [this.#header, actions.element]) refuseSlips(area);
    options.element.addEventListener('keydown', (event) => this.#onKey(event));
    takeFiles(options.element, (files) => actions.attach(files));
    this.update();
    actions.start();
  }

  /** @param {boolean} [force] When the context changed. */
  update(force = false) {
    const view = this.#client.view(this.id);
    if (!view) {
      if (!this.actions.holdsText) this.#options.onClose();
      return;
    }
    this.actions.follow(view);
    this.#code.update(view);
    const shown = JSON.stringify(view);
    if (shown === this.#shown && !force) return;
    this.#shown = shown;

    const steps = view.annotation.lifecycle.length;
    const redraw = () => {
      this.#describe(view);
      this.actions.show();
    };
    redrawInPlace(this.#options.element, redraw, steps === this.#steps);
    this.#steps = steps;
  }

  /** @param {KeyboardEvent} event One that scrolls is passed to the details, wherever the focus was. */
  scrollWith({ key, target }) {
    const isTaken = /** @type {Element} */ (target).closest('.scroller, textarea, input, select');
    if (SCROLL_KEYS.includes(key) && !isTaken) this.#body.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isInField = /** @type {Element} */ (event.target).matches('textarea, input');
    if (letterOf(event) === 'z' && (event.ctrlKey || event.metaKey) && !isInField) this.#options.verdicts.undo();
    else this.scrollWith(event);
  }

  /** @param {Picture} image */
  #removable(image) {
    const label = image.kind === 'reference' ? 'Remove image' : 'Remove picture';
    const remove = () => this.#client.act(this.id, { action: 'detach', imageId: image.id });
    const element = h('div', { class: 'removable' }, this.#gallery.get(image), toolButton('close', label, remove));
    // The next image moves into its place.
    refuseSlips(element);
    return element;
  }

  /** @param {View} view */
  #describe(view) {
    const { comment, fingerprint, qualityCheck } = view.annotation;
    const { element, context, leads, locationOf } = this.#options;
    element.dataset.status = statusLook(view).name;
    const tools = h(
      'div',
      { class: 'tools' },
      this.#ticket?.button,
      view.actions.includes('edit') && toolButton('pencil', 'Edit', () => this.actions.begin('edit')),
      view.actions.includes('delete') && toolButton('trash', 'Delete', () => this.actions.begin('delete')),
      toolButton('close', 'Close', () => this.actions.close()),
    );
    fill(this.#header, statusChip(view), tools);

    const { selection } = fingerprint;
    const captions = elementsOf(fingerprint).map((picked, index) => caption(picked, locationOf(index)));
    const unlisted =
      fingerprint.mark && captions.length > MOST_CAPTIONS + 1 ? captions.splice(MOST_CAPTIONS).length : 0;
    const canDetach = view.actions.includes('detach');
    const images = view.images.filter(({ kind }) => canDetach || kind === 'reference');
    // A verdict needs the comment and the evidence in one view, and can do without the rest.
    const isToJudge = view.annotation.status === 'fixed_unverified';
    const proof = [!canDetach && evidence(view, this.#gallery), this.#code.element];
    fill(
      this.#body,
      typeof selection === 'string' && h('p', { class: 'quote clamped', dir: 'auto' }, selection),
      h('p', { class: 'comment', dir: 'auto' }, comment),
      comment !== triedInWords(fingerprint) && triedList(fingerprint),
      h(
        'div',
        { class: 'pictures' },
        ...images.map((image) => (canDetach ? this.#removable(image) : this.#gallery.get(image))),
      ),
      h(
        'div',
        {},
        ...captions,
        unlisted > 0 && note(`and ${unlisted} more`),
        betweenNote(fingerprint, 'As picked: '),
        wayIn(fingerprint),
        aimNote(fingerprint),
      ),
      ...(context?.(view) ?? []),
      qualityCheck &&
        qualityVerdict(qualityCheck, (rewrite, refined) =>
          this.actions.holdsText
            ? this.actions.focusField()
            : this.actions.perform({ action: 'edit', comment: rewrite, previous: comment, qualityCheck: refined }),
        ),
      ...(isToJudge ? [...proof, ...leads(view), timeline(view)] : [...leads(view), timeline(view), ...proof]),
      view.stalled && note('The agent that took this has stopped or gone quiet.'),
      view.unsent && !view.held && note('Waiting in this browser until the server takes it.'),
    );
    if (view.awaitingAnswer || view.failed) requestAnimationFrame(() => this.#body.scrollTo(0, 1e6));
  }
}
