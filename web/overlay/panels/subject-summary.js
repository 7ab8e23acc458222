/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Subjects } from '../pick/subjects.js' */

import { betweenNote } from '../../common/review/between.js';
import { caption } from '../../common/review/labels.js';
import { h } from '../../common/ui/dom.js';

/**
 * The head of the composer: what was picked, and what was measured or selected there.
 * @param {Subjects} subjects
 */
export function subjectSummary({ fingerprint, targets }) {
  const { selection, spacing = {} } = fingerprint;
  const figures = Object.entries(spacing).map(([name, value]) =>
    h('span', {}, `${name.replace('Gap', ' gap')} `, h('b', {}, value.replaceAll('px', ''))),
  );
  return [
    h('div', { class: 'captions' }, ...targets.map((target) => captionAtPick(target.fingerprint))),
    betweenNote(fingerprint),
    figures.length > 0 && h('p', { class: 'figures' }, ...figures),
    selection && h('p', { class: 'quote clamped', dir: 'auto' }, selection),
  ];
}

/** @param {Fingerprint} picked */
const captionAtPick = (picked) => caption(picked, picked.sourceLocation ?? picked.detectedSource);
