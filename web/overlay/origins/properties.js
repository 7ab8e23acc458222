// What CSS says about properties.
import { split } from './selectors.js';

const INHERITED =
  /^(?:color$|font-|line-height|letter-spacing|word-|text-(?:align|indent|transform|shadow|wrap|underline-offset)|white-space|overflow-wrap|hyphens|visibility|cursor|direction|list-style|fill|stroke|caret-color|accent-color|border-collapse|--)/;
const LAYOUT =
  /^(?:display|(?:row|column)-gap|(?:align|justify)-(?:items|content)|flex-(?:direction|wrap)|grid-(?:template|auto)-.*)$/;
const BOX = /^(?:padding-|margin-|(?:min-|max-)?(?:width|height)$|background-|border-(?!image)|box-shadow)/;
const VARIABLE = /var\((--[^,()\s]+)(?:,\s*((?:[^()]|\([^()]*\))*))?\)/g;

/** What the browser's own sheet sets, and so is not inherited even where the values agree. */
const BROWSER_SETS = /** @type {const} */ ([
  ['button, input, select, textarea', /^(?:color|font|line-height|letter-|word-spacing|text-(?!wrap)|cursor)/],
  ['a[href]', /^(?:color|cursor)/],
  ['h1, h2, h3, h5, h6', /^font-(?:size|weight)$/],
  ['h4, b, strong, th', /^font-weight/],
  ['code, kbd, pre, samp', /^font-family/],
  ['em, i, cite, address', /^font-style/],
  ['ul, ol', /^list-style-type/],
  ['mark, dialog, hr', /^color/],
]);

/** @param {string} longhand */
export const isInherited = (longhand) => INHERITED.test(longhand);

/** @param {string} longhand */
export const placesChildren = (longhand) => LAYOUT.test(longhand);

/** @param {string} longhand */
export const drawsBox = (longhand) => BOX.test(longhand);

/** @param {string} name */
export const isCustom = (name) => name.startsWith('--');

/** @param {string} name A generator's own variables are in no file, but may lead to the theme. */
export const isPlumbing = (name) => /^--(?:tw|un)-/.test(name);

/**
 * @param {Element} element
 * @param {string} longhand
 */
export const browserSets = (element, longhand) =>
  BROWSER_SETS.some(([tags, properties]) => properties.test(longhand) && element.matches(tags));

/**
 * A declared value with its custom properties filled in.
 * @param {string} value
 * @param {Element} element
 */
export function withVariables(value, element) {
  const computed = getComputedStyle(element);
  return value.replace(VARIABLE, (whole, name, fallback) => computed.getPropertyValue(name) || (fallback ?? whole));
}

/**
 * The name under which a logical longhand competes.
 * @param {string} longhand
 * @param {CSSStyleDeclaration} computed
 */
export function physical(longhand, computed) {
  if (isCustom(longhand) || !/inline|block|-(?:start|end)-(?:start|end)-/.test(longhand)) return longhand;
  const { writingMode, direction } = computed;
  const isVertical = /^(?:vertical|sideways)/.test(writingMode);
  const inline = isVertical ? ['top', 'bottom'] : ['left', 'right'];
  if ((direction === 'rtl') !== (writingMode === 'sideways-lr')) inline.reverse();
  const block = isVertical ? ['left', 'right'] : ['top', 'bottom'];
  if (writingMode.endsWith('-rl')) block.reverse();
  const side = (/** @type {string[]} */ axis, /** @type {string} */ end) => axis[Number(end === 'end')];
  return longhand
    .replace(/(inline|block)-size/, (_, axis) => ((axis === 'inline') === isVertical ? 'height' : 'width'))
    .replace(/(?:inset-)?(inline|block)-(start|end)/, (_, axis, end) => side(axis === 'inline' ? inline : block, end))
    .replace(/(start|end)-(start|end)/, (_, first, second) => {
      const corner = [side(block, first), side(inline, second)];
      return (isVertical ? corner.reverse() : corner).join('-');
    });
}

/** @type {Map<string, string[]>} */
const expansions = new Map();

/** @param {string} name */
function longhandsOf(name) {
  if (isCustom(name) || name === 'all') return [name];
  let longhands = expansions.get(name);
  if (!longhands) {
    const { style } = document.createElement('div');
    style.setProperty(name, 'initial');
    longhands = [...style];
    expansions.set(name, longhands);
  }
  return longhands;
}

/**
 * A block's declarations as the browser spells them, with shorthands where it can. Of a shorthand with `var()` that a
 * later longhand overrides in part, it keeps only longhands without values.
 * @param {CSSStyleDeclaration} style
 */
export function declarationsOf(style) {
  return split(style.cssText, ';').map((text) => {
    const colon = text.indexOf(':');
    const name = text.slice(0, colon);
    const value = text.slice(colon + 1).replace(/!important$/, '');
    return { name, value: value.trim(), longhands: longhandsOf(name) };
  });
}
