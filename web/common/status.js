/** @import { IconName } from './icons.js' */
/** @import { Status, View } from './types.js' */

/**
 * Each status has its own word and glyph, so colour is never the only sign. `settled` ones are drawn quietly.
 * @type {Record<Status, {label: string, icon: IconName, settled?: true}>}
 */
const LOOKS = {
  draft: { label: 'Draft', icon: 'pencil' },
  pending: { label: 'Pending', icon: 'arrow' },
  in_progress: { label: 'In progress', icon: 'progress' },
  fixed_unverified: { label: 'Ready to check', icon: 'eye' },
  verified: { label: 'Verified', icon: 'check', settled: true },
  dismissed: { label: 'Dismissed', icon: 'dash', settled: true },
};

/**
 * @param {View} view
 * @returns {typeof LOOKS[Status]}
 */
export function statusLook(view) {
  return view.unsent ? { label: 'Unsent', icon: 'clock' } : LOOKS[view.annotation.status];
}
