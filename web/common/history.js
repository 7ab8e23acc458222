/** @import { LifecycleEvent } from './types.js' */
import { h, stylesheet } from './dom.js';

/** @type {Record<string, string>} */
const DEEDS = {
  created: 'commented',
  migrated: 'imported it',
  submitted: 'submitted it',
  acknowledged: 'started work',
  fix_claimed: 'reported a fix',
  dismissed: 'dismissed it',
  verified: 'verified the fix',
  rejected: 'rejected the fix',
  reopened: 'reopened it',
};

const ROLES = { designer: 'Designer', agent: 'Agent', developer: 'Developer' };
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export const historyStyles = stylesheet(`
.history { padding: 0; list-style: none; color: var(--muted); font-size: 12px; }
.history li { position: relative; display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 3px 8px;
  padding-left: 16px; overflow-wrap: anywhere; }
.history li:not(:last-child) { padding-bottom: 7px; }
.history li::before, .history li:not(:last-child)::after { content: ""; position: absolute; background: var(--line); }
.history li::before { top: 6px; left: 0; width: 7px; height: 7px; border-radius: 50%; }
.history li::after { top: 16px; bottom: -3px; left: 3px; width: 1px; }
.history li:last-child::before { background: var(--status); }
.history b { color: var(--text); font-weight: 500; }
.history p { grid-column: 1 / -1; padding: 5px 8px; border-radius: 7px; background: var(--sunken);
  color: var(--text); white-space: pre-wrap; }
`);

/** @param {LifecycleEvent[]} events */
export function historyList(events) {
  return h('ol', { class: 'history', 'aria-label': 'History' }, ...events.map(historyItem));
}

/** @param {LifecycleEvent} event */
function historyItem({ type, actor, actorName, timestamp, reason }) {
  const who = actorName || (actor ? ROLES[actor] : 'Someone');
  const date = new Date(timestamp);
  return h(
    'li',
    {},
    h('span', {}, h('b', {}, who), ` ${DEEDS[type] ?? type}`),
    h('time', { datetime: date.toJSON() ?? undefined, title: date.toLocaleString() }, when(date)),
    reason && h('p', {}, reason),
  );
}

/** @param {Date} date */
function when(date) {
  const age = Date.now() - date.getTime();
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age < 24 * HOUR) return `${Math.floor(age / HOUR)} h ago`;
  return date.toLocaleDateString(undefined, { month: 'short', day: 'numeric' });
}
