// Where an annotation leads. Its author chose its route, origin and file, so none is followed as it stands.

/** @import { Annotation } from '../../common/wire/types.js' */
/** @import { Site, SourceLine } from './types.js' */
import { pageUrl } from '../../common/review/places.js';
import { StoredValue } from '../../common/wire/storage.js';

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
 * The annotation's page, with its element highlighted.
 * @param {Annotation} annotation
 * @param {Site} site
 * @returns {string | null} Null when it was not made on a site of this project's.
 */
export function pageLink(annotation, site) {
  const origin = originOf(annotation, site);
  if (!origin) return null;
  const url = pageUrl(annotation, origin);
  url.searchParams.append('remarq', annotation.id);
  return url.href;
}

/**
 * @param {Annotation} annotation
 * @param {Site} site
 */
function originOf({ fingerprint }, { allowedOrigins, servesPages }) {
  const own = servesPages ? location.origin : null;
  const recorded = URL.parse(String(fingerprint.page?.origin));
  // A phone and a laptop know one preview by different names.
  if (!recorded || (own && recorded.port === location.port)) return own;
  const names = [recorded.origin, `${recorded.protocol}//${recorded.hostname}:*`];
  return names.some((name) => allowedOrigins.includes(name)) ? recorded.origin : own;
}

/**
 * @param {SourceLine} source
 * @param {Site} site
 * @returns {string | null} Null for a file outside the project.
 */
export function editorLink({ file, line, column }, { root }) {
  if (/^(?:\/|\w:)|(?:^|\/)\.\.\//.test(file)) return null;
  const [scheme] = EDITORS.find(([name]) => name === chosenEditor.read()) ?? EDITORS[0];
  const parts = `${root}/${file}`.split(/[\\/]/).filter(Boolean);
  // Editors take a drive's colon as it is, and count columns from 1.
  return `${scheme}://file/${parts
    .map(encodeURIComponent)
    .join('/')
    .replace(/^(\w)%3A/, '$1:')}:${line}:${column + 1}`;
}
