// An annotation's status and its element, each in a few words.

/** @import { Fingerprint } from '../wire/fingerprint.js' */
/** @import { SourceLine, View } from '../wire/types.js' */
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { captionOf, captionParts } from './caption.js';
import { statusLook } from './status.js';

/** @param {View} view */
export function statusChip(view) {
  const look = statusLook(view);
  return h('span', { class: 'chip', 'data-status': look.name }, icon(look.icon), look.label);
}

/**
 * @param {Fingerprint} fingerprint
 * @param {string | null} [location] Where it is known to be now. Without one, the line of the pick is a guess.
 */
export function caption(fingerprint, location) {
  const sourceLocation = location ?? fingerprint.sourceLocation;
  const parts = captionOf({ ...fingerprint, sourceLocation });
  const source = parts.source && !location ? `maybe ${parts.source}` : parts.source;
  return h('p', { class: 'caption', title: sourceLocation ?? undefined }, ...captionParts({ ...parts, source }));
}

/** @param {Fingerprint} fingerprint */
export function wayIn({ openedBy }) {
  const names = Array.isArray(openedBy) ? openedBy.filter((name) => typeof name === 'string') : [];
  const steps = names.flatMap((name, index) => [index > 0 && ', then ', h('b', { dir: 'auto' }, `“${name}”`)]);
  return steps.length > 0 && h('p', { class: 'note way-in' }, 'Opened with ', ...steps);
}

/** @param {SourceLine} source */
export const locationText = ({ file, line, column }) => `${file}:${line}:${column}`;

/** @param {SourceLine | null | undefined} source */
export const certainLocation = (source) => (source && !source.stale ? locationText(source) : null);
