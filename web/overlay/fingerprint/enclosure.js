// The dialog, menu or panel that an element is in. Apps take these out of the page when they close, so an element that
// is missing with its enclosure has not been removed.

/** @import { Enclosure, Fingerprint } from '../../common/wire/fingerprint.js' */

import { fillsWindow } from '../shell/boxes.js';
import { allRoots, lineage, rootOf } from '../shell/page-tree.js';
import { textOf, tidy } from './text.js';

const NAME_LIMIT = 60;
/** @type {[Enclosure['kind'], string][]} */
const DECLARED = [
  ['dialog', 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]'],
  ['menu', '[role=menu], [role=listbox]'],
  ['popover', '[popover], [role=tooltip]'],
  ['tab', '[role=tabpanel]'],
];
const CLASS_NAMES = ['modal', 'dialog', 'drawer', 'dropdown', 'popover', 'popup'];
const BY_CLASS = CLASS_NAMES.map((name) => `[class*=${name} i]`).join();
const ANY = [...DECLARED.map(([, selector]) => selector), BY_CLASS].join();

/**
 * @param {Element} element
 * @returns {Enclosure | null}
 */
export function enclosureOf(element) {
  const chain = lineage(element).filter((link) => !link.matches('html, body'));
  const holder = chain.find(declaredKind) ?? chain.find(kindOf);
  return holder ? describe(holder) : null;
}

/**
 * The enclosure that an element was picked in, if the page does not show that now.
 * @param {Fingerprint} fingerprint
 * @returns {Enclosure | null}
 */
export function closedEnclosureOf(fingerprint) {
  const wanted = fingerprint.enclosure === undefined ? guessFrom(fingerprint) : fingerprint.enclosure;
  if (!wanted?.kind) return null;
  const named = allRoots().flatMap((root) => [...root.querySelectorAll(ANY), ...expandedIn(root)]);
  const candidates = [...named, ...document.elementsFromPoint(innerWidth / 2, innerHeight / 2)];
  const open = candidates.filter((candidate) => candidate.checkVisibility({ visibilityProperty: true })).map(describe);
  const isOpen = open.some((other) => other?.kind === wanted.kind && (!wanted.name || other.name === wanted.name));
  return isOpen ? null : wanted;
}

/**
 * For a record that names none.
 * @param {Fingerprint} fingerprint
 * @returns {Enclosure | null}
 */
function guessFrom({ domPath, role }) {
  if (/^(?:menuitem|option)/.test(role ?? '')) return { kind: 'menu', name: '' };
  return /dialog|modal|drawer/i.test(domPath) ? { kind: 'dialog', name: '' } : null;
}

/** @param {Element} element */
const declaredKind = (element) => DECLARED.find(([, selector]) => element.matches(selector))?.[0];

/**
 * @param {Element} element
 * @returns {Enclosure['kind'] | undefined}
 */
function kindOf(element) {
  const declared = declaredKind(element);
  if (declared) return declared;
  if (element.id && expandedIn(rootOf(element)).includes(element)) return 'section';
  const { position } = getComputedStyle(element);
  if (position === 'fixed' && (element.matches(BY_CLASS) || coversPage(element))) return 'dialog';
  return position === 'absolute' && element.matches(BY_CLASS) ? 'popover' : undefined;
}

/** @param {Element} element An app's own shell may fill the window too, but has nothing under it. */
const coversPage = (element) => fillsWindow(element) && textOf(document.body, element) !== '';

/**
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
function expandedIn(root) {
  const controls = [...root.querySelectorAll('[aria-expanded=true][aria-controls]')];
  return controls.flatMap((control) => root.getElementById(control.getAttribute('aria-controls') ?? '') ?? []);
}

/**
 * @param {Element} element
 * @returns {Enclosure | null}
 */
function describe(element) {
  const kind = kindOf(element);
  if (!kind) return null;
  const [labelId] = (element.getAttribute('aria-labelledby') ?? '').split(' ');
  const label = rootOf(element).getElementById(labelId) ?? element.querySelector('h1, h2, h3, h4, h5, h6');
  return { kind, name: tidy(element.getAttribute('aria-label') ?? (label ? textOf(label) : ''), NAME_LIMIT) };
}
