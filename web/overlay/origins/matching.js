// Which rules apply to which elements.

/** @import { Root } from '../shell/page-tree.js' */
/** @import { Sheets } from './sheets.js' */
/** @import { Match, StyleRule } from './types.js' */
import { rootOf } from '../shell/page-tree.js';
import {
  argumentAt,
  inState,
  isMatch,
  STATES,
  selectFrom,
  specificity,
  split,
  splitPseudo,
  withSubject,
} from './selectors.js';
import { TOP_LEVEL } from './sheets.js';

const UNSCOPED = Number.MAX_SAFE_INTEGER;
const PROBE = '--remarq-container';

/**
 * @param {Element[]} elements
 * @param {Map<Root, Sheets>} sheets
 */
export function matchAll(elements, sheets) {
  const matches = new Map(elements.map((element) => [element, inlineStyle(element)]));
  // Rule by rule, since the browser keeps only a few parsed selectors.
  for (const [root, { rules }] of sheets) {
    for (const rule of rules.filter(({ active, style }) => active && style.length)) {
      for (const selector of split(rule.selector)) {
        for (const match of matchesOf(rule, selector, root, elements)) matches.get(match.element)?.push(match);
      }
    }
  }
  return matches;
}

/**
 * @param {Element} element
 * @returns {Match[]}
 */
function inlineStyle(element) {
  const { style } = /** @type {HTMLElement} */ (element);
  if (!style?.length) return [];
  const rule = { ...TOP_LEVEL, selector: 'style', rule: null, style, order: 0 };
  const states = Object.keys(STATES);
  return [{ rule, element, selector: 'style', pseudo: '', states, specificity: 0, depth: 0, distance: UNSCOPED }];
}

/**
 * @param {StyleRule} rule
 * @param {string} selector
 * @param {Root} root
 * @param {Element[]} elements
 * @returns {Match[]}
 */
function matchesOf(rule, selector, root, elements) {
  const [base, pseudo] = splitPseudo(selector);
  const allStates = Object.keys(STATES);
  const isStateless = inState(base, '') === base;
  const variants = isStateless ? [base] : allStates.map((state) => inState(base, state));
  return elements.flatMap((element) => {
    const reaches = variants.map((variant) => reach(element, variant, root, rule));
    const found = reaches.find(Boolean);
    if (!found || !containersHold(rule, element, pseudo)) return [];
    const states = allStates.filter((_, index) => isStateless || reaches[index]);
    return { rule, element, selector, pseudo, states, specificity: specificity(selector), ...found };
  });
}

/**
 * @param {Element} element
 * @param {string} selector
 * @param {Root} root Where the rule stands.
 * @param {StyleRule} rule
 * @returns {Pick<Match, 'depth' | 'distance'> | null}
 */
function reach(element, selector, root, rule) {
  const at = (/** @type {number} */ depth) => ({ depth, distance: UNSCOPED });
  const crossing = selector.includes('::') && /::(slotted|part)\(/.exec(selector);
  if (crossing) {
    const start = crossing.index + crossing[0].length;
    const inner = argumentAt(selector, start);
    const outer = withSubject(selector.slice(0, crossing.index));
    if (crossing[1] === 'slotted') {
      const slots = slotsOf(element);
      const index = slots.findIndex((slot) => rootOf(slot) === root && isMatch(slot, outer));
      return index >= 0 && isMatch(element, inner) ? at(index + 1) : null;
    }
    const depth = partDepth(element, inner.split(' '), outer, root);
    return depth && isMatch(element, `*${selector.slice(start + inner.length + 1)}`) ? at(depth) : null;
  }
  if (element.shadowRoot === root) return isHost(element, selector) ? at(1) : null;
  if (rootOf(element) !== root) return null;
  if (rule.scope) return reachInScope(element, selector, rule);
  return isMatch(element, selector) ? at(0) : null;
}

/** @param {Element} element */
function slotsOf(element) {
  const slots = [];
  for (let slot = element.assignedSlot; slot; slot = slot.assignedSlot) slots.push(slot);
  return slots;
}

/**
 * @param {Element} element
 * @param {string} selector
 * @returns {boolean}
 */
function isHost(element, selector) {
  const [opening, name] = /^:(host-context|host|is|where)(?:\(|$)/.exec(selector) ?? [];
  if (!opening?.endsWith('(')) return name === 'host';
  const inner = argumentAt(selector, opening.length);
  if (opening.length + inner.length + 1 < selector.length) return false;
  if (name === 'host') return isMatch(element, inner);
  if (name === 'host-context') return isMatch(element, `${inner}, ${inner} *`);
  return split(inner).some((one) => isHost(element, one));
}

/**
 * How far out the host stands that shows the element under these part names. Zero if none does.
 * @param {Element} element
 * @param {string[]} wanted
 * @param {string} hostSelector
 * @param {Root} root
 */
function partDepth(element, wanted, hostSelector, root) {
  const hostOf = (/** @type {Element} */ inner) => /** @type {ShadowRoot} */ (rootOf(inner)).host;
  let names = [...element.part];
  for (let host = hostOf(element), depth = -1; host && names.length; host = hostOf(host), depth--) {
    if (rootOf(host) === root)
      return wanted.every((name) => names.includes(name)) && isMatch(host, hostSelector) ? depth : 0;
    const exported = split(host.getAttribute('exportparts') ?? '').map((pair) => pair.split(/\s*:\s*/));
    names = exported.flatMap(([inner, outer = inner]) => (names.includes(inner) ? outer : []));
  }
  return 0;
}

/**
 * @param {Element} element
 * @param {string} selector
 * @param {StyleRule} rule
 */
function reachInScope(element, selector, { scope, sheet }) {
  /** @type {Element[]} */
  const path = [];
  for (let top = /** @type {Element | null} */ (element); top; top = top.parentElement) {
    const isRoot = scope?.start ? isMatch(top, scope.start) : top === sheet?.ownerNode?.parentElement;
    if (isRoot) {
      const limit = split(scope?.end ?? '').map((one) => (one.includes(':scope') ? one : `:scope ${one}`));
      const isCutOff = limit.length && selectFrom(top, limit.join()).some((end) => path.includes(end));
      const isSelected = path.length ? selectFrom(top, selector).includes(element) : isMatch(element, selector);
      if (isSelected && !isCutOff) return { depth: 0, distance: path.length };
    }
    path.push(top);
  }
  return null;
}

/**
 * No call evaluates a container query, so a sheet of our own asks it for a moment.
 * @param {StyleRule} rule
 * @param {Element} element
 * @param {string} pseudo
 */
function containersHold({ containers }, element, pseudo) {
  if (!containers.length) return true;
  const classes = [...element.classList].map((name) => `.${CSS.escape(name)}`);
  const selector = CSS.escape(element.localName) + classes.join('') + pseudo;
  const queries = containers.map((query) => `@container ${query} {`).join('');
  const probe = new (element.ownerDocument.defaultView ?? window).CSSStyleSheet();
  probe.replaceSync(`${selector} { ${PROBE}: no } ${queries} ${selector} { ${PROBE}: yes }`);

  const adopted = rootOf(element).adoptedStyleSheets;
  adopted.push(probe);
  const answer = getComputedStyle(element, pseudo).getPropertyValue(PROBE);
  adopted.pop();
  return answer === 'yes';
}
