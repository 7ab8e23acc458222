import { controlStyles, prose } from '../common/ui/controls.js';
import { fill } from '../common/ui/dom.js';
import { tokens } from '../common/ui/tokens.js';
import { redeemCode } from '../common/wire/pairing.js';

document.adoptedStyleSheets = [tokens, controlStyles];
// Scanning a second code changes only the hash.
addEventListener('hashchange', () => location.reload());

try {
  const base = new URL('..', import.meta.url).href.slice(0, -1);
  if (!(await redeemCode(base))) throw new Error('This link has no pairing code.');
  location.replace('/');
} catch (error) {
  const [title, advice] = document.querySelectorAll('h1, p');
  title.textContent = 'Could not pair this device';
  fill(advice, ...prose(`${/** @type {Error} */ (error).message} Run \`remarq preview --lan\` for a new code.`));
}
