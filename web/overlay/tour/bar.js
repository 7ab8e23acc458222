import { button, toolButton } from '../../common/ui/controls.js';
import { h, stylesheet } from '../../common/ui/dom.js';

export const barStyles = stylesheet(`
.tour-bar { flex: none; gap: 2px; margin: -6px -12px 0; padding: 0 7px 6px; border-bottom: 1px solid var(--line); }
.tour-bar .row { gap: 2px; }
.tour-bar h2 { font-size: 12px; font-variant-numeric: tabular-nums; }
.tour-bar .back svg { scale: -1 1; }
.tour-bar .quiet { margin-left: auto; color: var(--accent-text); }
.tour-bar .quiet[aria-pressed=true] { background: color-mix(in srgb, var(--accent) 16%, transparent); }
.tour-bar .note { padding: 0 5px; }
.tour-bar .note:empty, .remarq:has(.tour-bar) .start-tour { display: none; }
`);

/** The head of a card in the tour. It moves from card to card, so that a key can press the same button again. */
export class TourBar {
  #place = h('h2');
  #note = h('p', { class: 'note', role: 'status' });
  #steps;
  #phone;

  /** @param {{onStep: (step: 1 | -1) => void, onPhone: () => void}} listener */
  constructor({ onStep, onPhone }) {
    const previous = toolButton('next', 'Previous fix', () => onStep(-1));
    const next = toolButton('next', 'Next fix', () => onStep(1));
    previous.classList.add('back');
    this.#steps = [previous, next];
    this.#phone = button('Phone width', onPhone, 'quiet');
    const row = h('div', { class: 'row' }, previous, this.#place, next, this.#phone);
    this.element = h('div', { class: 'tour-bar stack', role: 'group', 'aria-label': 'Fixes' }, row, this.#note);
  }

  /** @param {{place: string, note: string, hasOthers: boolean, offersPhone: boolean, isPhone: boolean}} state */
  update({ place, note, hasOthers, offersPhone, isPhone }) {
    this.#place.textContent = place;
    if (this.#note.textContent !== note) this.#note.textContent = note;
    for (const step of this.#steps) step.disabled = !hasOthers;
    this.#phone.hidden = !offersPhone;
    this.#phone.ariaPressed = String(isPhone);
  }
}
