// An annotation's status and its element, each in a few words.

/** @import { Fingerprint, View } from '../wire/types.js' */
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { captionOf, captionParts } from './caption.js';
import { statusLook } from './status.js';

/** @param {View} view */
export function statusChip(view) {
  const look = statusLook(view);
  return h('span', { class: 'chip', 'data-status': look.name }, icon(look.icon), look.label);
}

/** @param {Fingerprint} fingerprint */
export function caption(fingerprint) {
  const title = fingerprint.sourceLocation ?? undefined;
  return h('p', { class: 'caption', title }, ...captionParts(captionOf(fingerprint)));
}
