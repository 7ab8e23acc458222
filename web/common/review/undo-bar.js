/** @import { Held, Verdicts } from './verdicts.js' */
import { button } from '../ui/controls.js';
import { fill, h, stylesheet } from '../ui/dom.js';
import { disarm, refuseSlips } from '../ui/slips.js';
import { UNDO_MS, VERDICTS } from './verdicts.js';

export const undoStyles = stylesheet(`
.undo { position: relative; gap: 8px; overflow: hidden; padding-right: 10px; border-radius: 8px;
  background: var(--sunken); white-space: nowrap; }
.undo.floating { max-width: min(344px, 100vw - 32px); padding: 4px 14px 4px 4px; border-radius: 12px;
  background: var(--surface); box-shadow: var(--shadow); }
.undo .button { background: none; color: var(--accent-text); font-weight: 600; outline-offset: -2px; }
.undo p { overflow: hidden; color: var(--muted); font-size: 12px; text-overflow: ellipsis; }
.undo b { color: var(--text); font-weight: 600; }
.undo i { position: absolute; inset: auto 0 0; height: 2px; background: var(--accent-text); transform-origin: left;
  animation: run-out ${UNDO_MS}ms linear forwards; }
@keyframes run-out { to { scale: 0 1; } }
.remarq:has(.undo:not(.floating, [hidden])) .undo.floating { display: none; }
`);

/** Offers to take back the latest verdict. A floating one gives way to one in an open annotation. */
export class UndoBar {
  /** @type {Held | undefined} */
  #shown;
  #verdicts;

  /**
   * @param {Verdicts} verdicts
   * @param {{isFloating?: boolean, signal?: AbortSignal}} options
   */
  constructor(verdicts, { isFloating, signal }) {
    this.#verdicts = verdicts;
    this.element = h('div', { class: isFloating ? 'undo row floating' : 'undo row', hidden: true });
    refuseSlips(this.element);
    verdicts.addEventListener('change', () => this.#update(), { signal });
    this.#update();
  }

  #update() {
    const held = this.#verdicts.latest;
    if (held === this.#shown) return;
    this.#shown = held;
    if (this.element.matches(':focus-within')) this.element.parentElement?.focus({ preventScroll: true });
    this.element.hidden = !held;
    if (!held) return fill(this.element);

    const { body, about } = held.entry;
    const undo = button('Undo', () => this.#verdicts.undo());
    const timeLeft = h('i');
    timeLeft.style.animationDelay = `${held.givenAt - Date.now()}ms`;
    disarm(undo, held.givenAt);
    fill(this.element, undo, h('p', {}, h('b', {}, VERDICTS[body.action]), ` “${about}”`), timeLeft);
  }
}
