// The layout of web/, held against its real imports: static, dynamic, and those of types.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, sep } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'vite';

const WEB = fileURLToPath(new URL('../../web', import.meta.url));
const COMMON = ['common/wire', 'common/ui', 'common/review'];
const OVERLAY = [
  'shell',
  'fingerprint',
  'origins',
  'runtime',
  'track',
  'drawing',
  'evidence',
  'marks',
  'hold',
  'pick',
  'try',
  'questions',
  'panels',
  'tour',
];

/** Folders, lowest first. Each imports only from itself and from those before it in its row, so none form a circle. */
const STACKS = [
  [...COMMON, ...OVERLAY.map((name) => `overlay/${name}`), 'overlay', '.'],
  [...COMMON, 'board/model', 'board/views', 'board'],
  [...COMMON, 'pair'],
  ['plugins'],
];

/** The relative paths that a module imports. A dynamic import of anything but a plain string gives null. */
function importsIn(file, code) {
  const { module, comments, errors } = parseSync(file, code);
  assert.deepEqual(errors, [], file);
  const exported = module.staticExports.flatMap(({ entries }) => entries);
  const statics = [...module.staticImports, ...exported].flatMap(({ moduleRequest }) => moduleRequest?.value ?? []);
  const dynamics = module.dynamicImports.map(
    ({ moduleRequest: { start, end } }) => /^(['"])([^'"]*)\1$/.exec(code.slice(start, end))?.[2] ?? null,
  );
  const typeImports = comments.flatMap(({ value }) => [...value.matchAll(/(?:@import[^']*?from |import\()'([^']+)'/g)]);
  const all = [...statics, ...dynamics, ...typeImports.map((match) => match[1])];
  return all.filter((path) => path === null || path.startsWith('.'));
}

/** Each module with the modules that it imports. */
function graphOf(root) {
  const files = readdirSync(root, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
  const graph = new Map();
  for (const file of files.filter((name) => name.endsWith('.js')).sort()) {
    const paths = importsIn(file, readFileSync(join(root, file), 'utf8'));
    graph.set(file, new Set(paths.map((path) => path && posix.join(posix.dirname(file), path))));
  }
  return graph;
}

function circlesIn(graph) {
  const circles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (done.has(file)) return;
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

function mayImport(file, target) {
  const [from, to] = [file, target].map(posix.dirname);
  return STACKS.some((stack) => stack.includes(to) && stack.indexOf(to) <= stack.indexOf(from));
}

function faultsIn(root) {
  const graph = graphOf(root);
  const faults = circlesIn(graph).map((circle) => `circle: ${circle}`);
  for (const [file, targets] of graph) {
    if (!STACKS.flat().includes(posix.dirname(file))) faults.push(`folder without a level: ${file}`);
    for (const target of targets) {
      if (target === null) faults.push(`computed import: ${file}`);
      else if (!existsSync(join(root, target))) faults.push(`missing: ${file} > ${target}`);
      else if (!mayImport(file, target)) faults.push(`upward: ${file} > ${target}`);
    }
  }
  return faults;
}

test('web/ has no circle and no upward import', () => {
  assert.ok(graphOf(WEB).get('overlay/app.js').has('overlay/questions/answer.js'));
  assert.deepEqual(faultsIn(WEB), []);
});

test('each kind of fault is found in a made-up tree', (t) => {
  const root = mkdtempSync(join(tmpdir(), 'remarq-test-'));
  t.after(() => rmSync(root, { recursive: true }));
  const files = {
    'board/main.js': "import '../overlay/app.js'; import '../common/ui/a.js'; import './gone.js';",
    'common/ui/a.js': "export * from './b.js';",
    'common/ui/b.js': "export const load = () => import('./a.js');",
    'common/wire/c.js': "import('../../overlay/app.js'); const text = \"import './nothing.js'\";",
    'overlay/app.js': 'import(location.hash);',
    'overlay/misc/e.js': '',
    'overlay/pick/d.js': "/** @import { Overlay } from '../app.js' */",
  };
  for (const [path, code] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), code);
  }
  assert.deepEqual(faultsIn(root), [
    'circle: common/ui/a.js > common/ui/b.js > common/ui/a.js',
    'upward: board/main.js > overlay/app.js',
    'missing: board/main.js > board/gone.js',
    'upward: common/wire/c.js > overlay/app.js',
    'computed import: overlay/app.js',
    'folder without a level: overlay/misc/e.js',
    'upward: overlay/pick/d.js > overlay/app.js',
  ]);
});
