// Names sheets and selectors as their authors would know them.

/** @import { RecordedRule, SheetName, StyleRule } from './types.js' */
import { cssModule } from '../fingerprint/classes.js';
import { tidy } from '../fingerprint/text.js';
import { mapClasses } from './selectors.js';

const NAME_LIMIT = 300;
const PACKAGE = /.*(?:node_modules|\/npm|unpkg\.com|\/ajax\/libs|bootstrapcdn\.com)\/((?:@[^/]+\/)?[^/@]+)/;
/** What Vue, Svelte, Astro, Angular and styled-jsx add to keep a rule to one component. */
const SCOPE_MARK =
  /:where\((?:\.(?:svelte|astro|s)-[\w-]+|\[data-astro-cid-\w+\])\)|\.(?:svelte-[a-z\d]{5,8}|s-[\w-]{12}|jsx-[\da-f]{6,})(?![\w-])|\[(?:data-v-[\da-f]{8}|data-astro-cid-|_ngcontent-)[\w-]*\]/g;

/**
 * @param {CSSStyleSheet | null} sheet
 * @returns {SheetName}
 */
export function sheetName(sheet) {
  if (!sheet) return { kind: 'attribute' };
  if (scriptClass(sheet)) return { kind: 'script' };
  const file = ownerOf(sheet)?.getAttribute?.('data-vite-dev-id');
  const address = (file ?? sheet.href ?? '').split(/[?#]/)[0];
  if (!address || /^(?:blob|data):/.test(address)) return { kind: 'element' };
  const library = PACKAGE.exec(address)?.[1];
  if (library) return { kind: 'link', library: tidy(library) };
  // By parts, since a mask for an address would take a name such as `site@2.css` for all of it.
  const path = file ? address : new URL(address).pathname;
  const name = path.split('/').map((part) => tidy(part));
  return { kind: file ? 'file' : 'link', name: name.join('/').slice(-NAME_LIMIT) };
}

/** @param {CSSStyleSheet} sheet */
const ownerOf = (sheet) => /** @type {Element | null} */ (sheet.ownerNode);

/**
 * What the classes look like that a CSS-in-JS library makes up for this sheet, if one fills it.
 * @param {CSSStyleSheet | null} sheet
 */
export function scriptClass(sheet) {
  const owner = sheet && ownerOf(sheet);
  const key = owner?.getAttribute?.('data-emotion')?.split(' ')[0];
  if (key) return (/** @type {string} */ name) => name.startsWith(`${key}-`);
  if (!owner?.hasAttribute?.('data-styled')) return null;
  return (/** @type {string} */ name, isFirst = false) =>
    /^[a-zA-Z-]{4,8}$/.test(name) && !name.startsWith('sc-') && (isFirst || /.[A-Z]/.test(name));
}

/**
 * @param {StyleRule} rule
 * @returns {Pick<RecordedRule, 'selector' | 'scoped' | 'parts' | 'library'>}
 */
export function writtenSelector({ selector, sheet }) {
  const isMadeUp = scriptClass(sheet);
  const unmarked = selector.replace(SCOPE_MARK, (_, /** @type {number} */ index) =>
    /^[ >+~,(]?$/.test(selector[index - 1] ?? '') ? '*' : '',
  );
  let scoped = unmarked === selector ? undefined : '';
  /** @type {string[] | undefined} */
  let parts;
  const plain = mapClasses(unmarked.replaceAll(':where(:scope) ', ''), (name, text) => {
    if (isMadeUp?.(name, selector.startsWith(text))) {
      parts ??= name.match(/Mui[A-Za-z]+-[a-z][A-Za-z]*/g) ?? undefined;
      return '&';
    }
    const module = isMadeUp ? null : cssModule(name);
    if (module) scoped = module.moduleHint;
    return module ? `.${module.localName}` : text;
  });
  return { selector: plain, scoped, parts, library: parts && '@mui/material' };
}

/**
 * The keys of the `sx` props that React handed down to this very element.
 * @param {Element} element
 */
export function sxKeys(element) {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  const keys = [];
  let fiber = key && Reflect.get(element, key).return;
  for (; fiber && typeof fiber.type !== 'string'; fiber = fiber.return) {
    const parts = [fiber.memoizedProps?.sx].flat();
    keys.push(...parts.flatMap((part) => (typeof part === 'function' ? '*' : Object.keys(part || {}))));
  }
  return [...new Set(keys)];
}
