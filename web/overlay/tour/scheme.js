// Puts a framed copy of the page into the colour scheme of a pick. Apps switch in many ways, so each is tried in turn,
// and only the paint says whether it worked.

import { schemeOf } from '../fingerprint/page.js';

/** @typedef {'light' | 'dark'} Scheme */

const QUERY = /\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/g;
const [ALWAYS, NEVER] = ['(min-width: 0px)', '(max-width: 0px)'];

/**
 * @param {Document} page
 * @param {Scheme} wanted
 * @returns {boolean} Whether the page now shows it.
 */
export function switchScheme(page, wanted) {
  const view = page.defaultView;
  if (!view || schemeOf(page) === wanted) return Boolean(view);
  // A colour that is still fading would read as the old one.
  const still = new view.CSSStyleSheet();
  still.replaceSync('* { transition: none !important; }');
  page.adoptedStyleSheets.push(still);

  for (const sheet of [...page.styleSheets, ...page.adoptedStyleSheets]) answerQueries(sheet, wanted);
  const isShown = schemeOf(page) === wanted || switchesOf(page, wanted).some((change) => tryOut(page, change, wanted));
  page.adoptedStyleSheets = page.adoptedStyleSheets.filter((sheet) => sheet !== still);
  return isShown;
}

/**
 * @param {CSSStyleSheet | CSSRule} holder
 * @param {Scheme} wanted
 */
function answerQueries(holder, wanted) {
  const { media, styleSheet } = /** @type {Partial<CSSImportRule>} */ (holder);
  const answered = media?.mediaText.replace(QUERY, (_, scheme) => (scheme === wanted ? ALWAYS : NEVER));
  if (media && answered && answered !== media.mediaText) media.mediaText = answered;
  if (styleSheet) answerQueries(styleSheet, wanted);
  try {
    for (const rule of /** @type {CSSStyleSheet} */ (holder).cssRules ?? []) answerQueries(rule, wanted);
  } catch {
    // Another origin's sheet cannot be read.
  }
}

/** @typedef {[element: Element, attribute: string, value: string][]} Switch */

/**
 * @param {Document} page
 * @param {Scheme} wanted
 * @returns {Switch[]}
 */
function switchesOf(page, wanted) {
  const root = page.documentElement;
  const holders = [root, page.body].filter(Boolean);
  const other = new RegExp(`(?<![a-z])${wanted === 'dark' ? 'light' : 'dark'}(?![a-z])`, 'g');
  /** @type {Switch} */
  const renamed = holders.flatMap((holder) =>
    [...holder.attributes]
      .filter(({ name, value }) => /^(?:class$|data-)/.test(name) && value.match(other))
      .map(({ name, value }) => /** @type {Switch[0]} */ ([holder, name, value.replace(other, wanted)])),
  );
  /** @type {Switch[]} */
  const added = holders.flatMap((holder) => [
    [[holder, 'class', `${holder.className} ${wanted}`]],
    [[holder, 'class', `${holder.className} ${wanted}-mode ${wanted}-theme theme-${wanted}`]],
    [[holder, 'data-theme', wanted]],
    [[holder, 'data-bs-theme', wanted]],
  ]);
  return [renamed, ...added];
}

/**
 * Keeps a change only if it has the effect.
 * @param {Document} page
 * @param {Switch} change
 * @param {Scheme} wanted
 */
function tryOut(page, change, wanted) {
  const earlier = change.map(([element, name]) => element.getAttribute(name));
  for (const [element, name, value] of change) element.setAttribute(name, value);
  if (schemeOf(page) === wanted) return true;
  for (const [index, [element, name]] of change.entries()) {
    const value = earlier[index];
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return false;
}
