/** Keys of `sx`, and what Sass's `font: { weight: … }` leaves on a line. */
const SHORT = { p: 'padding', ml: 'margin-left', bgcolor: 'background-color', weight: 'font-weight' };

/** The CSS property that a declaration in the test apps sets. */
export function propertyOf(text) {
  const [, key = ''] = /^(?:style:)?([\w-]+)/.exec(text) ?? [];
  return SHORT[key] ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
