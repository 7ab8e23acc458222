// What a pick records for the server to look for in the files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PEOPLE } from './fixtures/people-page.js';
import { captureAll, locateAll } from './support/refind.js';
import { scene } from './support/scene.js';

async function capturePage(page, preview) {
  const captured = await page.evaluate(captureAll, { base: `${preview.url}__remarq`, stamped: true });
  return Object.fromEntries(captured.map(({ truth, fingerprint }) => [truth, fingerprint]));
}

test('texts, addresses and shadows arrive as a person sees them', async (t) => {
  const { page, preview } = await scene(
    t,
    `${PEOPLE}<p data-truth="inline">un<b>believ</b>able<br>ada<i>@example.com</i></p>
    <p data-truth="flex" style="display: flex"><span>Ada</span><span>ada@example.com</span></p>`,
  );
  const seen = await capturePage(page, preview);
  assert.equal(seen['row First Person'].textContent, 'First Person [email] Administrator 2026 Open menu');
  assert.equal(seen['img First Person'].attributes.src, '/First@2x.png');
  assert.equal(
    seen['link First Person'].attributes.href,
    '/?order=3f2b8c1e-9d4a-4b7e-8a61-0c5d2e7f9a13&country_code=DE',
  );
  assert.equal(seen.inline.textContent, 'unbelievable [email]');
  assert.equal(seen.flex.textContent, 'Ada [email]');
  assert.equal(seen.card.styles['box-shadow'], '#0000001a 0px 1px 3px 0px');

  await t.test("the release's fingerprints find their elements, and see no change in them", async () => {
    const captured = JSON.parse(readFileSync(new URL('../fixtures/08754e3/fingerprints.json', import.meta.url)));
    const base = `${preview.url}__remarq`;
    await page.evaluate((markup) => document.body.setHTMLUnsafe(markup), PEOPLE);
    const found = await page.evaluate(locateAll, { base, captured });
    assert.deepEqual(
      found.map(({ outcome }) => outcome),
      Array(7).fill('refound'),
    );
    const changesOf = async ({ base, captured }) => {
      const { compare } = await import(`${base}/overlay/evidence/changes.js`);
      const { Reader } = await import(`${base}/overlay/fingerprint/reader.js`);
      const reader = new Reader({ dataAttribute: 'data-annotate', classFilter: () => true });
      const elementOf = (truth) => document.querySelector(`[data-truth="${truth}"]`);
      return captured.flatMap(({ truth, fingerprint }) => compare(fingerprint, elementOf(truth), reader, true).changes);
    };
    const changes = await page.evaluate(changesOf, { base, captured });
    // The default font is the machine's, and the boxes follow from it.
    assert.deepEqual(
      changes.filter(({ property }) => !['font-family', 'size', 'offset'].includes(property)),
      [],
    );
  });
});

test('words, language, colour scheme and boxes', async (t) => {
  const { page, preview, overlay, stored } = await scene(
    t,
    `<form lang="de" title="Kasse" style="text-transform: uppercase; width: 400px">
      <h2>Hallo <!-- -->Gast</h2><img alt="Logo" width="9" height="9"><p hidden>Versteckt</p>
      <input placeholder="Suche" value="typed"><textarea aria-label="Notiz">private</textarea>
      <p><b>4242</b> <b>4242</b> <b>4242</b> <b>4242</b></p><input type="submit" value="Kaufen">
    </form><p style="margin-top: 2000px" data-truth="far">Far</p>`,
  );
  await overlay.pick(page.locator('h2'));
  await page.getByText('Far').click({ modifiers: ['Shift'] });
  await overlay.write('Closer');
  const [{ fingerprint }] = await stored();
  assert.deepEqual(fingerprint.words, [{ text: 'Hallo Gast', as: 'text' }]);
  assert.deepEqual([fingerprint.page.lang, fingerprint.page.colorScheme], ['de', 'light']);
  const tops = await page.locator('h2, [data-truth]').evaluateAll((all) => all.map((one) => one.offsetTop));
  assert.deepEqual([fingerprint.pageBox.y, fingerprint.also[0].pageBox.y].map(Math.round), tops);

  await page.locator('form').evaluate((form) => form.setAttribute('data-truth', 'form'));
  const { form } = await capturePage(page, preview);
  assert.deepEqual(
    form.words.map(({ text, as }) => `${as} ${text}`),
    ['title Kasse', 'text Hallo Gast', 'alt Logo', 'placeholder Suche', 'label Notiz', 'value Kaufen'],
  );

  const schemeWith = async (content) => {
    const sheet = await page.addStyleTag({ content });
    const { far } = await capturePage(page, preview);
    await sheet.evaluate((style) => style.remove());
    return far.page.colorScheme;
  };
  assert.equal(await schemeWith('body { background: oklch(0.15 0 0) }'), 'dark');
  assert.equal(await schemeWith(':root { color-scheme: dark }'), 'dark');
  assert.equal(await schemeWith('[data-truth=far] { background: black }'), 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.equal(await schemeWith('p {}'), 'light');
});
