import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { serveStyled, show } from './support/styles.js';

const TAILWIND = 'src/tailwind/main.jsx';

/** For each page: an element, what is tried on it, its reach, and the file with what goes and what comes. */
const EDITS = {
  '/tailwind.html': [
    ['.tile', { 'Padding left and right': '24' }, 8, TAILWIND, ' p-4 ', ' p-4 px-6 '],
    ['.tile h2', { 'Font size': '21' }, 8, TAILWIND, 'text-lg', 'text-[21px]'],
    ['.notice', { Text: "Tom's <last>" }, 8, TAILWIND, 'In stock', "Tom's &lt;last&gt;"],
  ],
  '/scripts.html': [
    ['#round', { Radius: '6' }, 1, 'src/scripts/parts.js', 'radius: 20px', 'radius: 6px'],
    ['.badge', { 'Font size': '13' }, 5, 'src/scripts/main.jsx', 'fontSize: 11', 'fontSize: 13'],
    ['.order', { 'Padding top and bottom': '4' }, 5, 'src/scripts/main.jsx', 'p: 2,', "p: '4px 16px',"],
  ],
};

test('Apply edits classes, JSX, styled components and sx, and the page then is as asked', async (t) => {
  const { app, url } = await serveStyled(t, 'styles');
  await app.remarq('init', '--yes', '--apply');
  const { page, overlay } = await visit(t, 'about:blank');
  for (const [path, edits] of Object.entries(EDITS)) {
    await show(page, url, path, edits[0][0]);
    for (const [selector, values, reach, file, gone, come] of edits) {
      const before = app.read(file);
      await overlay.tryOn(page.locator(selector).first(), values, { position: { x: 8, y: 8 } });
      await overlay.offer.getByText(new RegExp(`^(up to )?${reach} elements? on this page`)).waitFor();
      await overlay.button('Apply').click();
      await overlay.evidence.getByText('As asked: it has').waitFor();
      assert.equal(app.read(file), before.replace(gone, come));
      await overlay.button('Close').click();
    }
  }
});
