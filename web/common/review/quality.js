/** @import { QualityCheck } from '../wire/types.js' */
import { button, note } from '../ui/controls.js';
import { h, stylesheet } from '../ui/dom.js';

const VERDICTS = {
  clear: 'This comment is clear',
  ambiguous: 'This comment is ambiguous',
  unactionable: 'An agent cannot act on this',
};

export const qualityStyles = stylesheet(`
.quality { gap: 6px; padding: 9px 10px; border-radius: 10px; background: var(--sunken); justify-items: start; }
.quality b { font-size: 12px; font-weight: 600; }
.quality ul { padding-left: 16px; }
.quality .quote { border-color: var(--accent-text); color: var(--text); }
.quality .button { background: var(--surface); box-shadow: 0 0 0 1px var(--line); }
`);

/**
 * The quality gate's verdict, and its rewrite when it has one.
 * @param {QualityCheck} check
 * @param {(comment: string, check: QualityCheck) => unknown} onRewrite
 */
export function qualityVerdict(check, onRewrite) {
  const { suggestedRewrite: rewrite, ...rest } = check;
  if (check.score === 'clear') return note(`${VERDICTS.clear}.`);
  const remarks = [...check.issues, ...check.clarifyingQuestions].map((remark) => h('li', {}, remark));
  /** @type {QualityCheck} */
  const refined = { ...rest, score: 'clear', issues: [], clarifyingQuestions: [], refinedBy: 'designer' };
  return h(
    'div',
    { class: 'quality stack', role: 'group', 'aria-label': 'Quality check' },
    h('b', {}, VERDICTS[check.score]),
    remarks.length > 0 && h('ul', { class: 'note' }, ...remarks),
    rewrite && h('p', { class: 'quote', dir: 'auto' }, rewrite),
    rewrite && button('Use rewrite', () => onRewrite(rewrite, refined)),
  );
}
