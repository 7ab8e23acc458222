// Puts findings into the shape that the fingerprint keeps.

/** @import { Cascade } from './cascade.js' */
/** @import { Finding, Match, RecordedRule, SheetName, StyleRule } from './types.js' */
import { tidy } from '../fingerprint/text.js';
import { rootOf } from '../shell/page-tree.js';
import { scriptClass, sheetName, sxKeys, writtenSelector } from './naming.js';
import { declarationsOf, isCustom } from './properties.js';
import { inState, selectFrom, split, splitPseudo } from './selectors.js';

const SELECTOR_LIMIT = 400;
const VALUE_LIMIT = 100;
const FEW_LONGHANDS = 4;
const MOST_OTHER_NAMES = 30;
const GOES_WITHOUT_SAYING = /^(?:all|(?:only )?screen|\(hover: ?hover\)|\(min-width: ?0(?:px)?\))$/;

export class Recorder {
  /** @type {SheetName[]} */
  sheets = [];
  #rules;

  /** @param {Cascade} cascade */
  constructor(cascade) {
    this.#rules = [...cascade.sheets.values()].flatMap(({ rules }) => rules);
  }

  /**
   * One for each rule and role, as far as they fit.
   * @param {Finding[]} findings
   * @param {number} room In bytes.
   */
  record(findings, room) {
    /** @type {Finding[][]} */
    const groups = [];
    for (const finding of findings) {
      const group = groups.find(([first]) => belongTogether(first, finding));
      if (group) group.push(finding);
      else groups.push([finding]);
    }
    const recorded = [];
    for (const group of groups) {
      const rule = this.#describe(group);
      const size = JSON.stringify(rule).length;
      if (size > room || !Object.keys(rule.won).length) continue;
      room -= size;
      recorded.push(rule);
    }
    return recorded;
  }

  /**
   * @param {Finding[]} group
   * @returns {RecordedRule}
   */
  #describe(group) {
    const [{ match, on, state, unsure, guessed, longhand }] = group;
    const { rule, element } = match;
    const written = writtenSelector(rule);
    const conditions = [...rule.media, ...rule.queries].filter((query) => !GOES_WITHOUT_SAYING.test(query));
    const isNameless = !rule.sheet || scriptClass(rule.sheet);
    const count = isCustom(longhand) ? 0 : countMatches(match);
    const sx = scriptClass(rule.sheet) ? sxKeys(element) : [];
    return {
      sheet: this.#numberOf(rule.sheet),
      ...written,
      selector: shortened(written.selector, writtenSelector({ ...rule, selector: match.selector }).selector),
      ...this.#declarations(rule, new Set(group.map((finding) => finding.longhand))),
      queries: rule.queries.length ? rule.queries.map((query) => tidy(query)) : undefined,
      on: on || undefined,
      when: tidy([state, ...conditions].filter(Boolean).join(', ')) || undefined,
      matches: count > 1 ? count : undefined,
      stamp: (isNameless && element.getAttribute('data-remarq-source')) || undefined,
      sx: sx.length ? sx.slice(0, MOST_OTHER_NAMES).map((key) => tidy(key)) : undefined,
      unsure,
      guessed,
    };
  }

  /**
   * @param {StyleRule} rule
   * @param {Set<string>} winning
   */
  #declarations(rule, winning) {
    /** @type {Required<Pick<RecordedRule, 'won' | 'only' | 'twins' | 'rest'>>} */
    const { won, only, twins, rest } = { won: {}, only: {}, twins: {}, rest: [] };
    const namesakes = this.#rules.filter((other) => other.sheet === rule.sheet && other.selector === rule.selector);
    for (const { name, value, longhands } of declarationsOf(rule.style)) {
      // What a shorthand merely resets does not make it a winner.
      const stated = longhands.filter((one) => value === 'initial' || rule.style.getPropertyValue(one) !== 'initial');
      const kept = stated.filter((one) => winning.has(one));
      if (!kept.length) {
        if (!isCustom(name)) rest.push(name);
        continue;
      }
      won[name] = tidy(value.replace(/url\((?:"(?:\\.|[^"\\])*"|[^)]*)\)/g, 'url()'), VALUE_LIMIT);
      if (kept.length < (kept.length <= FEW_LONGHANDS ? longhands : stated).length) only[name] = kept;
      const setters = namesakes.filter(({ style }) => Array.prototype.includes.call(style, kept[0]));
      if (setters.length > 1) twins[name] = [setters.indexOf(rule), setters.length];
    }
    return {
      won,
      only: Object.keys(only).length ? only : undefined,
      twins: Object.keys(twins).length ? twins : undefined,
      rest: rest.length <= MOST_OTHER_NAMES ? rest : undefined,
    };
  }

  /** @param {CSSStyleSheet | null} sheet */
  #numberOf(sheet) {
    const named = sheetName(sheet);
    const index = this.sheets.findIndex((known) => JSON.stringify(known) === JSON.stringify(named));
    return index < 0 ? this.sheets.push(named) - 1 : index;
  }
}

/**
 * @param {Finding} a
 * @param {Finding} b
 */
const belongTogether = (a, b) =>
  a.match.rule === b.match.rule &&
  a.on === b.on &&
  a.state === b.state &&
  a.unsure === b.unsure &&
  a.guessed === b.guessed;

/**
 * A list that is too long keeps its start and the selector that matched, and ends in an ellipsis.
 * @param {string} list
 * @param {string} matched
 */
function shortened(list, matched) {
  if (list.length <= SELECTOR_LIMIT) return tidy(list, SELECTOR_LIMIT);
  const kept = new Set([matched, split(list)[0]]);
  return `${tidy([...kept].join(', '), SELECTOR_LIMIT)}, …`;
}

/** @param {Match} match */
function countMatches({ rule, element, depth, states }) {
  if (!rule.sheet || depth) return 0;
  const root = rootOf(element);
  const selectors = split(rule.selector).map((one) => inState(splitPseudo(one)[0], states[0]));
  const tops = rule.scope?.start ? selectFrom(root, rule.scope.start) : [root];
  return new Set(tops.flatMap((top) => selectors.flatMap((selector) => selectFrom(top, selector)))).size;
}
