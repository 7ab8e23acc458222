import { reviewStyles } from '../common/review/review.js';
import { tokens } from '../common/ui/tokens.js';
import { redeemCode } from '../common/wire/pairing.js';
import { chosenTheme } from '../common/wire/storage.js';
import { Decks } from './model/decks.js';
import { Feeds } from './model/feeds.js';
import { Store, Stores } from './model/stores.js';
import { registerTools } from './tools.js';
import { reachProject } from './views/gate.js';
import { Screen } from './views/screen.js';

const SYNC_MS = 3000;

document.adoptedStyleSheets = [tokens, ...reviewStyles];
document.body.dataset.theme = chosenTheme.read() ?? 'auto';
// A second link from `remarq board` may differ only in its hash.
addEventListener('hashchange', () => location.reload());

const base = new URL('..', location.href).href.slice(0, -1);
// A link that was used already still opens the board in the browser that used it.
const refusal = await redeemCode(base).then(
  () => '',
  (error) => error.message,
);

const usual = new Store(base);
const stores = new Stores(await reachProject(usual, refusal), usual);
const decks = new Decks(stores);
await Promise.all(stores.all.map((store) => store.settled()));
await decks.load(new URLSearchParams(location.search).get('deck'));
const feeds = new Feeds(stores, decks);

const sync = () => document.hidden || decks.sync();
addEventListener('focus', sync);
document.addEventListener('visibilitychange', sync);
usual.addEventListener('state', sync);
setInterval(sync, SYNC_MS);

new Screen({ stores, decks, feeds });
registerTools({ stores, decks, feeds });
