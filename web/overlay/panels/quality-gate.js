/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation, QualityCheck } from '../../common/wire/types.js' */
/** @import { Options } from '../shell/options.js' */
import { COMMENT_LIMIT } from '../../common/ui/controls.js';

const SCORES = ['clear', 'ambiguous', 'unactionable'];
const MOST_REMARKS = 20;
const REMARK_LIMIT = 1000;

/** @typedef {Pick<NewAnnotation, 'comment' | 'route' | 'viewport' | 'fingerprint'>} Subject */

/**
 * Asks the project's own function about a comment. Whatever that does, the result is one that the server takes.
 * @param {Options['qualityGate']} gate
 * @param {Subject} subject
 * @returns {Promise<QualityCheck | undefined>}
 */
export async function checkQuality(gate, { comment, route, viewport, fingerprint }) {
  if (!gate) return undefined;
  try {
    const [width, height] = viewport.split('x').map(Number);
    const input = { comment, route, viewport: { width, height }, fingerprint: structuredClone(fingerprint) };
    const { score, issues, clarifyingQuestions, suggestedRewrite } = await gate.check(input);
    if (!SCORES.includes(score)) throw new Error(`score must be one of ${SCORES.join(', ')}`);
    return {
      score,
      issues: remarks(issues),
      clarifyingQuestions: remarks(clarifyingQuestions),
      suggestedRewrite: suggestedRewrite ? String(suggestedRewrite).slice(0, COMMENT_LIMIT) : undefined,
      refinedBy: 'auto',
      timestamp: Date.now(),
    };
  } catch (error) {
    console.warn('remarq: the quality gate failed, so the comment goes unchecked.', error);
    return undefined;
  }
}

/**
 * Adds a check to a comment that is saved already, unless that has changed meanwhile.
 * @param {Client} client
 * @param {string} id
 * @param {string} comment
 * @param {Promise<QualityCheck | undefined>} checking
 */
export async function attachCheck(client, id, comment, checking) {
  const qualityCheck = await checking;
  if (qualityCheck && client.view(id)?.annotation.comment === comment) {
    await client.act(id, { action: 'edit', comment, previous: comment, qualityCheck });
  }
}

/** @param {unknown[] | undefined} list */
const remarks = (list) => (list ?? []).slice(0, MOST_REMARKS).map((remark) => String(remark).slice(0, REMARK_LIMIT));
