/** @import { LifecycleEvent, View } from '../wire/types.js' */
import { h, stylesheet } from '../ui/dom.js';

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

/** @type {Record<string, string>} */
const AMENDED = { edit: 'edited the comment', retry: 'asked for another try' };

const ROLES = { designer: 'Designer', agent: 'Agent', developer: 'Developer' };
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const YEAR = 365 * 24 * HOUR;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export const timelineStyles = stylesheet(`
.timeline { padding: 10px 0 0; border-top: 1px solid var(--line); list-style: none; color: var(--muted);
  font-size: 12px; }
.timeline li { position: relative; display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 3px 8px;
  padding-left: 16px; }
.timeline li:not(:last-child) { padding-bottom: 7px; }
.timeline li::before, .timeline li:not(:last-child)::after { content: ""; position: absolute; background: var(--line); }
.timeline li::before { top: 6px; left: 0; width: 7px; height: 7px; border-radius: 50%; }
.timeline li::after { top: 16px; bottom: -3px; left: 3px; width: 1px; }
.timeline li:last-child::before { background: var(--status); }
.timeline b { color: var(--text); font-weight: 500; }
.timeline p { grid-column: 1 / -1; padding: 6px 9px; border-radius: 3px 9px 9px; background: var(--sunken);
  color: var(--text); font-size: 13px; white-space: pre-wrap; }
.timeline .open-question p { background: color-mix(in srgb, var(--status) 13%, transparent); }
`);

/**
 * The history and the thread as one story.
 * @param {View} view
 */
export function timeline({ annotation: { status, lifecycle }, thread, amendments = [], awaitingAnswer }) {
  const openQuestion = awaitingAnswer && thread.findLast((reply) => reply.question);
  const shownAsEvidence = status === 'fixed_unverified' && lastFix(lifecycle);
  const replies = thread.map((reply) => ({
    ...reply,
    shown: item(reply, reply.question ? 'asked' : 'replied', reply.message, reply === openQuestion),
  }));
  const amended = amendments
    .filter(({ kind }) => Object.hasOwn(AMENDED, kind))
    .map((note) => ({ ...note, shown: item({ ...note, actor: 'designer' }, AMENDED[note.kind], '') }));
  const said = amended.length ? [...replies, ...amended].sort((a, b) => a.timestamp - b.timestamp) : replies;
  const repliesAfter = (/** @type {number} */ count) =>
    said.filter(({ events }) => Math.min(events, lifecycle.length) === count).map(({ shown }) => shown);
  const events = lifecycle.flatMap((event, index) => {
    const isApplied = event.label === 'applied';
    const deed = isApplied ? 'applied the values' : event.released ? releaseInWords(event) : DEEDS[event.type];
    const words = event.reason ?? (event === shownAsEvidence ? '' : summaryOf(event));
    // The reopening that an answer causes says nothing that the answer does not.
    const isImplied = event.label === 'answered' || (isApplied && event.type !== 'fix_claimed');
    return [...(isImplied ? [] : [item(event, deed, words)]), ...repliesAfter(index + 1)];
  });
  const story = [...repliesAfter(0), ...events];
  return story.length > 0 && h('ol', { class: 'timeline', 'aria-label': 'History' }, ...story);
}

/** @param {LifecycleEvent} release */
const releaseInWords = ({ actor, label = 'failed' }) =>
  actor === 'agent' && label === 'failed' ? 'could not do it' : 'returned it to the queue';

/** @typedef {Pick<LifecycleEvent, 'actor' | 'actorName' | 'timestamp'>} Deed */

/** @param {LifecycleEvent[]} events */
export const lastFix = (events) => events.findLast((event) => event.type === 'fix_claimed');

/** @param {LifecycleEvent | undefined} event */
export const summaryOf = (event) => (typeof event?.summary === 'string' ? event.summary : '');

/** @param {Deed | undefined} deed */
export const nameOf = (deed) => deed?.actorName || (deed?.actor ? ROLES[deed.actor] : 'Someone');

/** @param {number} timestamp */
export function age(timestamp) {
  const date = new Date(timestamp);
  // Formatting a date is slow, and a board has hundreds.
  const onpointerover = () => element.setAttribute('title', date.toLocaleString());
  /** @type {HTMLElement} */
  const element = h('time', { datetime: date.toJSON() ?? undefined, onpointerover }, ageInWords(timestamp));
  return element;
}

/**
 * @param {Deed} by
 * @param {string} deed
 * @param {string} words
 */
function item(by, deed, words, isOpenQuestion = false) {
  return h(
    'li',
    { class: isOpenQuestion && 'open-question' },
    h('span', {}, h('b', {}, nameOf(by)), ` ${deed}`),
    age(by.timestamp),
    words && h('p', { dir: 'auto' }, words),
  );
}

/** @param {number} timestamp */
export function ageInWords(timestamp) {
  const elapsed = Date.now() - timestamp;
  if (elapsed < MINUTE) return 'just now';
  if (elapsed < HOUR) return `${Math.floor(elapsed / MINUTE)} min ago`;
  if (elapsed < 24 * HOUR) return `${Math.floor(elapsed / HOUR)} h ago`;
  const date = new Date(timestamp);
  return `${date.getDate()} ${MONTHS[date.getMonth()]}${elapsed < YEAR ? '' : ` ${date.getFullYear()}`}`;
}
