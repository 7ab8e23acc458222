// The computed styles that a copy needs in order to look like its original.

/** @typedef {Record<string, string>} Styles */

/** @param {string} list */
const names = (list) => list.trim().split(/\s+/);

const INHERITED = names(`color color-scheme accent-color direction writing-mode visibility font-family font-size
  font-weight font-style font-stretch font-variant font-feature-settings font-variation-settings font-kerning
  font-optical-sizing font-synthesis line-height letter-spacing word-spacing text-align text-align-last text-indent
  text-transform text-shadow text-rendering text-underline-offset white-space-collapse text-wrap-mode text-wrap-style
  word-break overflow-wrap hyphens tab-size quotes list-style-type list-style-position list-style-image border-collapse
  border-spacing caption-side image-rendering -webkit-font-smoothing -webkit-text-fill-color
  -webkit-text-stroke-width -webkit-text-stroke-color`);

const INHERITED_IN_SVG = names(`fill fill-opacity fill-rule clip-rule stroke stroke-width stroke-opacity stroke-linecap
  stroke-linejoin stroke-dasharray stroke-dashoffset paint-order text-anchor dominant-baseline`);

/** Each with the value that goes without saying. */
const OWN = `display=;position=static;top=auto;right=auto;bottom=auto;left=auto;z-index=auto;float=none;clear=none;
  box-sizing=content-box;width=auto;height=auto;margin=0px;padding=0px;overflow=visible;vertical-align=baseline;
  border-width=;border-style=none;border-color=;border-radius=0px;border-image=none;outline-style=none;
  outline-width=;outline-color=;outline-offset=0px;box-shadow=none;background-color=rgba(0, 0, 0, 0);
  background-image=none;background-size=auto;background-position=0% 0%;background-repeat=repeat;
  background-clip=border-box;background-origin=padding-box;background-blend-mode=normal;mask-image=none;mask-size=auto;
  mask-position=0% 0%;mask-repeat=repeat;opacity=1;filter=none;backdrop-filter=none;mix-blend-mode=normal;
  isolation=auto;clip=auto;clip-path=none;transform=none;transform-origin=;transform-box=view-box;translate=none;
  rotate=none;scale=none;zoom=1;flex-flow=row nowrap;order=0;gap=normal;place-content=normal;place-items=normal;
  place-self=auto;grid-template-columns=none;grid-template-rows=none;grid-template-areas=none;grid-auto-flow=row;
  grid-area=auto;columns=auto;table-layout=auto;object-fit=fill;object-position=50% 50%;text-overflow=clip;
  text-decoration=;-webkit-line-clamp=none;-webkit-box-orient=horizontal;unicode-bidi=normal;appearance=none;
  resize=none;stop-color=rgb(0, 0, 0);stop-opacity=1`
  .split(/;\s*/)
  .map((pair) => pair.split('='));

/**
 * @param {CSSStyleDeclaration} computed
 * @param {{isSvg?: boolean, isStyledByBrowser?: boolean}} [kind] What a browser styles by itself needs every value said.
 * @returns {{own: Styles, inherited: Styles}}
 */
export function readStyles(computed, { isSvg, isStyledByBrowser } = {}) {
  /** @type {{own: Styles, inherited: Styles}} */
  const { own, inherited } = { own: {}, inherited: {} };
  for (const [property, usual] of OWN) {
    const value = computed.getPropertyValue(property);
    if (value && (value !== usual || isStyledByBrowser)) own[property] = value;
  }
  for (const property of isSvg ? [...INHERITED, ...INHERITED_IN_SVG] : INHERITED) {
    inherited[property] = computed.getPropertyValue(property);
  }
  // Clamped lines report another display than the one that clamps them.
  if (computed.webkitLineClamp !== 'none' && computed.webkitBoxOrient === 'vertical') own.display = '-webkit-box';
  return { own, inherited };
}

/**
 * @param {Styles} styles
 * @param {Styles} [known] Left out where equal.
 */
export function declarations(styles, known = {}) {
  const needed = Object.entries(styles).filter(([property, value]) => value && value !== known[property]);
  return needed.map(([property, value]) => `${property}:${value};`).join('');
}

/** Marks what is missing from a picture. */
export const HATCHED = { background: 'repeating-linear-gradient(135deg, #8884 0 4px, #8881 4px 8px)' };
