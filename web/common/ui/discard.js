import { button } from './controls.js';
import { h } from './dom.js';
import { refuseSlips } from './slips.js';

/**
 * Asks at the foot of a panel before typed text is thrown away. Asking again, as a second Escape does, keeps the text.
 * @param {HTMLElement} panel
 * @param {() => void} onDiscard
 */
export function askToDiscard(panel, onDiscard) {
  /** @type {HTMLElement | null} */
  const answer = panel.querySelector('.discard .primary');
  if (answer) return answer.click();

  const focused = panel.querySelector(':is(textarea, input, select):focus');
  const field = /** @type {HTMLElement | null} */ (focused ?? panel.querySelector('textarea, input'));
  const asking = new AbortController();
  const withdraw = () => {
    asking.abort();
    field?.focus({ preventScroll: true });
    question.remove();
  };
  const discard = () => {
    withdraw();
    onDiscard();
  };
  const keep = button('Keep writing', withdraw, 'primary');
  const label = 'Discard what you wrote?';
  const question = h(
    'div',
    { class: 'discard row end', role: 'alertdialog', 'aria-label': label },
    h('p', {}, label),
    button('Discard', discard),
    keep,
  );
  refuseSlips(question);
  panel.addEventListener('input', () => question.remove(), { signal: asking.signal, once: true });
  panel.append(question);
  keep.focus({ preventScroll: true });
}
