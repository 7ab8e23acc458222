// Follows the custom properties that winners use to their definitions.

/** @import { Cascade } from './cascade.js' */
/** @import { Finding } from './types.js' */
import { declarationsOf, isCustom, isPlumbing } from './properties.js';

const MOST_DEFINITIONS = 200;
const MOST_GUESSES = 6;

/**
 * Through every alias.
 * @param {Cascade} cascade
 * @param {Finding[]} findings
 */
export function tokensOf(cascade, findings) {
  /** @type {Finding[]} */
  const tokens = [];
  const read = valueReader();
  const waiting = [...findings];
  const follow = (/** @type {Finding} */ user, /** @type {string[]} */ names, guessed = user.guessed) => {
    const { element, pseudo } = user.match;
    for (const name of names) {
      const own = pseudo ? cascade.winners(element, user.state, pseudo).get(name) : null;
      const winner = own ?? cascade.definition(element, name, user.state);
      const isKnown = tokens.some(({ match, longhand }) => longhand === name && match.rule === winner?.match.rule);
      if (!winner || isKnown || tokens.length >= MOST_DEFINITIONS) continue;
      const token = { ...winner, on: '', state: user.state, shownBy: element, guessed };
      tokens.push(token);
      waiting.push(token);
    }
  };
  const drain = () => {
    for (let user = waiting.shift(); user; user = waiting.shift()) follow(user, namesIn(read(user)));
  };
  drain();
  // Guesses come last, so that none stands in for a name that is known.
  for (const user of findings.filter((finding) => !read(finding))) follow(user, guessNames(cascade, user), true);
  drain();
  return tokens.filter(({ longhand }) => !isPlumbing(longhand));
}

/** @param {string} value */
const namesIn = (value) => [...value.matchAll(/var\(\s*(--[^\s,)]+)/g)].map(([, name]) => name);

/** Reads a winner's value, which for a shorthand with `var()` is that of the whole shorthand. */
function valueReader() {
  /** @type {Map<CSSStyleDeclaration, ReturnType<typeof declarationsOf>>} */
  const known = new Map();
  return (/** @type {Finding} */ { match: { rule }, longhand }) => {
    const value = rule.style.getPropertyValue(longhand);
    if (value) return value;
    const declarations = known.get(rule.style) ?? declarationsOf(rule.style);
    known.set(rule.style, declarations);
    return declarations.find(({ longhands }) => longhands.includes(longhand))?.value ?? '';
  };
}

/**
 * After `padding: var(--gap); padding-top: 0` the browser no longer tells the name. These have the value that it
 * gave, and the server keeps the one that the line names.
 * @param {Cascade} cascade
 * @param {Finding} finding
 */
function guessNames(cascade, { match: { element, pseudo }, longhand, state }) {
  const computed = getComputedStyle(element, pseudo);
  const shown = computed.getPropertyValue(longhand);
  const rem = Number.parseFloat(getComputedStyle(element.ownerDocument.documentElement).fontSize);
  const { style } = document.createElement('div');
  const gives = (/** @type {string} */ name) => {
    const value = computed.getPropertyValue(name).replace(/^([\d.]+)rem$/, (_, size) => `${size * rem}px`);
    style.cssText = '';
    style.setProperty(longhand, value);
    return style.getPropertyValue(longhand) === shown;
  };
  const chain = [element, ...cascade.ancestorsOf(element)];
  const names = new Set(chain.flatMap((link) => [...cascade.winners(link, state).keys()]).filter(isCustom));
  return [...names].filter(gives).slice(0, MOST_GUESSES);
}
