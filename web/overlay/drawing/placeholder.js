// The looks of a field's placeholder.

/** @import { Styles } from './styles.js' */
import { Cascade } from '../origins/cascade.js';
import { withVariables } from '../origins/properties.js';
import { readStyles } from './styles.js';

const PSEUDO = '::placeholder';
const BOX = ['display', 'width', 'height', 'padding', 'border-width'];

/**
 * @param {Element} field
 * @returns {Styles}
 */
export function placeholderStyles(field) {
  const [computed, ofField] = [getComputedStyle(field, PSEUDO), getComputedStyle(field)];
  // WebKit answers with the field's own styles, so there the page's rules are read.
  if (BOX.every((name) => computed.getPropertyValue(name) === ofField.getPropertyValue(name))) return declared(field);
  const { own, inherited } = readStyles(computed);
  return { ...inherited, opacity: own.opacity };
}

/** @param {Element} field */
function declared(field) {
  const winners = [...new Cascade(field).winners(field, '', PSEUDO).values()];
  const values = winners.map(({ match, longhand }) => [longhand, match.rule.style.getPropertyValue(longhand)]);
  // The field's copy names a fill colour, which would be inherited, and hide any `color`.
  const styles = { '-webkit-text-fill-color': 'currentcolor' };
  return { ...styles, ...Object.fromEntries(values.map(([name, value]) => [name, withVariables(value, field)])) };
}
