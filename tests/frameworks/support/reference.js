// Where Babel's, Vue's and Svelte's own parsers put each tag, as `name line:column-line:column`.
import { parse as parseScript } from '@babel/parser';
import { parse as parseSvelte } from 'svelte/compiler';
import { parse as parseVue } from 'vue/compiler-sfc';

/** The manifest leaves these out. */
const METADATA = ['html', 'head', 'base', 'link', 'meta', 'title', 'script', 'style', 'noscript', 'template'];
const SVELTE_TAG = /^(RegularElement|Component|SlotElement|Svelte(?!Options)\w+)$/;

/** Throws when the file has a syntax error. */
export function referenceTags(file, text) {
  const read = { vue: vueTags, svelte: svelteTags }[file.split('.').at(-1)] ?? jsxTags;
  const position = (offset) => {
    const lines = text.slice(0, offset).split('\n');
    return `${lines.length}:${lines.at(-1).length}`;
  };
  const tags = read(text, file).filter(({ name }) => !METADATA.includes(name));
  return tags.sort((a, b) => a.start - b.start).map((tag) => `${tag.name} ${position(tag.start)}-${position(tag.end)}`);
}

function jsxTags(text, file) {
  const plugins = file.endsWith('.tsx') ? ['jsx', 'typescript'] : ['jsx'];
  const elements = nodes(parseScript(text, { sourceType: 'module', plugins })).filter(
    ({ type }) => type === 'JSXElement',
  );
  return elements.map(({ openingElement: { name }, start, end }) => ({
    name: text.slice(name.start, name.end),
    start,
    end,
  }));
}

function vueTags(text) {
  const { descriptor, errors } = parseVue(text);
  if (errors.length) throw errors[0];
  const elements = nodes(descriptor.template?.ast).filter((node) => node.tag);
  return elements.map(({ tag, loc }) => ({ name: tag, start: loc.start.offset, end: loc.end.offset }));
}

function svelteTags(text) {
  const { fragment, options } = parseSvelte(text, { modern: true });
  const tags = nodes(fragment).filter(({ type }) => SVELTE_TAG.test(type));
  return options ? [...tags, { ...options, name: 'svelte:options' }] : tags;
}

function nodes(root) {
  const all = new Set(root ? [root] : []);
  for (const node of all) {
    for (const child of Object.values(node)) if (child && typeof child === 'object') all.add(child);
  }
  return [...all];
}
