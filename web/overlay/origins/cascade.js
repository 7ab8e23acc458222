/** @import { Root } from '../shell/page-tree.js' */
/** @import { Match, Winner } from './types.js' */
import { rootOf } from '../shell/page-tree.js';
import { lineageInDocument } from '../shell/relatives.js';
import { matchAll } from './matching.js';
import { browserSets, isCustom, isInherited, physical } from './properties.js';
import { namesOf } from './selectors.js';
import { Sheets } from './sheets.js';

const PASSES_ON = /^(?:inherit|unset)$/;

/** Which declarations win, on an element and on all that it is drawn inside. */
export class Cascade {
  #matches;
  /** @type {Map<Element, Map<string, Map<string, Winner>>>} */
  #winners = new Map();

  /** @param {Element} innermost */
  constructor(innermost) {
    // Nothing is inherited into a frame.
    this.elements = lineageInDocument(innermost);
    const known = namesOf(this.elements);
    const roots = new Set(this.elements.flatMap((link) => [rootOf(link), link.shadowRoot ?? rootOf(link)]));
    /** @type {Map<Root, Sheets>} */
    this.sheets = new Map([...roots].map((root) => [root, new Sheets(root, known)]));
    this.#matches = matchAll(this.elements, this.sheets);
  }

  /** Whether a sheet that cannot be read takes part. */
  get isPartlyHidden() {
    return [...this.sheets.values()].some((sheets) => sheets.hasUnreadable);
  }

  /** @param {Element} element */
  matchesOf(element) {
    return this.#matches.get(element) ?? [];
  }

  /** @param {Element} element */
  ancestorsOf(element) {
    return this.elements.slice(this.elements.indexOf(element) + 1);
  }

  /**
   * By physical longhand.
   * @param {Element} element
   */
  winners(element, state = '', pseudo = '') {
    const matches = this.matchesOf(element).filter((match) => match.pseudo === pseudo);
    const differs = matches.some(({ states }) => states.includes(state) !== states.includes(''));
    const key = (differs ? state : '') + pseudo;
    const known = this.#winners.get(element) ?? new Map();
    this.#winners.set(element, known);
    if (!known.has(key)) {
      const applying = matches.filter(({ states }) => states.includes(state));
      known.set(key, compete(applying, getComputedStyle(element)));
    }
    return /** @type {Map<string, Winner>} */ (known.get(key));
  }

  /**
   * The winners of the ancestors that reach an element.
   * @param {Element} element
   * @param {string} state
   */
  inherited(element, state) {
    const above = this.ancestorsOf(element).flatMap((link) => [...this.winners(link, state).keys()]);
    const names = [...new Set(above)].filter((name) => isInherited(name) && !isCustom(name));
    const found = names.flatMap((name) => this.definition(element, name, state) ?? []);
    return found.filter((winner) => winner.match.element !== element);
  }

  /**
   * The declaration that gives an inherited property its value.
   * @param {Element} element
   * @param {string} name
   * @param {string} state
   */
  definition(element, name, state) {
    const chain = [element, ...this.ancestorsOf(element)];
    for (const [index, link] of chain.entries()) {
      const winners = this.winners(link, state);
      const winner = winners.get(name) ?? (isCustom(name) ? undefined : winners.get('all'));
      if (winner && !PASSES_ON.test(winner.match.rule.style.getPropertyValue(winner.longhand))) return winner;
      if (!winner && !inherits(link, chain[index + 1], name)) break;
    }
    return null;
  }
}

/**
 * The browser's own sheet, an attribute, or `@property` may stand in the way.
 * @param {Element} element
 * @param {Element | undefined} parent
 * @param {string} name
 */
function inherits(element, parent, name) {
  if (!parent || browserSets(element, name)) return false;
  const [own, above] = [element, parent].map((link) => getComputedStyle(link).getPropertyValue(name));
  // A line height without a unit is inherited as a factor.
  return own === above || (name === 'line-height' && own !== 'normal');
}

/**
 * @param {Match[]} matches
 * @param {CSSStyleDeclaration} computed
 */
function compete(matches, computed) {
  /** @type {Map<string, Winner[]>} */
  const rivals = new Map();
  for (const match of matches) {
    const { style } = match.rule;
    for (const longhand of style) {
      const name = physical(longhand, computed);
      const rival = { match, longhand, important: style.getPropertyPriority(longhand) !== '' };
      rivals.set(name, [...(rivals.get(name) ?? []), rival]);
    }
  }
  /** @type {Map<string, Winner>} */
  const winners = new Map();
  for (const [name, own] of rivals) {
    const resets = isCustom(name) || name === 'all' ? [] : (rivals.get('all') ?? []);
    const ranked = [...resets, ...own].sort(compare);
    const winner = ranked.findLast((rival) => !isReverted(rival, ranked));
    if (winner) winners.set(name, winner);
  }
  return winners;
}

/**
 * @param {Winner} rival
 * @param {Winner[]} ranked
 */
function isReverted(rival, ranked) {
  const layerOf = (/** @type {Winner} */ { match }) => `${match.depth} ${match.rule.layer} ${!match.rule.sheet}`;
  const reverts = (/** @type {Winner} */ other) =>
    other.match.rule.style.getPropertyValue(other.longhand) === 'revert-layer' && layerOf(other) === layerOf(rival);
  return ranked.slice(ranked.indexOf(rival)).some(reverts);
}

/**
 * Positive when the first one wins.
 * @param {Winner} first
 * @param {Winner} second
 */
function compare(first, second) {
  const [a, b] = [first.match, second.match];
  // Importance turns the order of shadow roots and of layers around.
  const turn = first.important ? -1 : 1;
  return (
    Number(first.important) - Number(second.important) ||
    turn * (b.depth - a.depth) ||
    Number(!a.rule.sheet) - Number(!b.rule.sheet) ||
    turn * compareLayers(a.rule.layer, b.rule.layer) ||
    a.specificity - b.specificity ||
    b.distance - a.distance ||
    a.rule.order - b.rule.order
  );
}

/**
 * What stands in a layer itself comes after its inner layers.
 * @param {number[]} a
 * @param {number[]} b
 */
function compareLayers(a, b) {
  const level = a.findIndex((place, index) => place !== b[index]);
  return level < 0 || level === b.length ? b.length - a.length : a[level] - b[level];
}
