/** @import { IconName } from '../ui/icons.js' */
/** @import { Status, View } from '../wire/types.js' */

/**
 * Each state has its own word and glyph, so colour is never the only sign. `settled` ones are drawn quietly.
 * @type {Record<Status | 'unsent' | 'question' | 'stalled' | 'failed', {label: string, icon: IconName, settled?: true}>}
 */
export const LOOKS = {
  draft: { label: 'Draft', icon: 'pencil' },
  pending: { label: 'Pending', icon: 'arrow' },
  in_progress: { label: 'In progress', icon: 'progress' },
  fixed_unverified: { label: 'To verify', icon: 'eye' },
  verified: { label: 'Verified', icon: 'check', settled: true },
  dismissed: { label: 'Dismissed', icon: 'dash', settled: true },
  unsent: { label: 'Unsent', icon: 'clock' },
  question: { label: 'Needs an answer', icon: 'question' },
  stalled: { label: 'Stalled', icon: 'pause' },
  failed: { label: 'Agent could not', icon: 'alert' },
};

/** @param {View} view */
export function statusLook({ unsent, held, awaitingAnswer, stalled, failed, annotation }) {
  const flag = unsent ? 'unsent' : awaitingAnswer ? 'question' : stalled ? 'stalled' : failed && 'failed';
  const name = flag || annotation.status;
  return { name, ...LOOKS[name], ...(held && { label: 'Sending' }) };
}
