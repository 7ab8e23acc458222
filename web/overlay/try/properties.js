// The properties that can be tried, and what is particular to each.

/** @typedef {'space' | 'size' | 'radius' | 'type' | 'weight' | 'leading' | 'colour'} Kind */

export const SIDES = ['top', 'right', 'bottom', 'left'];
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];

/** @type {Record<string, Kind>} */
export const KINDS = {
  ...Object.fromEntries(['padding', 'margin'].flatMap((name) => SIDES.map((side) => [`${name}-${side}`, 'space']))),
  'row-gap': 'space',
  'column-gap': 'space',
  width: 'size',
  height: 'size',
  'border-radius': 'radius',
  'font-size': 'type',
  'font-weight': 'weight',
  'line-height': 'leading',
  color: 'colour',
  'background-color': 'colour',
  'border-color': 'colour',
};

/** @param {string} property */
export function longhandsOf(property) {
  if (property === 'border-radius') return CORNERS.map((corner) => `border-${corner}-radius`);
  return property === 'border-color' ? SIDES.map((side) => `border-${side}-color`) : [property];
}

/**
 * What a person means by what they typed: `12` is pixels, and `--brand` is a token.
 * @param {string} property
 * @param {string} typed
 * @returns {string | null} Null when that is no value of the property.
 */
export function meantBy(property, typed) {
  const [text, kind] = [typed.trim(), KINDS[property]];
  const number = /^-?\d*[.,]?\d+$/.test(text) ? Number(text.replace(',', '.')) : null;
  const hasNoUnit = number === 0 || kind === 'weight' || (kind === 'leading' && Number(number) < 4);
  let value = text.startsWith('--') ? `var(${text})` : text;
  if (kind === 'colour' && /^(?:[\da-f]{3}){1,2}$/i.test(text)) value = `#${text}`;
  else if (number !== null) value = `${number}${hasNoUnit ? '' : 'px'}`;
  return /^[\w#%.,()/ *+-]+$/.test(value) && !/url\(/i.test(value) && CSS.supports(property, value) ? value : null;
}
