/** @import { Root } from '../shell/page-tree.js' */
/** @import { Setting, StyleRule } from './types.js' */
import { mayMatch, nestedIn, split } from './selectors.js';

/** These serve `@font-face` rules alone. */
const FONT_HOSTS = /^https?:\/\/(?:fonts\.(?:googleapis\.com|bunny\.net)\/css|use\.typekit\.net\/)/;
/** A nested selector that can match only inside what its parent matches. */
const STAYS_INSIDE = /^&(?:[^&+~,]|, &)*$/;

/** @type {Setting} */
export const TOP_LEVEL = {
  sheet: null,
  layer: [],
  inUtilities: false,
  active: true,
  media: [],
  queries: [],
  containers: [],
  scope: null,
  selector: '',
  plausible: true,
};

/** @type {WeakSet<CSSStyleSheet>} Those that remarq has put on the page, which are no part of its styles. */
export const ownSheets = new WeakSet();

/** The style rules of a document or shadow root that may concern some elements, in their order. */
export class Sheets {
  /** @type {StyleRule[]} */
  rules = [];
  hasUnreadable = false;
  /** Whether Tailwind or its like is at work. */
  hasGenerator = false;
  #names;
  #view;
  /** @type {Map<string, number>} */
  #layers = new Map();
  /** Whether each holds. A large sheet repeats a few of them thousands of times. */
  #queries = new Map([['', true]]);

  /**
   * @param {Root} root
   * @param {Pick<Set<string>, 'has'>} names As `mayMatch` takes them.
   */
  constructor(root, names) {
    this.#names = names;
    this.#view = (root.ownerDocument ?? root).defaultView ?? window;
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) this.#readSheet(sheet, TOP_LEVEL);
  }

  /**
   * @param {CSSStyleSheet} sheet
   * @param {Setting} outer
   */
  #readSheet(sheet, outer, { mediaText } = sheet.media) {
    const isAlternate = /** @type {HTMLLinkElement | null} */ (sheet.ownerNode)?.relList?.contains('alternate');
    if (sheet.disabled || ownSheets.has(sheet) || isAlternate || !this.#holds(mediaText)) return;
    let rules;
    try {
      rules = sheet.cssRules;
    } catch {
      this.hasUnreadable ||= !FONT_HOSTS.test(sheet.href ?? '');
      return;
    }
    this.#read(rules, { ...outer, sheet, media: mediaText ? [...outer.media, mediaText] : outer.media });
  }

  /**
   * @param {CSSRuleList} rules
   * @param {Setting} setting
   */
  #read(rules, setting) {
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = rules[index];
      // Not `instanceof`, which fails for a frame's rules.
      if (rule.type === CSSRule.STYLE_RULE) this.#readStyle(/** @type {CSSStyleRule} */ (rule), setting);
      else this.#readAtRule(rule, setting);
    }
  }

  /**
   * @param {CSSStyleRule} rule
   * @param {Setting} outer
   */
  #readStyle(rule, outer) {
    const text = rule.selectorText;
    if (text[0] === '*' || text[0] === ':') this.hasGenerator ||= /--(?:tw|un)-/.test(rule.style.cssText);
    const plausible = (outer.plausible || !STAYS_INSIDE.test(text)) && mayMatch(text, this.#names);
    const nested = rule.cssRules;
    if (!plausible && !nested?.length) return;

    const setting = { ...outer, selector: resolved(text, outer), plausible };
    this.#add(rule, setting);
    if (nested) this.#read(nested, setting);
  }

  /**
   * @param {CSSRule} rule
   * @param {Setting} setting
   */
  #readAtRule(rule, setting) {
    const { cssRules, conditionText } = /** @type {CSSConditionRule} */ (rule);
    /** @param {Partial<Setting>} changes */
    const enter = (changes) => this.#read(cssRules, { ...setting, ...changes });
    switch (rule.constructor.name) {
      case 'CSSMediaRule':
        return enter({
          active: setting.active && this.#holds(conditionText),
          queries: [...setting.queries, conditionText],
        });
      case 'CSSSupportsRule':
        return enter({ active: setting.active && CSS.supports(conditionText) });
      case 'CSSContainerRule':
        return enter({
          queries: [...setting.queries, conditionText],
          containers: [...setting.containers, conditionText],
        });
      case 'CSSLayerBlockRule':
        return enter(this.#inLayer(/** @type {CSSLayerBlockRule} */ (rule).name, setting));
      case 'CSSLayerStatementRule':
        for (const name of /** @type {CSSLayerStatementRule} */ (rule).nameList) this.#inLayer(name, setting);
        return;
      case 'CSSScopeRule': {
        const { start, end } = /** @type {CSSScopeRule} */ (rule);
        return enter({ scope: { start: start && resolved(start, setting), end }, selector: '', plausible: true });
      }
      case 'CSSNestedDeclarations':
        return this.#add(rule, { ...setting, selector: setting.selector || ':where(:scope)' });
      case 'CSSImportRule': {
        const { styleSheet, layerName, media } = /** @type {CSSImportRule} */ (rule);
        const layer = typeof layerName === 'string' && this.#inLayer(layerName, setting);
        if (styleSheet) this.#readSheet(styleSheet, { ...setting, ...layer }, media);
      }
    }
  }

  /**
   * @param {CSSRule} rule
   * @param {Setting} setting
   */
  #add(rule, setting) {
    const { style } = /** @type {CSSStyleRule} */ (rule);
    if (setting.plausible) this.rules.push({ ...setting, rule, style, order: this.rules.length });
  }

  /**
   * A layer takes its place where it is first named.
   * @param {string} name
   * @param {Setting} setting
   */
  #inLayer(name, setting) {
    const layer = [...setting.layer];
    for (const part of name.split('.')) {
      const key = `${layer} ${part || this.#layers.size}`;
      if (setting.active && !this.#layers.has(key)) this.#layers.set(key, this.#layers.size);
      layer.push(this.#layers.get(key) ?? -1);
    }
    return { layer, inUtilities: setting.inUtilities || name === 'utilities' };
  }

  /** @param {string} query */
  #holds(query) {
    if (!this.#queries.has(query)) this.#queries.set(query, this.#view.matchMedia(query).matches);
    return this.#queries.get(query) === true;
  }
}

/**
 * @param {string} list
 * @param {Setting} outer
 */
function resolved(list, { selector, scope }) {
  if (selector) return nestedIn(list, `:is(${selector})`);
  if (!scope) return nestedIn(list, ':where(:root)');
  const scoped = split(list).map((one) => (/&|:scope/.test(one) ? one : `& ${one}`));
  return nestedIn(scoped.join(', '), ':where(:scope)');
}
