// Pages with random cascades. Selectors, properties and values repeat, so that rules are hard to tell apart.

const CLASSES = ['a', 'b', 'c', 'd'];
const LENGTHS = ['1px', '2px', '3px'];
const COLOURS = ['#111', 'rgb(34, 34, 34)', 'teal'];
const VALUES = {
  color: COLOURS,
  'background-color': COLOURS,
  background: COLOURS,
  padding: [...LENGTHS, '1px 2px', 'var(--step)'],
  'padding-top': LENGTHS,
  'padding-inline': LENGTHS,
  margin: LENGTHS,
  'margin-left': LENGTHS,
  'margin-inline-start': LENGTHS,
  border: ['1px solid #111', '2px dotted teal'],
  'border-top-color': COLOURS,
  'font-size': ['11px', '12px'],
};
const AROUND = [
  '@media (min-width: 900px)',
  '@media (min-width: 600px)',
  '@media (max-width: 600px)',
  '@supports (display: grid)',
  '@layer one',
  '@layer two',
  '@layer one.inner',
  '@container (min-width: 100px)',
  '@container (max-width: 100px)',
];

/** The files of a site. */
export function generateSite(seed, { elements = 12, rules = 30 } = {}) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % limit;
  };
  const oneOf = (list) => list[below(list.length)];
  const times = (count, make) => Array.from({ length: count }, make);

  const name = () => `.${oneOf(CLASSES)}`;
  const selector = () =>
    oneOf([
      name,
      name,
      name,
      () => `div${name()}`,
      () => `${name()} ${name()}`,
      () => `${name()} > ${name()}`,
      () => `${name()} + ${name()}`,
      () => `${name()}, ${name()}`,
      () => `:where(${name()})`,
      () => `${name()}:not(${name()})`,
      () => `#e${below(elements)}`,
      () => `${name()}:hover`,
    ])();
  const declaration = () => {
    const property = oneOf(Object.keys(VALUES));
    return `${property}: ${oneOf(VALUES[property])}${below(9) ? '' : ' !important'};`;
  };
  const rule = (start = '') => {
    const nested = below(6) ? [] : [rule(oneOf(['& ', '& > ']))];
    const plain = [`${start}${selector()} {`, ...times(1 + below(3), declaration), ...nested, '}'].join('\n');
    return below(3) ? plain : `${oneOf(AROUND)} {\n${plain}\n}`;
  };
  const sheet = () => times(rules, () => rule()).join('\n');

  const tag = (_, index) => {
    const style = below(6) ? '' : ` style="${declaration()}"`;
    const closing = index % 3 === 2 ? '</div></div></div>' : '';
    return `<div id="e${index}" class="${oneOf(CLASSES)} ${oneOf(CLASSES)}"${style}>Text${closing}`;
  };
  const first = `@import url("imported.css") layer(two);\nbody { --step: 4px; container-type: inline-size }\n${sheet()}`;
  const head = `<link rel="stylesheet" href="first.css">\n<style>\n${sheet()}\n</style>\n<link rel="stylesheet" href="last.css">`;
  return {
    'index.html': `<!doctype html>\n<title>Cascade</title>\n${head}\n<body>\n${times(elements, tag).join('\n')}`,
    'first.css': first,
    'imported.css': sheet(),
    'last.css': sheet(),
    'unused/first.css': `\n${first}`,
  };
}
