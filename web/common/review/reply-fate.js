/** @import { View } from '../wire/types.js' */

/**
 * What will become of a reply. Where no agent would read it, `sendBack` is the step that brings it to one.
 * @param {View} view
 * @returns {{note: string, sendBack?: {action: 'reject' | 'reopen', label: string}}}
 */
export function replyFate({ annotation: { status }, awaitingAnswer, failed }) {
  if (awaitingAnswer || failed) return { note: 'Your reply sends it back to the agents.' };
  if (status === 'in_progress') return { note: 'The agent gets this before it can report a fix.' };
  if (status === 'draft' || status === 'pending') return { note: 'The agent that takes it gets this too.' };
  if (status === 'fixed_unverified') {
    const note = 'The agent has finished. No agent reads this unless you reject the fix.';
    return { note, sendBack: { action: 'reject', label: 'Reject with this' } };
  }
  const note = 'It is closed. No agent reads this unless you reopen it.';
  return { note, sendBack: { action: 'reopen', label: 'Reopen with this' } };
}
