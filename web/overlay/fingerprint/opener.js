// The controls that a person pressed to get to an element.

/** @import { Reader } from './reader.js' */
import { captionOf } from '../../common/review/caption.js';
import { lineage, rootOf } from '../shell/page-tree.js';
import { presses } from '../shell/presses.js';

const MOST_STEPS = 3;
const CONTROLS = `button, a, summary, input, label, [onclick], [aria-haspopup], [tabindex="0"], [role=button],
  [role^=menuitem], [role=tab], [role=combobox]`;

/**
 * @param {Element} element
 * @param {Reader} reader
 * @returns {string[] | undefined} Their names, in the order of pressing.
 */
export function openersOf(element, reader) {
  const names = [];
  for (let way = wayInto(lineage(element)); way && names.length < MOST_STEPS; way = wayInto(way)) {
    const [control] = way;
    const { words, name } = captionOf({ tagName: control.localName, ...reader.content(control) });
    names.unshift(words || name);
  }
  return names.length ? names : undefined;
}

/**
 * @param {Element[]} chain An element and those around it.
 * @returns {Element[] | undefined} The same for the control that opened the nearest of them.
 */
function wayInto(chain) {
  for (const link of chain) {
    const way = pressedFor(link) ?? lineage(declaredFor(link));
    if (way.length && !chain.includes(way[0])) return way;
  }
}

/** @param {Element} opened */
function pressedFor(opened) {
  const path = presses.get(opened) ?? [];
  const control = path.find((link) => link.matches(CONTROLS));
  const pressed = control ?? path.findLast((link) => getComputedStyle(link).cursor === 'pointer');
  return pressed && !path.includes(opened) ? path.slice(path.indexOf(pressed)) : undefined;
}

/** @param {Element} opened When several controls name it, none is known to be the one. */
function declaredFor(opened) {
  if (opened.matches('details[open]')) return opened.querySelector(':scope > summary');
  if (!opened.id) return null;
  const id = CSS.escape(opened.id);
  const selector = `[aria-expanded=true][aria-controls~=${id}], [popovertarget=${id}], [commandfor=${id}]`;
  const controls = [...rootOf(opened).querySelectorAll(selector)].filter((control) => !opened.contains(control));
  return controls.length === 1 ? controls[0] : null;
}
