// Areas, spots and drawings, as the overlay and the board read them. Other tools write fingerprints too.

/** @import { Fingerprint } from '../wire/fingerprint.js' */
/** @import { Picture } from '../wire/types.js' */

export const MARKED = 'marked';

/** @param {Picture} image Whether it is the picture with the marks on it. That is never compared with anything. */
export const isMarked = ({ kind, id }) => kind === 'reference' && id.startsWith(`${MARKED}-`);

/** @param {Partial<Fingerprint>} fingerprint */
export function markOf({ mark }) {
  if (!mark || !['area', 'spot', 'page'].includes(mark.kind)) return null;
  return [mark.x, mark.y, mark.width, mark.height].every(Number.isFinite) ? mark : null;
}
