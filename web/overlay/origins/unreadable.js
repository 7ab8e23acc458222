// A sheet from another origin takes part in the cascade unseen. So each winner is put to the test: for a moment, and
// with nothing painted, a rule right after its own gives another value. If the element does not take that, it lost.

/** @import { Finding } from './types.js' */
import { isCustom } from './properties.js';

const KEYWORDS = `center end column row wrap nowrap dotted solid relative absolute grid flex hidden visible italic
  uppercase underline pointer collapse preserve content-box border-box no-repeat serif auto none normal`.split(/\s+/);
/** Of these `getComputedStyle` gives what layout made of them, which can stay the same under another value. */
const LAID_OUT = /^(?:width|height|(?:inline|block)-size|grid-template-.*)$/;

/**
 * Without the losers. Those that cannot be tested are marked as unsure.
 * @param {Finding[]} findings
 * @returns {Finding[]}
 */
export function confirmed(findings) {
  const trials = findings.map((finding, index) => {
    const before = isTestable(finding) ? shown(finding) : null;
    return { finding, before, value: before === null ? undefined : otherValue(finding.longhand, before, index) };
  });
  const tested = trials.filter(({ value }) => value);
  const guards = tested.map(({ finding }) => insertAfter(finding, 'transition: none !important'));
  const probes = tested.map(({ finding, value }) =>
    insertAfter(finding, `${finding.longhand}: ${value} ${finding.important ? '!important' : ''}`),
  );
  const results = trials.map(({ finding, value }) => value && shown(finding));
  for (const remove of probes) remove();
  // The old values must be back before transitions are.
  for (const { finding } of tested) shown(finding);
  for (const remove of guards) remove();

  // The pointer is usually on the element, and then its hover rule is what overrides.
  const inStates = new Set(findings.filter(({ state }) => state).map(({ longhand }) => longhand));
  return trials.flatMap(({ finding, before, value }, index) => {
    if (value && results[index] === before && !inStates.has(finding.longhand)) return [];
    return value && results[index] === value ? finding : { ...finding, unsure: true };
  });
}

/** @param {Finding} finding */
function isTestable({ match, state, longhand, shownBy }) {
  const isPlain = match.rule.rule && 'selectorText' in match.rule.rule && !match.pseudo && !state;
  const isReadable = 'computedStyleMap' in shownBy || !LAID_OUT.test(longhand);
  return isPlain && isReadable && !/^(?:transition|animation|all$)/.test(longhand);
}

/**
 * The map lays nothing out, but Firefox lacks it.
 * @param {Finding} finding
 */
const shown = ({ shownBy, longhand }) =>
  String(shownBy.computedStyleMap?.().get(longhand) ?? getComputedStyle(shownBy).getPropertyValue(longhand));

/**
 * @param {string} longhand
 * @param {string} current
 * @param {number} serial Keeps one trial's value from passing for another's.
 */
function otherValue(longhand, current, serial) {
  if (isCustom(longhand)) return `trial-${serial}`;
  const [length, colour] = [`${serial + 101}px`, `rgb(1, 2, ${serial % 256})`];
  const values = [length, colour, `${colour} 1px 1px 0px 0px`, ...(longhand === 'opacity' ? ['0.25'] : ['7'])];
  return [...values, ...KEYWORDS].find((value) => value !== current && CSS.supports(longhand, value));
}

/**
 * @param {Finding} finding
 * @param {string} declaration
 * @returns {() => void} Takes it out again.
 */
function insertAfter({ match }, declaration) {
  const rule = /** @type {CSSStyleRule} */ (match.rule.rule);
  const parent = /** @type {CSSGroupingRule} */ (rule.parentRule ?? rule.parentStyleSheet);
  const indexOf = (/** @type {CSSRule} */ wanted) => Array.prototype.indexOf.call(parent.cssRules, wanted);
  const added = parent.cssRules[parent.insertRule(`${rule.selectorText} { ${declaration} }`, indexOf(rule) + 1)];
  return () => parent.deleteRule(indexOf(added));
}
