/** @import { Cascade } from './cascade.js' */
/** @import { StyleRule } from './types.js' */
import { tidy } from '../fingerprint/text.js';
import { rootOf } from '../shell/page-tree.js';
import { scriptClass, sheetName, writtenSelector } from './naming.js';
import { classesIn, split } from './selectors.js';

const MOST_BYTES = 1000;

/**
 * The element's classes that a utility framework may have generated, whether or not they apply now. The server takes
 * out those that the project's own sheets define.
 * @param {Cascade} cascade
 * @param {Element} element
 */
export function utilitiesOf(cascade, element) {
  const sheets = cascade.sheets.get(rootOf(element));
  const generated = new Set();
  for (const rule of sheets?.rules ?? []) {
    for (const selector of split(rule.selector)) {
      const classes = classesIn(selector);
      // A variant's selector also names other classes, such as `group`.
      const own = classes.find((name) => name.includes(':')) ?? (new Set(classes).size === 1 ? classes[0] : '');
      if (element.classList.contains(own) && isGenerated(rule, selector === `.${own}`, sheets?.hasGenerator)) {
        generated.add(own);
      }
    }
  }
  let room = MOST_BYTES;
  const names = [...element.classList].filter((name) => generated.has(name)).map((name) => tidy(name));
  return names.filter((name) => {
    room -= name.length + 3;
    return room >= 0;
  });
}

/**
 * @param {StyleRule} rule
 * @param {boolean} isBareClass
 * @param {boolean | undefined} hasGenerator
 */
function isGenerated(rule, isBareClass, hasGenerator) {
  if (scriptClass(rule.sheet) || writtenSelector(rule).scoped !== undefined) return false;
  if (rule.inUtilities || (hasGenerator && !sheetName(rule.sheet).library)) return true;
  // As Bootstrap and Bulma make theirs.
  const longhands = [...rule.style].filter((longhand) => !longhand.startsWith('--'));
  const isForced = longhands.length > 0 && longhands.every((longhand) => rule.style.getPropertyPriority(longhand));
  return isForced && isBareClass;
}
