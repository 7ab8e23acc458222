// Markdown has no room for an attribute, so its stamps go on the tree that it becomes.
import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { ask } from './child.js';
import { root } from './settings.js';

/** @typedef {any} Node Of rehype's tree. */
/** @typedef {{tag: string, line: number, source: string, id: string}} Written */
/** @typedef {{tag: string, line: number, stamp: (attributes: Record<string, string>) => void}} Drawn */

const START_TAG = /<([a-z][a-z\d-]*)(?=[\s/>])/g;

/** A rehype plugin. */
export function stampMarkdown() {
  /**
   * @param {Node} tree
   * @param {{path?: string, value: unknown}} file
   */
  return async (tree, { path, value }) => {
    const text = path && (await readFile(path, 'utf8').catch(() => ''));
    const shift = text ? linesAbove(String(value), text) : null;
    if (!path || !text || shift === null) return;
    /** @type {Written[] | null} */
    const elements = await ask({ elements: { file: relative(root, path), bytes: Buffer.byteLength(text) } }, text);
    const written = byPlace(elements ?? [], 0);
    // Two parsers are at work, and an element is stamped only where they agree.
    for (const [place, drawn] of byPlace([...drawnBy(tree)], shift)) {
      const own = written.get(place);
      if (own?.length !== drawn.length) continue;
      for (const [index, { source, id }] of own.entries()) {
        drawn[index].stamp({ 'data-remarq-source': source, 'data-ds': id });
      }
    }
  };
}

/**
 * How many lines the file has above what was parsed, which lacks the front matter or has blanks in its place.
 * @param {string} parsed
 * @param {string} text
 */
function linesAbove(parsed, text) {
  const body = parsed.trim();
  if (!text.trimEnd().endsWith(body)) return null;
  return breaksIn(text.trimEnd()) - breaksIn(parsed.trimEnd());
}

/** @param {string} text */
const breaksIn = (text) => text.split('\n').length - 1;

/**
 * @template {{tag: string, line: number}} Item
 * @param {Item[]} items
 * @param {number} shift
 */
function byPlace(items, shift) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    // A highlighter makes new code blocks, which have no line. Their order tells.
    const place = item.tag === 'pre' ? 'pre' : `${item.line + shift} ${item.tag}`;
    groups.set(place, [...(groups.get(place) ?? []), item]);
  }
  return groups;
}

/**
 * @param {Node} node
 * @returns {Generator<Drawn>}
 */
function* drawnBy(node) {
  const line = node.position?.start.line ?? Number.NaN;
  if (node.type === 'element') {
    yield { tag: node.tagName, line, stamp: (attributes) => Object.assign(node.properties, attributes) };
  } else if (node.type === 'raw') {
    yield* inRawHtml(node, line);
  } else if (node.type.startsWith('mdxJsx') && /^[a-z][a-z\d-]*$/.test(node.name ?? '')) {
    const asJsx = (/** @type {string[]} */ [name, value]) => ({ type: 'mdxJsxAttribute', name, value });
    const stamp = (/** @type {object} */ attributes) => node.attributes.push(...Object.entries(attributes).map(asJsx));
    yield { tag: node.name, line, stamp };
  }
  for (const child of node.children ?? []) yield* drawnBy(child);
}

/**
 * @param {Node} node
 * @param {number} firstLine
 * @returns {Generator<Drawn>}
 */
function* inRawHtml(node, firstLine) {
  /** @type {string} */
  const html = node.value;
  // What looks like a tag in these may be text.
  if (/<(?:!--|script|style|textarea|pre)|=\s*(?:"[^"]*<|'[^']*<)/i.test(html)) return;
  const tags = [...html.matchAll(START_TAG)];
  const ends = tags.map((tag) => tag.index + tag[0].length);
  const parts = [...ends, html.length].map((end, index) => html.slice(ends[index - 1] ?? 0, end));
  for (const [index, tag] of tags.entries()) {
    /** @type {Drawn['stamp']} */
    const stamp = (attributes) => {
      for (const [name, value] of Object.entries(attributes)) parts[index] += ` ${name}="${quoted(value)}"`;
      node.value = parts.join('');
    };
    yield { tag: tag[1], line: firstLine + breaksIn(html.slice(0, tag.index)), stamp };
  }
}

/** @param {string} value */
const quoted = (value) => value.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
