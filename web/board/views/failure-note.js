/** @import { Decks } from '../model/decks.js' */
import { button, prose } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { DeckConflict } from '../model/decks.js';

/**
 * Says why a change to a deck failed. When someone else came first, it offers their version.
 * @param {Decks} decks
 * @param {unknown} error
 */
export function failureNote(decks, error) {
  const note = h('p', {}, ...prose(`That failed: ${/** @type {Error} */ (error).message}`));
  if (!(error instanceof DeckConflict)) return [note];
  return [note, button(error.theirs ? 'Load their version' : 'Close the deck', () => decks.loadTheirs(error))];
}
