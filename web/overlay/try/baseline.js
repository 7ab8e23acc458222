// An element's values before any is tried, each with the rule that gives it.

/** @import { Cascade } from '../origins/cascade.js' */
/** @import { Cascade as Recorded, Finding } from '../origins/types.js' */
/** @import { Utility } from './utility.js' */
import { shownValue } from '../evidence/asked.js';
import { isInherited } from '../origins/properties.js';
import { Recorder } from '../origins/record.js';
import { classesIn } from '../origins/selectors.js';
import { confirmed } from '../origins/unreadable.js';
import { utilitiesOf } from '../origins/utilities.js';
import { KINDS, longhandsOf, SIDES } from './properties.js';
import { parseUtility } from './utility.js';

const ROOM = 2000;

/**
 * @typedef {object} Baseline
 * @property {string} from
 * @property {boolean} [isUniform] Whether all sides have that value.
 * @property {Pick<Recorded, 'sheets' | 'rules' | 'utilities'>} [cascade] Absent unless one rule gives all of it.
 * @property {Utility | null} utility
 */

/**
 * @param {Element} element
 * @param {Cascade} cascade
 * @returns {Map<string, Baseline>}
 */
export function baselinesOf(element, cascade) {
  const generated = utilitiesOf(cascade, element);

  /** @type {(property: string) => Baseline} */
  const read = (property) => {
    const own = { from: shownValue(element, property), isUniform: isUniform(element, property) || undefined };
    const found = findingsFor(element, cascade, property);
    const findings = cascade.isPartlyHidden ? confirmed(found) : found;
    const [first] = findings;
    if (!first || findings.length < found.length) return { ...own, utility: null };
    const utilities = first.on
      ? []
      : classesIn(first.match.selector)
          .filter((name) => generated.includes(name))
          .slice(0, 1);
    const recorder = new Recorder(cascade);
    const rules = recorder.record(findings, ROOM);
    const utility = utilities.length ? parseUtility(utilities[0], property) : null;
    return { ...own, cascade: { sheets: recorder.sheets, rules, utilities }, utility };
  };
  return new Map(Object.keys(KINDS).map((property) => [property, read(property)]));
}

/**
 * @param {Element} element
 * @param {Cascade} cascade
 * @param {string} property
 * @returns {Finding[]}
 */
function findingsFor(element, cascade, property) {
  const winnerOf = (/** @type {string} */ name) =>
    isInherited(name) ? cascade.definition(element, name, '') : cascade.winners(element).get(name);
  const winners = longhandsOf(property).map(winnerOf);
  const rule = winners[0]?.match.rule;
  // A `background` with an image in it is more than its colour.
  const hasImage = property === 'background-color' && getComputedStyle(element).backgroundImage !== 'none';
  if (hasImage || winners.some((winner) => winner?.match.rule !== rule)) return [];
  return winners.flatMap((winner) =>
    winner ? [{ ...winner, on: winner.match.element === element ? '' : 'ancestor', state: '', shownBy: element }] : [],
  );
}

/**
 * @param {Element} element
 * @param {string} property
 */
function isUniform(element, property) {
  const family = /^(?:padding|margin)/.exec(property)?.[0];
  const names = family ? SIDES.map((side) => `${family}-${side}`) : ['row-gap', 'column-gap'];
  return names.includes(property) && new Set(names.map((name) => shownValue(element, name))).size === 1;
}
