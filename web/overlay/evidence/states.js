// The rules that style some elements only under the pointer or the focus. They are read from the sheets, since no
// script can put an element in such a state.

/** @import { StyleRule } from '../origins/types.js' */
import { readableValue } from '../fingerprint/appearance.js';
import { withVariables } from '../origins/properties.js';
import { inState, isMatch, namesOf, specificity, split, splitPseudo } from '../origins/selectors.js';
import { Sheets } from '../origins/sheets.js';
import { lineage, rootOf } from '../shell/page-tree.js';

/** @typedef {{element: Element, rule: StyleRule, selector: string, pseudo: string, state: string}} StateRule */

const STATES = ['hover', 'focus', 'active'];
const ANY_STATE =
  /(?<![\\:]):(?:hover|active|focus(?:-visible|-within)?|checked|disabled|(?:user-)?(?:in)?valid|visited|target|open|placeholder-shown)(?![\w-])/g;
const REVEALS = /(?:^|; )(?:display|visibility|opacity: 1;)/;

export class States {
  /** @type {StateRule[]} */
  #rules = [];
  /** @type {Set<string>} The media queries that hold among the elements' rules. */
  queries = new Set();
  hasUnreadable = false;
  /** @type {StyleRule[]} Those of every width and state. */
  #plausible = [];
  #parts;

  /** @param {Element[]} parts An element, then those inside it. */
  constructor(parts) {
    this.#parts = parts;
    const elements = [...lineage(parts[0]).slice(1), ...parts];
    const known = namesOf(elements);
    for (const root of new Set(elements.map(rootOf))) {
      const sheets = new Sheets(root, known);
      const own = elements.filter((element) => rootOf(element) === root);
      this.hasUnreadable ||= sheets.hasUnreadable;
      this.#plausible.push(...sheets.rules);
      for (const rule of sheets.rules.filter(({ active }) => active)) this.#add(rule, own);
    }
  }

  /** Whether the pointer or the focus is changing how the element looks right now. */
  get isStirred() {
    return this.#inForce().length > 0;
  }

  /** Whether the element shows only while the pointer stays, as in a menu that opens on hover. */
  get isRevealed() {
    const holders = lineage(this.#parts[0]);
    return this.#inForce().some(({ element, rule }) => holders.includes(element) && REVEALS.test(rule.style.cssText));
  }

  /** What any rule declares for the element or one inside it: at any width, in any state, for any pseudo-element. */
  get declarations() {
    const concerns = (/** @type {string} */ whole) => {
      const selector = splitPseudo(whole)[0].replace(ANY_STATE, ':where(*)');
      return this.#parts.some((part) => isMatch(part, selector));
    };
    const rules = this.#plausible.filter((rule) => split(rule.selector).some(concerns));
    // A generator lists its variables on every element, and adds to them for the sake of others.
    const declared = rules.flatMap(({ style }) => split(style.cssText, ';')).filter((one) => !one.startsWith('--'));
    return declared.sort();
  }

  /** @param {Element} element Whether the pointer or the focus is restyling that one right now. */
  stirs(element) {
    return this.#rules.some((found) => found.element === element && isMatch(element, found.selector));
  }

  /**
   * @param {Element} element
   * @returns {Record<string, string>} Such as `{":hover color": "#ff0000"}`.
   */
  looksOf(element) {
    const rules = this.#rules.filter((found) => found.element === element).sort(byStrength);
    /** @type {Record<string, string>} */
    const looks = {};
    const important = new Set();
    for (const { rule, state, pseudo } of rules) {
      for (const declaration of split(rule.style.cssText, ';')) {
        const [, property, value, priority] = /^([^:]+):\s*(.*?)( !important)?$/s.exec(declaration) ?? [];
        const key = `:${state}${pseudo} ${property}`;
        if (!property || (important.has(key) && !priority)) continue;
        if (priority) important.add(key);
        looks[key] = readableValue(property, withVariables(value, element));
      }
    }
    return looks;
  }

  #inForce() {
    // A dialog or a page that merely holds the focus does not change what is in it.
    const counts = (/** @type {StateRule} */ { element, state }) => state === 'hover' || this.#parts.includes(element);
    return this.#rules.filter((found) => counts(found) && isMatch(found.element, found.selector));
  }

  /**
   * @param {StyleRule} rule
   * @param {Element[]} elements
   */
  #add(rule, elements) {
    // Nothing tells whether a container query would hold in another window.
    const queries = rule.containers.length ? [String(innerWidth)] : [...rule.media, ...rule.queries];
    if (queries.some((query) => !this.queries.has(query)) && appliesToAny(rule, elements)) {
      for (const query of queries) this.queries.add(query);
    }
    if (!/:(?:hover|focus|active)/.test(rule.selector)) return;
    for (const whole of split(rule.selector)) {
      const [selector, pseudo] = splitPseudo(whole);
      const [atRest, ...variants] = ['', ...STATES].map((state) => inState(selector, state));
      const anyState = variants.join();
      for (const element of elements.filter((one) => isMatch(one, anyState) && !isMatch(one, atRest))) {
        const state = STATES[variants.findIndex((variant) => isMatch(element, variant))];
        this.#rules.push({ element, rule, selector, pseudo, state });
      }
    }
  }
}

/**
 * @param {StyleRule} rule
 * @param {Element[]} elements
 */
function appliesToAny(rule, elements) {
  const selectors = split(rule.selector).map((whole) => inState(splitPseudo(whole)[0], 'active'));
  return elements.some((element) => selectors.some((selector) => isMatch(element, selector)));
}

/**
 * Weakest first. A rule outside any layer beats those inside one.
 * @param {StateRule} one
 * @param {StateRule} other
 */
function byStrength(one, other) {
  const layer = (/** @type {StateRule} */ { rule }) => rule.layer[0] ?? Number.MAX_SAFE_INTEGER;
  const bySelector = specificity(one.selector) - specificity(other.selector);
  return layer(one) - layer(other) || bySelector || one.rule.order - other.rule.order;
}
