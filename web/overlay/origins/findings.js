// Chooses the winners that explain how an element looks.

/** @import { Cascade } from './cascade.js' */
/** @import { Finding, Winner } from './types.js' */
import { isReadable } from '../fingerprint/text.js';
import { hasOwnText } from '../shell/relatives.js';
import { drawsBox, isCustom, isInherited, placesChildren } from './properties.js';
import { STATES } from './selectors.js';

const MOST_TEXT_NODES = 200;
const MOST_LEVELS_TO_BOX = 6;
const UNIVERSAL = /^\*?(?:::[\w-]+)?$/;
const RESET_BY_UNIVERSAL = /^(?:box-sizing|margin|padding|border|outline)/;

/**
 * The element itself, unless all its text stands in descendants.
 * @param {Element} element
 */
export function textHolder(element) {
  if (hasOwnText(element)) return element;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let seen = 0; seen < MOST_TEXT_NODES && walker.nextNode(); seen++) {
    const holder = walker.currentNode.parentElement;
    if (walker.currentNode.nodeValue?.trim() && isReadable(holder) && holder?.getClientRects().length) return holder;
  }
  return element;
}

/**
 * Those of the most use come first.
 * @param {Cascade} cascade
 * @param {Element} element
 */
export function findingsOf(cascade, element) {
  /** @type {Map<string, Finding>} */
  const findings = new Map();
  for (const state of Object.keys(STATES)) {
    for (const finding of findingsIn(cascade, element, state)) {
      const { match, longhand, on } = finding;
      const key = [cascade.elements.indexOf(match.element), match.depth, match.rule.order, !match.rule.sheet];
      const name = [...key, on, longhand].join();
      if (!findings.has(name) && !isCustom(longhand) && !isReset(finding)) findings.set(name, finding);
    }
  }
  return [...findings.values()];
}

/**
 * What draws the nearest box around an element, such as its card, row or tab, at rest.
 * @param {Cascade} cascade
 * @param {Element} element
 * @returns {Finding[]}
 */
export function containerFindingsOf(cascade, element) {
  const nearby = cascade.ancestorsOf(element).slice(0, MOST_LEVELS_TO_BOX);
  const box = nearby.find((link) => !link.matches('html, body') && looksLikeBox(link));
  if (!box) return [];
  const all = [...cascade.winners(box).values()].map((won) => ({ ...won, on: 'container', state: '', shownBy: box }));
  return all.filter((finding) => drawsBox(finding.longhand) && !isReset(finding));
}

/** @param {Element} element */
function looksLikeBox(element) {
  const { backgroundColor, backgroundImage, boxShadow, borderWidth, borderRadius } = getComputedStyle(element);
  const isPainted = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || boxShadow !== 'none';
  return isPainted || borderWidth !== '0px' || borderRadius !== '0px';
}

/**
 * @param {Cascade} cascade
 * @param {Element} element
 * @param {string} state
 * @returns {Finding[]}
 */
function findingsIn(cascade, element, state) {
  /** @type {(on: string, shownBy: Element, winners: Iterable<Winner>) => Finding[]} */
  const as = (on, shownBy, winners) => [...winners].map((winner) => ({ ...winner, on, state, shownBy }));
  const own = as('', element, cascade.winners(element, state).values());

  const pseudos = new Set(cascade.matchesOf(element).map((match) => match.pseudo));
  const drawn = [...pseudos].filter((pseudo) => isDrawn(element, pseudo));
  const decorations = drawn.flatMap((pseudo) => as(pseudo, element, cascade.winners(element, state, pseudo).values()));

  const [holder] = cascade.elements;
  const inner = cascade.elements.slice(0, cascade.elements.indexOf(element));
  const ofText = [...cascade.winners(holder, state).values(), ...cascade.inherited(holder, state)];
  const lettering = ofText.filter(({ match, longhand }) => inner.includes(match.element) && isInherited(longhand));

  const parent = cascade.ancestorsOf(element).find((link) => getComputedStyle(link).display !== 'contents');
  const laysOut = parent && /flex|grid/.test(getComputedStyle(parent).display);
  const layout = laysOut ? as('parent', parent, cascade.winners(parent, state).values()) : [];

  return [
    ...own,
    ...decorations,
    ...as('child', holder, lettering),
    ...layout.filter(({ longhand }) => placesChildren(longhand)),
    ...as('ancestor', element, cascade.inherited(element, state)),
  ];
}

/**
 * @param {Element} element
 * @param {string} pseudo
 */
function isDrawn(element, pseudo) {
  if (pseudo === '::before' || pseudo === '::after') return getComputedStyle(element, pseudo).content !== 'none';
  if (pseudo === '::placeholder') return element.hasAttribute('placeholder');
  if (pseudo === '::marker') return getComputedStyle(element).display.includes('list-item');
  if (pseudo === '::backdrop') return element.localName === 'dialog';
  if (pseudo === '::file-selector-button') return element.matches('[type=file]');
  if (pseudo.startsWith('::-webkit-slider')) return element.matches('[type=range]');
  return pseudo === '::first-letter' || pseudo === '::first-line';
}

/** @param {Finding} finding */
function isReset({ match, longhand }) {
  if (!UNIVERSAL.test(match.selector) || !RESET_BY_UNIVERSAL.test(longhand)) return false;
  // Themes give every border its colour this way.
  const side = /^(border-\w+)-color$/.exec(longhand)?.[1];
  return !side || getComputedStyle(match.element, match.pseudo).getPropertyValue(`${side}-width`) === '0px';
}
