/** @import { Decks } from '../model/decks.js' */
/** @import { DeckChange } from '../model/types.js' */
import { button, prose } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { DeckConflict } from '../model/decks.js';

/**
 * Says why a change to a deck failed. When someone else came first, it offers their version, and to keep both.
 * @param {Decks} decks
 * @param {unknown} error
 * @param {object} options
 * @param {(error: unknown) => void} options.onFailure Told when what it offers fails too.
 * @param {string} [options.afterword]
 * @param {() => DeckChange} [options.mine] When the person may have edited it since.
 */
export function failureNote(decks, error, { onFailure, afterword = '', mine }) {
  const note = h('p', {}, ...prose(`That failed: ${/** @type {Error} */ (error).message} ${afterword}`.trim()));
  if (!(error instanceof DeckConflict)) return [note];
  const { mine: sent, theirs } = error;
  const saveCopy = (/** @type {DeckChange} */ change) => decks.saveCopy(error, change).catch(onFailure);
  return [
    note,
    sent && button('Save mine as a copy', () => saveCopy(mine?.() ?? sent)),
    button(theirs ? 'Load their version' : 'Close the deck', () => decks.loadTheirs(error)),
  ];
}
