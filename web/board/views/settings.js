/** @import { Link } from '../../common/wire/types.js' */

import { chosenEditor, EDITORS } from '../../common/review/editor.js';
import { button, labelled, select } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { preferences } from '../../common/ui/preferences.js';
import { openDialog } from './dialog.js';
import { KEY_HELP } from './keys.js';

/**
 * @param {Link} link
 * @param {() => void} onEditor
 */
export function openSettings(link, onEditor) {
  const editor = select(EDITORS, chosenEditor.read() ?? '', (scheme) => {
    chosenEditor.write(scheme);
    onEditor();
  });
  const keys = KEY_HELP.flatMap(([keys, meaning]) => [
    h('dt', {}, ...keys.split(' ').map((key) => h('kbd', {}, key))),
    h('dd', {}, meaning),
  ]);
  const dialog = openDialog(
    'Settings and keys',
    'settings',
    h('div', { class: 'fields' }, ...preferences(link, document.body), labelled('Editor', editor)),
    h('dl', {}, ...keys),
    h(
      'div',
      { class: 'row end' },
      button('Done', () => dialog.close()),
    ),
  );
}
