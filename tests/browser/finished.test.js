// A page starts without the oldest finished annotations, and gets them when they are wanted.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { record, seed } from './support/records.js';
import { html } from './support/scene.js';

test('old finished annotations are left out until a person, a link or a script asks', async (t) => {
  const project = new Project(t, { 'index.html': html('<main><mark>Sale</mark></main>') });
  const preview = await project.preview();
  const fingerprint = { textContent: 'Sale' };
  const later = (_, index) => record(`later-${index}`, { status: 'dismissed', route: '/other', timestamp: 10 + index });
  await seed(project, preview, [
    record('open', { timestamp: 1, fingerprint }),
    record('old', { status: 'verified', timestamp: 2, fingerprint }),
    ...Array.from({ length: 230 }, later),
  ]);

  await t.test('the list counts them, a script gets them, and Show finished draws them', async (t) => {
    const { page, overlay } = await visit(t, preview.url);
    await overlay.marker('Pending').waitFor();
    await overlay.button(/^All annotations/).click();
    const note = overlay.list.getByText('Older finished ones are on the board: 31.');
    await note.waitFor();
    const ids = await page.evaluate(() => Remarq.getAnnotations().map(({ id }) => id));
    assert.deepEqual([ids.length, ...ids.slice(0, 3)], [232, 'open', 'old', 'later-0']);

    await overlay.button('Show finished').click();
    await overlay.marker('Verified', 2).waitFor();
    await note.waitFor({ state: 'detached' });
  });

  await t.test("a link from the board opens one's card", async (t) => {
    const { page } = await visit(t, `${preview.url}?remarq=old`);
    await page.getByRole('dialog').getByText('Comment old').waitFor();
  });
});
