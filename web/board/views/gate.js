/** @import { Store } from '../model/stores.js' */
/** @import { Site } from '../model/types.js' */
import { button, prose } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';

/**
 * Asks what stores the project has. Until that succeeds, the page says what stands in the way.
 * @param {Store} store
 * @param {string} refusal Why the link's code did not pair this browser.
 * @returns {Promise<Site>}
 */
export async function reachProject(store, refusal) {
  const { client, link } = store;
  let shown = '';
  // The team's store may be down while the local one can be read.
  while (!link.isAnswered) {
    if (link.state !== shown && link.state !== 'connecting') showGate(store, store.trouble, refusal);
    shown = link.state;
    await new Promise((resolve) => client.addEventListener('change', resolve, { once: true }));
  }
  try {
    return await (await link.request('GET', '/connections')).json();
  } catch (error) {
    showGate(store, /** @type {Error} */ (error).message, '');
    throw error;
  }
}

/**
 * @param {Store} store
 * @param {string} cause
 * @param {string} refusal
 */
function showGate({ link }, cause, refusal) {
  const isUnpaired = link.wantsToken;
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
      h('img', { src: '../common/ui/icon.svg', alt: '', width: 40, height: 40 }),
      h('h1', {}, isUnpaired ? 'Not paired' : 'The board cannot open'),
      h('p', {}, ...prose(isUnpaired ? `${refusal} ${cause}` : cause)),
      isUnpaired
        ? h('div', { class: 'row' }, token, button('Pair', pair, 'primary'))
        : button('Reload', () => location.reload()),
      problem,
    ),
  );
}
