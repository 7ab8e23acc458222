import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { App, SUITE } from './support/app.js';
import { referenceTags } from './support/reference.js';

/** Packages that publish their components as written, and which files those are. */
const PACKAGES = {
  'ra-ui-materialui@5.15.7': /^src\/.*(?<!\.(spec|stories))\.tsx$/,
  '@docusaurus/theme-classic@3.10.2': /^(src\/theme\/.*\.tsx|lib\/theme\/.*\.js)$/,
  'reka-ui@2.12.0': /^src\/.*\.vue$/,
  '@nuxt/ui@4.12.2': /\.vue$/,
  'flowbite-svelte@1.33.1': /\.svelte$/,
  'carbon-components-svelte@0.114.0': /\.svelte$/,
};

/** Only the package itself is fetched, once. */
function unpacked(name) {
  const folder = join(SUITE, 'node_modules/.cache/corpus', name.replace('/', '+'));
  if (!existsSync(join(folder, 'package/package.json'))) {
    mkdirSync(folder, { recursive: true });
    const archive = execFileSync('npm', ['pack', name, '--silent', '--prefix', folder], {
      cwd: folder,
      encoding: 'utf8',
    });
    execFileSync('tar', ['-xzf', archive.trim()], { cwd: folder });
  }
  return join(folder, 'package');
}

test("positions agree with Babel's, Vue's and Svelte's own parsers", async (t) => {
  const app = new App(t);
  const expected = new Map();
  for (const [name, pattern] of Object.entries(PACKAGES)) {
    const folder = unpacked(name);
    for (const path of readdirSync(folder, { recursive: true }).filter((path) => pattern.test(path))) {
      const file = `corpus/${name}/${path.replace('dist/', '')}`;
      const text = readFileSync(join(folder, path), 'utf8');
      app.write(file, text);
      expected.set(file, referenceTags(file, text));
    }
  }

  const { stdout } = await app.remarq('manifest', '--file', 'corpus/', '--json');
  const found = new Map([...expected.keys()].map((file) => [file, []]));
  for (const { file, tagName, start, end } of JSON.parse(stdout).entries) {
    found.get(file).push(`${tagName} ${start.line}:${start.column}-${end.line}:${end.column}`);
  }

  const misses = [...expected.keys()].filter((file) => String(found.get(file)) !== String(expected.get(file)));
  for (const kind of [/\.(tsx|js)$/, /\.vue$/, /\.svelte$/]) {
    const files = [...expected].filter(([file, tags]) => kind.test(file) && tags.length);
    const tags = files.flatMap(([, tags]) => tags).length;
    t.diagnostic(
      `${kind}: ${files.length} files, ${tags} tags, ${misses.filter((file) => kind.test(file)).length} files missed`,
    );
    assert.ok(files.length >= 200);
  }
  for (const file of misses)
    assert.deepEqual(found.get(file), expected.get(file), `${file} is one of ${misses.join(', ')}`);

  await t.test('after stamping they find the same tags, and the source map leads back to each', async () => {
    const { stamp } = await import(join((await app.remarq('plugin', 'install')).stdout.trim(), 'stamp.js'));
    let stampedFiles = 0;
    for (const [file, tags] of expected) {
      const stamped = await stamp(join(app.folder, file), app.read(file));
      if (!stamped) continue;
      const map = new TraceMap(stamped.map);
      const mappedBack = referenceTags(file, stamped.code).map((tag) => {
        const [, name, line, column] = /(.*) (\d+):(\d+)/.exec(tag);
        const original = originalPositionFor(map, { line: Number(line), column: Number(column) });
        return `${name} ${original.line}:${original.column}`;
      });
      assert.deepEqual(
        mappedBack,
        tags.map((tag) => tag.replace(/-\d+:\d+$/, '')),
        file,
      );
      stampedFiles++;
    }
    assert.ok(stampedFiles >= 500, `only ${stampedFiles} files have DOM elements`);
  });
});
