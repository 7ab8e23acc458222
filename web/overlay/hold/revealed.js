// What style rules show only while the pointer or the focus is where it is now.

import { inState, isMatch, namesOf, selectFrom, split, splitPseudo } from '../origins/selectors.js';
import { Sheets } from '../origins/sheets.js';
import { lineage, rootOf } from '../shell/page-tree.js';

const MOST_NEIGHBOURS = 500;
const STATE = /(?<!\\):(?:hover|focus(?:-visible|-within)?)(?![\w-])/g;
const SHOWS = /^(?:display|visibility|opacity|content|clip|clip-path|max-height|grid-template-rows)$/;
/** These bring a floating box into view. On any other they are an effect, such as a picture that zooms. */
const MOVES = /^(?:transform|translate|scale|top|right|bottom|left|height)$/;
/** As a side bar that unfolds under the pointer. */
const UNFOLDS = /^(?:max-)?(?:width|height)$/;

/** @typedef {{element: Element, pseudo: string, properties: string[], kind: 'hover' | 'focus'}} Revealed */

/**
 * An element's own hover colour is not among them: it is recorded and pictured at rest.
 * @param {Element} picked
 * @returns {Revealed[]}
 */
export function revealedAround(picked) {
  const holders = lineage(picked);
  const known = namesOf(neighboursOf(holders));

  /** @type {Revealed[]} */
  const found = [];
  for (const root of new Set(holders.map(rootOf))) {
    const rules = new Sheets(root, known).rules.filter(({ active, selector }) => active && selector.match(STATE));
    for (const { selector: list, style } of rules) {
      const properties = [...style].filter((name) => !/^(?:transition|animation)/.test(name));
      const declares = (/** @type {RegExp} */ kind) => properties.some((name) => kind.test(name));
      if (![SHOWS, MOVES, UNFOLDS].some(declares)) continue;
      for (const [selector, pseudo] of split(list).map(splitPseudo)) {
        if (pseudo && !/^::(?:before|after)$/.test(pseudo)) continue;
        for (const element of matchedByState(root, selector)) {
          const isItself = !pseudo && element.matches(selector.replace(STATE, ':scope'));
          const floats = /absolute|fixed/.test(getComputedStyle(element, pseudo).position);
          const unfolds = holders.indexOf(element) > 0 && declares(UNFOLDS);
          const shows = !isItself && (declares(SHOWS) || (floats && declares(MOVES)));
          const kind = /(?<!\\):hover/.test(selector) ? 'hover' : 'focus';
          if (shows || unfolds) found.push({ element, pseudo, properties, kind });
        }
      }
    }
  }
  return found;
}

/**
 * The holders, and all that is in the widest of them that is not too large.
 * @param {Element[]} holders
 */
function neighboursOf(holders) {
  const tooLarge = holders.findIndex((holder) => holder.querySelectorAll('*').length > MOST_NEIGHBOURS);
  const small = tooLarge < 0 ? holders : holders.slice(0, tooLarge);
  return [...new Set([...holders, ...small.flatMap((holder) => [...holder.querySelectorAll('*')])])];
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
function matchedByState(root, selector) {
  const atRest = inState(selector, '');
  return selectFrom(root, selector).filter((element) => !isMatch(element, atRest));
}
