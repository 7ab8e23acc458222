// The page's own fonts, as rules that hold their files.

/** @import { Gap } from '../../common/review/picture-notes.js' */
import { dataUrlOf, URL_VALUE } from './files.js';

const EVERY_CHARACTER = 'U+0-10FFFF';

/** @type {Map<string, string>} Fonts are large, and seldom edited. */
const knownFonts = new Map();

/**
 * The `@font-face` rules of the fonts that the page has loaded and the copy uses.
 * @param {Document} page
 * @param {Set<string>} stacks Values of `font-family`.
 * @param {Set<Gap>} gaps
 */
export async function fontRules(page, stacks, gaps) {
  const families = new Set([...stacks].flatMap((stack) => stack.split(',').map(bare)));
  const faces = [...page.fonts].filter(({ status, family }) => status === 'loaded' && families.has(bare(family)));
  if (!faces.length) return '';
  const rules = [...page.styleSheets, ...page.adoptedStyleSheets].flatMap(faceRulesIn);
  const written = await Promise.all(
    faces.map(async (face) => {
      const rule = rules.findLast((candidate) => declares(candidate, face));
      const file = rule && (await fontFile(rule, page));
      if (!file) gaps.add('font');
      return file ? `@font-face{${rule.style.cssText};src:url("${file}")}` : '';
    }),
  );
  return written.join('');
}

/** @param {string} family */
const bare = (family) => family.trim().replace(/["']/g, '').toLowerCase();

/**
 * @param {CSSStyleSheet | CSSRule} holder
 * @returns {CSSFontFaceRule[]}
 */
function faceRulesIn(holder) {
  try {
    const { styleSheet, cssRules } = /** @type {CSSImportRule & CSSGroupingRule} */ (holder);
    return [...((styleSheet ?? { cssRules }).cssRules ?? [])].flatMap((rule) => {
      if (rule.type === CSSRule.STYLE_RULE) return [];
      return rule.type === CSSRule.FONT_FACE_RULE ? /** @type {CSSFontFaceRule} */ (rule) : faceRulesIn(rule);
    });
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/**
 * @param {CSSFontFaceRule} rule
 * @param {FontFace} face
 */
function declares({ style }, face) {
  const value = (/** @type {string} */ name, usual = 'normal') => style.getPropertyValue(name) || usual;
  const isSameCut = value('font-weight') === face.weight && value('font-style') === face.style;
  const isSameRange = value('unicode-range', EVERY_CHARACTER) === face.unicodeRange;
  return bare(value('font-family')) === bare(face.family) && isSameCut && isSameRange;
}

/**
 * @param {CSSFontFaceRule} rule
 * @param {Document} page
 */
async function fontFile(rule, page) {
  const sources = [...rule.style.getPropertyValue('src').matchAll(URL_VALUE)].map(([, address]) => address);
  for (const source of sources.filter((address) => !/\.(?:eot|svg)\b/.test(address.slice(0, 2000)))) {
    const address = new URL(source, rule.parentStyleSheet?.href ?? page.baseURI).href;
    const file = knownFonts.get(address) ?? (await dataUrlOf(address));
    if (!file) continue;
    knownFonts.set(address, file);
    return file;
  }
  return null;
}
