// Which elements the person meant, and in which state of the page.

/** @import { Fingerprint } from '../wire/fingerprint.js' */
import { h } from '../ui/dom.js';

const INSIDE = new Map([
  ['hover', 'Picked under the pointer.'],
  ['focus', 'Picked with the focus in it.'],
  ['popup', 'Picked in an open menu or tooltip.'],
  ['toast', 'Picked in a passing message.'],
]);

/** @param {Fingerprint} fingerprint Other tools write them too. */
export function aimNote({ scope, held }) {
  const count = Number(scope?.count);
  const sentences = [
    count > 1 && scope?.choice === 'one' && `Only this one, of ${count} alike.`,
    count > 1 && scope?.choice === 'all' && `All ${count} like it.`,
    INSIDE.get(held?.inside ?? ''),
  ].filter(Boolean);
  return sentences.length > 0 && h('p', { class: 'note way-in' }, sentences.join(' '));
}
