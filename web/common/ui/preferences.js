/** @import { Link } from '../wire/types.js' */

import { chosenName, chosenTheme } from '../wire/storage.js';
import { labelled, select } from './controls.js';
import { h } from './dom.js';

/** @type {['auto' | 'light' | 'dark', string][]} */
const THEMES = [
  ['auto', 'System'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

/**
 * The fields for the person's name and theme.
 * @param {Link} link
 * @param {HTMLElement} themed The `.remarq` element.
 */
export function preferences(link, themed) {
  const placeholder = link.user ?? 'Designer';
  const name = h('input', { class: 'field', maxlength: 200, placeholder, value: chosenName.read() ?? '' });
  name.addEventListener('input', () => chosenName.write(name.value.trim() || null));
  const theme = select(THEMES, themed.dataset.theme ?? 'auto', (chosen) => {
    chosenTheme.write(chosen);
    themed.dataset.theme = chosen;
  });
  return [labelled('Your name', name), labelled('Theme', theme)];
}
