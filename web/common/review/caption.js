// Names an element as a person would: by its component or its kind, and by its words.

/** @import { Fingerprint } from '../wire/fingerprint.js' */
import { h } from '../ui/dom.js';
import { markOf } from './marks.js';

/** @typedef {{name: string, words: string, source: string}} Caption */

const WORDS_LIMIT = 80;
/** Each kind, with the tags and roles that are of it. */
const KINDS = {
  Button: 'button summary',
  Link: 'a link',
  Heading: 'h1 h2 h3 h4 h5 h6 heading',
  Text: 'p span b strong i em small mark code pre time blockquote q figcaption caption dt dd',
  Label: 'label legend',
  Field: 'input textarea textbox searchbox',
  Checkbox: 'checkbox switch',
  Option: 'radio option',
  Select: 'select combobox listbox',
  Image: 'img picture figure',
  Graphic: 'svg canvas',
  Video: 'video',
  List: 'ul ol dl list',
  Item: 'li listitem menuitem',
  Table: 'table thead tbody tfoot grid',
  Row: 'tr row',
  Cell: 'td th cell gridcell',
  Form: 'form fieldset',
  Dialog: 'dialog alertdialog',
  Menu: 'menu',
  Tab: 'tab',
  Navigation: 'nav navigation',
  Header: 'header',
  Footer: 'footer',
  Section: 'section article aside main',
  Divider: 'hr separator',
  Frame: 'iframe',
  Page: 'html body',
  Group: 'div',
};
const STANDINGS = {
  inside: 'In it',
  partly: 'Partly',
  under: 'Under it',
  above: 'Above',
  below: 'Below',
  left: 'Left',
  right: 'Right',
};
const KIND_OF = new Map(Object.entries(KINDS).flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])));

/**
 * Such as `Button`, `Buy now` and `index.html:24`. Other tools write fingerprints too, so any key may hold anything.
 * @param {Pick<Fingerprint, 'tagName'> & Partial<Fingerprint>} element
 * @returns {Caption}
 */
export function captionOf(element) {
  const { id, textContent, ariaLabel, attributes, sourceLocation, detectedSource } = element;
  const spoken = [ariaLabel, textContent, attributes?.placeholder, attributes?.alt, attributes?.title];
  const words = spoken.find((text) => text && typeof text === 'string') ?? '';
  const standing = element.stands && STANDINGS[element.stands];
  const name = typeof standing === 'string' ? `${standing}: ${nameOf(element).replace(/ in .*/, '')}` : nameOf(element);
  const source = String(sourceLocation ?? detectedSource ?? '')
    .replace(/^.*\//, '')
    .replace(/:\d+$/, '');
  const kind = markOf(element)?.kind;
  if (kind === 'page') return { name: 'Whole page', words: '', source: '' };
  if (kind)
    return { name: `${kind === 'area' ? 'Area' : 'Spot'} in ${name.replace(/^\w+ in /, '')}`, words: '', source };
  // A quote is shown by itself.
  const shortened = words === element.selection ? '' : [...words].slice(0, WORDS_LIMIT).join('');
  return { name: id && !words ? `${name} #${id}` : name, words: shortened, source };
}

/** @param {Pick<Fingerprint, 'tagName'> & Partial<Fingerprint>} element */
function nameOf({ tagName, role, attributes, drawnBy, componentName, detectedComponent }) {
  const type = attributes?.type === 'submit' ? 'button' : attributes?.type;
  const signs = [role, tagName === 'input' && type, tagName];
  const kind = signs.map((sign) => KIND_OF.get(String(sign))).find(Boolean) ?? tagName;
  const component = drawnBy?.name ?? componentName ?? detectedComponent;
  if (!component || typeof component !== 'string') return kind;
  return drawnBy?.isWhole || component === kind ? component : `${kind} in ${component}`;
}

/** @param {Caption} caption */
export const captionParts = ({ name, words, source }) => [
  h('b', {}, name),
  words && h('q', { dir: 'auto' }, words),
  source && h('span', {}, source),
];
