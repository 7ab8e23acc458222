/** @import { Decks } from './decks.js' */
/** @import { Deck } from './types.js' */
import { download } from '../../common/ui/files.js';

const MOST_BYTES = 512 * 1024;

/** @param {Deck} deck */
export function exportDeck({ title, columns }) {
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  download(
    `${['remarq-deck', ...name].join('-').slice(0, 80)}.json`,
    `${JSON.stringify({ title, columns }, null, 2)}\n`,
  );
}

/**
 * The deck arrives as a new, temporary one, so an import never replaces anything.
 * @param {Decks} decks
 * @param {File} file
 */
export async function importDeck(decks, file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 512 KiB, which is too large for a deck.`);
  const content = await new Response(file).json().catch(() => {
    throw new Error(`${file.name} is not JSON.`);
  });
  await decks.set({ title: content?.title, columns: content?.columns });
}
