// On a phone an open annotation or dialog fills the screen, so Back closes that and stays on the board.

const PHONE = matchMedia('(max-width: 720px), (pointer: coarse)');

/** @type {(() => void)[]} How to close each thing that is open, the topmost last. */
let closers = [];
/** The address to keep. It may have named another deck when the extra entry was made. */
let address = location.href;
let isStepping = false;

const hasEntry = () => history.state?.isCovered === true;

/** One extra entry of the history stands for all that is open. */
function align() {
  if (isStepping || hasEntry() === closers.length > 0) return;
  isStepping = hasEntry();
  if (isStepping) history.back();
  else history.pushState({ isCovered: true }, '');
}

addEventListener('popstate', () => {
  const wasByPerson = !isStepping && !hasEntry();
  isStepping = false;
  // A link with a hash reloads the board.
  if (location.hash) return;
  history.replaceState(history.state, '', address);
  if (wasByPerson) closers.at(-1)?.();
  setTimeout(align);
});

/**
 * @param {() => void} close It may ask first, and then Back is caught again.
 * @param {AbortSignal} signal Aborted once the thing has closed.
 */
export function closeOnBack(close, signal) {
  if (!PHONE.matches) return;
  closers.push(close);
  align();
  signal.addEventListener('abort', () => {
    closers = closers.filter((other) => other !== close);
    // The next annotation may take this one's place at once.
    queueMicrotask(align);
  });
}

/** @param {string} deckId */
export function nameInAddress(deckId) {
  address = `?deck=${encodeURIComponent(deckId)}`;
  history.replaceState(history.state, '', address);
}
