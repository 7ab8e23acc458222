// Svelte's development build notes where each element and component is written. It exposes no props or state.
/** @import { Inspection } from './types.js' */

/**
 * @param {any} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  if (!element.__svelte_meta) return null;
  const { loc, parent } = element.__svelte_meta;
  const owners = [];
  let { file } = loc;
  let isInSnippet = false;
  for (let entry = parent; entry; entry = entry.parent) {
    // A snippet is shown by other components than the one that wrote it. Those are passed over.
    if (entry.file === file) isInSnippet = false;
    else if (entry.type !== 'component') isInSnippet = true;
    else if (!isInSnippet) {
      const place = { file: entry.file, line: entry.line, column: entry.column };
      owners.push({ name: entry.componentTag, usedAt: async () => place });
      file = entry.file;
    }
  }
  // Svelte 4, which also gives `char`, counts lines from 0.
  const line = 'char' in loc ? loc.line + 1 : loc.line;
  return { writtenAt: async () => ({ file: loc.file, line, column: loc.column }), owners };
}
