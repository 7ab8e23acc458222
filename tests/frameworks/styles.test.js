import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { Probe } from '../browser/support/styles/probe.js';
import { serveStyled, show } from './support/styles.js';

/** For each app, page and element: its style origins, as `Probe.linesOf` spells them. */
const EXPECTED = JSON.parse(readFileSync(new URL('support/expected-styles.json', import.meta.url), 'utf8'));

const SETUPS = [
  ['a previewed folder', 'styles-plain'],
  ['Vite with the plugin', 'styles'],
  ['Vite behind a preview', 'styles', { preview: true, paths: ['/scripts.html', '/blocks.html'] }],
  ['Tailwind 3', 'styles-tailwind3'],
];

for (const [title, name, options] of SETUPS) {
  test(`style origins: ${title}`, async (t) => {
    const { app, url } = await serveStyled(t, name, options);
    const { page } = await visit(t, 'about:blank');
    const probe = new Probe(app, page);
    for (const [path, elements] of Object.entries(EXPECTED[name])) {
      if (options?.paths && !options.paths.includes(path)) continue;
      await show(page, url, path, Object.keys(elements)[0]);
      const found = {};
      for (const selector in elements) {
        const lines = await probe.linesOf(selector);
        // A library's own declarations change with its releases, so only its name is compared.
        found[selector] = [...new Set(lines.map((line) => /^<.*?>/.exec(line)?.[0] ?? line))].sort();
      }
      assert.deepEqual(found, elements);
    }
  });
}
