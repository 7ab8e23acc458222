// Whether an element now has the values that were tried on it.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Change } from '../../common/wire/types.js' */
import { withHexColours } from '../../common/review/colours.js';
import { ASKED } from '../../common/review/findings.js';
import { grouped, triedOf } from '../../common/review/tried.js';
import { textIn, textRuns } from '../fingerprint/words.js';

const MOST_ELEMENTS = 300;
const LONGEST = 1000;

/**
 * @param {Element} element
 * @param {string} property
 */
export function shownValue(element, property) {
  const value = withHexColours(getComputedStyle(element).getPropertyValue(property));
  return value.replace(/-?\d+\.\d+(?=px)/g, (number) => String(Math.round(Number(number) * 100) / 100));
}

/**
 * @param {Fingerprint} fingerprint
 * @param {Element} element
 * @returns {Change | null} Null when nothing was tried.
 */
export function askedRow(fingerprint, element) {
  const tried = triedOf(fingerprint);
  if (!tried.length) return null;
  const styles = tried.filter(({ property }) => property !== 'text');
  const pairs = styles.map(({ property, to, shown = to }) => ({
    property,
    from: shownValue(element, property),
    to: shown,
  }));
  const misses = grouped(pairs.filter(({ from, to }) => from !== to)).map(
    (miss) => `${miss.property} is ${miss.from}, not ${miss.to}`,
  );
  const text = tried.find(({ property }) => property === 'text');
  // Any element with a child has an empty run, so a text that was to go is looked for itself.
  const isMissed = text && (text.to ? !shows(element, text.to) : shows(element, text.from));
  if (isMissed) misses.unshift('the text is another');
  return { property: ASKED, before: misses.length ? 'no' : 'yes', after: misses.join('; ').slice(0, LONGEST) };
}

/**
 * @param {Element} element
 * @param {string} text
 */
function shows(element, text) {
  const holders = [element, ...element.querySelectorAll('*')]
    .slice(0, MOST_ELEMENTS)
    .filter((one) => one.checkVisibility());
  const texts = holders.flatMap((holder) => [holder.textContent ?? '', ...textRuns(holder).map(textIn)]);
  return texts.some((shown) => shown.replace(/\s+/g, ' ').trim() === text);
}
