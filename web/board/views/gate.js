/** @import { Store } from '../stores.js' */
import { button, prose } from '../../common/controls.js';
import { fill, h } from '../../common/dom.js';

/**
 * What shows in place of the board until it has reached the project.
 * @param {Store} store
 * @param {string} cause
 * @param {string} refusal Why the link's code did not pair this browser.
 */
export function showGate({ link }, cause, refusal) {
  const isUnpaired = link.state === 'unpaired';
  const token = h('input', {
    class: 'field',
    'aria-label': 'Token',
    placeholder: 'Or paste the token',
    autocomplete: 'off',
  });
  const problem = h('p', { role: 'alert' });
  const pair = async () => {
    if (token.value.trim() && !(await link.pair(token.value)))
      problem.textContent = 'The server did not accept that token.';
  };
  token.addEventListener('keydown', (event) => event.key === 'Enter' && pair());
  fill(
    document.body,
    h(
      'main',
      { class: 'message' },
      h('img', { src: '../common/icon.svg', alt: '', width: 40, height: 40 }),
      h('h1', {}, isUnpaired ? 'Not paired' : 'The board cannot open'),
      h('p', {}, ...prose(isUnpaired ? `${refusal} ${cause}` : cause)),
      isUnpaired
        ? h('div', { class: 'row' }, token, button('Pair', pair, 'primary'))
        : button('Reload', () => location.reload()),
      problem,
    ),
  );
}
