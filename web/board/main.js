import { redeemCode } from '../common/pairing.js';
import { reviewStyles } from '../common/review.js';
import { chosenTheme } from '../common/storage.js';
import { tokens } from '../common/tokens.js';
import { Board } from './board.js';
import { Store, Stores } from './stores.js';
import { registerTools } from './tools.js';
import { showGate } from './views/gate.js';
import { Screen } from './views/screen.js';

document.adoptedStyleSheets = [tokens, ...reviewStyles];
document.body.dataset.theme = chosenTheme.read() ?? 'auto';
// A second link from `remarq board` may differ only in its hash.
addEventListener('hashchange', () => location.reload());

const base = new URL('..', import.meta.url).href.slice(0, -1);
// A link that was used already still opens the board in the browser that used it.
const refusal = await redeemCode(base).then(
  () => '',
  (error) => error.message,
);

// The local store answers even while a team's does not, so it is the one to ask what stores there are.
const local = new Store(base, 'local');
const board = new Board(new Stores(await describeSite(), local));
await board.open();
new Screen(board);
registerTools(board);

async function describeSite() {
  for (;;) {
    try {
      return await local.ask('GET', '/connections');
    } catch (error) {
      showGate(local, /** @type {Error} */ (error).message, refusal);
      await new Promise((resolve) => local.addEventListener('state', resolve, { once: true }));
    }
  }
}
