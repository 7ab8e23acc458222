// Links into the editor that this browser has chosen.

import { StoredValue } from '../wire/storage.js';

/** @type {[scheme: string, name: string][]} */
export const EDITORS = [
  ['vscode', 'VS Code'],
  ['cursor', 'Cursor'],
  ['zed', 'Zed'],
  ['windsurf', 'Windsurf'],
];
/** @type {StoredValue<string>} */
export const chosenEditor = new StoredValue('localStorage', 'editor');

/**
 * @param {{file: string, line: number, column?: number}} place
 * @param {{root: string}} project
 * @returns {string | null} Null for a file outside the project.
 */
export function editorLink({ file, line, column = 0 }, { root }) {
  if (/^(?:\/|\w:)|(?:^|\/)\.\.\//.test(file)) return null;
  const [scheme] = EDITORS.find(([name]) => name === chosenEditor.read()) ?? EDITORS[0];
  const parts = `${root}/${file}`.split(/[\\/]/).filter(Boolean);
  // Editors take a drive's colon as it is, and count columns from 1.
  return `${scheme}://file/${parts
    .map(encodeURIComponent)
    .join('/')
    .replace(/^(\w)%3A/, '$1:')}:${line}:${column + 1}`;
}
