// The values that a project already has: its utility classes, its tokens, and what its sheets use most.

/** @import { Cascade } from '../origins/cascade.js' */
/** @import { StyleRule } from '../origins/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Kind } from './properties.js' */
/** @import { Utility } from './utility.js' */
import { withHexColours } from '../../common/review/colours.js';
import { h } from '../../common/ui/dom.js';
import { isCustom, isPlumbing } from '../origins/properties.js';
import { classesIn } from '../origins/selectors.js';
import { Sheets } from '../origins/sheets.js';
import { rootOf } from '../shell/page-tree.js';
import { KINDS, longhandsOf } from './properties.js';
import { parseUtility } from './utility.js';

const MOST_USED = 10;

const SPACING_STEPS = [
  0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 40, 48, 56, 64, 80, 96,
];

/** @type {Record<Kind, RegExp>} How the tokens of each kind are named. */
const TOKEN_NAMES = {
  space: /spac(?!ing$)|gap|gutter|pad|margin|^--size-\d/,
  size: /width|height|container|^--size-/,
  radius: /radi|round|corner/,
  type: /font-?size|^--(?:text|fs|step)-(?!.*--)/,
  weight: /weight|^--fw-/,
  leading: /leading|^--(?:line-height|lh)/,
  colour: /./,
};
/** @type {Record<Kind, string>} A property that computes values of each kind, and needs no layout for it. */
const COMPUTED_AS = {
  space: 'text-indent',
  size: 'text-indent',
  radius: 'text-indent',
  type: 'text-indent',
  weight: 'font-weight',
  leading: 'line-height',
  colour: 'color',
};

/**
 * @typedef {object} Choice
 * @property {string} value As it would be written.
 * @property {string} computed
 * @property {string} [name] Of its token.
 * @property {string} [step] What follows the stem in its class.
 */

export class Scale {
  #probe = h('i', { hidden: true });
  #element;
  #tokens;
  #rules;

  /**
   * @param {Layer} layer
   * @param {Element} element
   * @param {Cascade} cascade
   * @param {AbortSignal} signal
   */
  constructor(layer, element, cascade, signal) {
    this.#element = element;
    const names = cascade.elements.flatMap((link) => [...cascade.winners(link).keys()]);
    this.#tokens = [...new Set(names)].filter((name) => isCustom(name) && !isPlumbing(name));
    const sheets = new Sheets(rootOf(element), { has: () => true });
    this.#rules = sheets.rules;
    /** Whether a class that no sheet has yet will be made on demand. */
    this.hasGenerator = sheets.hasGenerator || sheets.rules.some((rule) => rule.inUtilities);
    const { fontSize, colorScheme } = getComputedStyle(element);
    Object.assign(this.#probe.style, { fontSize, colorScheme });
    layer.element.append(this.#probe);
    signal.addEventListener('abort', () => this.#probe.remove());
  }

  /**
   * Each value once, the project's own names first.
   * @param {string} property
   * @param {Utility | null} utility The class that gives it its value now.
   * @returns {Choice[]}
   */
  choices(property, utility) {
    const written = [...(utility ? this.#steps(property, utility) : []), ...this.#named(property)];
    const own = written.flatMap((choice) => this.#completed(property, choice));
    const used =
      own.length > 3 ? [] : this.#mostUsed(property).flatMap((value) => this.#completed(property, { value }));
    const all = [...own, ...used];
    return all.filter((choice, index) => all.findIndex((other) => other.computed === choice.computed) === index);
  }

  /**
   * @param {string} property
   * @param {string} value
   * @returns {string} Empty when it is not one of that property's.
   */
  computed(property, value) {
    const known = getComputedStyle(this.#element);
    const fill = (/** @type {string} */ _, /** @type {string} */ name, fallback = '') =>
      known.getPropertyValue(name) || fallback;
    let plain = value;
    for (let depth = 0; depth < 3; depth++) plain = plain.replace(/var\((--[\w-]+)(?:,([^()]*))?\)/g, fill);
    const name = COMPUTED_AS[KINDS[property]];
    if (!CSS.supports(name, plain) || /var\(|inherit|initial|unset|revert|currentcolor/i.test(plain)) return '';
    this.#probe.style.setProperty(name, plain);
    return withHexColours(getComputedStyle(this.#probe).getPropertyValue(name));
  }

  /** @param {string} name */
  hasClass(name) {
    return this.#rules.some((rule) => onlyClassOf(rule) === name);
  }

  /**
   * @param {string} property
   * @param {Omit<Choice, 'computed'>} choice
   * @returns {Choice[]}
   */
  #completed(property, choice) {
    const computed = this.computed(property, choice.value);
    if (computed) return computed.endsWith('%') || computed.startsWith('-') ? [] : [{ ...choice, computed }];
    // A token can hold only a colour's channels.
    const isChannels = KINDS[property] === 'colour' && choice.name && /^var/.test(choice.value);
    const held = isChannels ? getComputedStyle(this.#element).getPropertyValue(choice.name ?? '') : '';
    if (!/^[\d.]+(?:deg)?,? [\d.]+%,? [\d.]+%$/.test(held)) return [];
    return this.#completed(property, { ...choice, value: `hsl(${choice.value})` });
  }

  /** @param {string} property */
  #named(property) {
    const names = this.#tokens.filter((name) => TOKEN_NAMES[KINDS[property]].test(name));
    names.sort(rolesFirst);
    return names.map((name) => ({ name, value: `var(${name})` }));
  }

  /**
   * A generator's classes of one kind share their steps, whatever their stem.
   * @param {string} property
   * @param {Utility} utility
   */
  #steps(property, { stem, breakpoint }) {
    const kin = this.hasGenerator ? Object.keys(KINDS).filter((other) => KINDS[other] === KINDS[property]) : [property];
    const found = this.#rules.flatMap((rule) => {
      const name = onlyClassOf(rule);
      return kin.flatMap((other) => {
        const parsed = name ? parseUtility(name, other) : null;
        const isKin =
          parsed && !parsed.sign && parsed.breakpoint === breakpoint && (this.hasGenerator || parsed.stem === stem);
        const value = isKin && !/[[(/]/.test(parsed.step) && valueIn(rule, other);
        return value ? [{ step: parsed.step, value }] : [];
      });
    });
    if (KINDS[property] === 'colour') found.sort((a, b) => rolesFirst(a.step, b.step));
    const isSpacing = /space|size/.test(KINDS[property]) && this.hasGenerator && this.#tokens.includes('--spacing');
    const steps = isSpacing ? SPACING_STEPS : [];
    return [...steps.map((step) => ({ step: String(step), value: `calc(var(--spacing) * ${step})` })), ...found];
  }

  /** @param {string} property */
  #mostUsed(property) {
    const kin = Object.keys(KINDS).filter((other) => KINDS[other] === KINDS[property]);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { style } of this.#rules) {
      const values = new Set(kin.map((other) => style.getPropertyValue(longhandsOf(other)[0])));
      for (const value of values) if (value && !value.includes('var(')) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return [...counts]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_USED)
      .map(([value]) => withHexColours(value));
  }
}

/**
 * `primary` before a shade such as `blue-500`.
 * @param {string} a
 * @param {string} b
 */
const rolesFirst = (a, b) => Number(/\d$/.test(a)) - Number(/\d$/.test(b));

/** @param {StyleRule} rule */
const onlyClassOf = ({ selector }) => (/^\.(?:[\w-]|\\.)+$/.test(selector) ? classesIn(selector)[0] : '');

/**
 * A utility has one value, whichever shorthand or logical name it goes by.
 * @param {StyleRule} rule
 * @param {string} property
 */
function valueIn({ style }, property) {
  const family = KINDS[property] === 'space' ? /padding|margin|gap/.exec(property)?.[0] : null;
  if (!family) return style.getPropertyValue(property);
  return new RegExp(`^(?:\\w+-)?${family}[\\w-]*: ([^;!]+)`).exec(style.cssText)?.[1].trim();
}
