// What a comparison may be said to show. The core words it the same way for agents.

/** @import { Change } from '../wire/types.js' */

/**
 * The row that says what was found unchanged (`after`), and what limited the comparison (`before`). It travels among
 * the changes, since a team's database of any release keeps those as sent.
 */
export const SCOPE = '(unchanged)';
/** The row that says whether the element has the values that were tried (`before`), and else what differs (`after`). */
export const ASKED = '(asked)';
export const ASPECTS = /** @type {const} */ (['contents', 'styles', 'position', 'picture']);

/** @typedef {typeof ASPECTS[number]} Aspect */

const UNSCOPED = "No difference found in the element's own text and main styles. The rest was not compared.";

/** @param {Change[]} rows */
export const changesIn = (rows) => rows.filter(({ property }) => property !== SCOPE && property !== ASKED);

/**
 * @param {Change[]} rows
 * @returns {string} Empty when the changes say it all.
 */
export function conclusionOf(rows) {
  const scope = rows.find(({ property }) => property === SCOPE);
  if (changesIn(rows).length) return scope?.before ?? '';
  if (!scope) return UNSCOPED;
  const agreed = ASPECTS.filter((aspect) => scope.after.split(', ').includes(aspect));
  const others = ASPECTS.filter((aspect) => !agreed.includes(aspect));
  if (!others.length && !scope.before) return 'Nothing changed: contents, styles, position and picture are the same.';
  const sentences = [
    agreed.length > 0 && `No difference found in ${agreed.join(', ')}.`,
    others.length > 0 && `Not compared: ${others.join(', ')}.`,
    scope.before,
  ];
  return sentences.filter(Boolean).join(' ');
}
