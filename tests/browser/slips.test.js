// No slip of the hand gives a verdict or loses text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardScene } from './support/board.js';
import { record, request, seed } from './support/records.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const fixed = (id, timestamp, fields) => record(id, { status: 'fixed_unverified', timestamp, ...fields });
const steps = async (api, id) => (await api('GET', `/annotations/${id}`)).view.annotation.lifecycle.map((e) => e.type);
const reaches = (api, id, step) => until(`${id} is ${step}`, async () => (await steps(api, id)).at(-1) === step);

/** Time stands still until the test moves it, so a busy machine cannot stretch a slip into a decision. */
async function stopTime(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

const outbox = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('remarq').onsuccess = ({ target }) => {
          const reading = target.result.transaction('outbox').objectStore('outbox').getAll();
          reading.onsuccess = () =>
            resolve(reading.result.map(({ annotationId, body }) => [annotationId, body.action]));
        };
      }),
  );

async function fixOnPage(t, body = '<h1 id="title">Shop</h1>', profile = {}) {
  const made = await scene(t, body, profile);
  const fingerprint = { tagName: 'h1', id: 'title', domPath: 'h1' };
  await seed(made.project, made.preview, [fixed('a', 1, { fingerprint })]);
  await made.overlay.marker('To verify').click();
  await made.overlay.card.waitFor();
  return { ...made, api: (...call) => request(made.project, made.preview, ...call) };
}

test('a verdict waits in the outbox, holds up nothing else, and Undo gives back its words', async (t) => {
  const { page, board, api } = await boardScene(t, [fixed('a', 2), fixed('b', 1)]);
  await board.post('To verify', 'Comment a').click();
  await stopTime(page);
  await page.keyboard.type('xStill tight\n');
  await board.detail.getByText('Comment b').waitFor();
  await page.keyboard.type('rThanks\n');
  await until('the reply has arrived', async () => (await api('GET', '/annotations/b')).view.thread.length);
  await until('only the verdict waits', async () => (await outbox(page)).join() === 'a,reject');
  await page.clock.runFor(2500);
  await board.button('Undo').click();
  assert.equal(await board.detail.getByLabel('Reason').inputValue(), 'Still tight');
  assert.deepEqual([await outbox(page), (await steps(api, 'a')).at(-1)], [[], 'fix_claimed']);

  await page.keyboard.press('Enter');
  await board.detail.getByText('Comment b').waitFor();
  await page.clock.runFor(3000);
  await reaches(api, 'a', 'rejected');
  assert.equal(await board.button('Undo').count(), 0);
});

for (const [way, leave] of [
  ['closing the tab', (page) => page.close({ runBeforeUnload: true })],
  ['going to another site', (page) => page.goto('about:blank')],
]) {
  test(`${way} sends a held verdict, once`, async (t) => {
    const { preview, page, overlay, openTab, api } = await fixOnPage(t);
    await stopTime(page);
    await overlay.button('Verify').click();
    await overlay.marker('Sending').waitFor();
    await leave(page);
    await reaches(api, 'a', 'verified');

    const later = await openTab(preview.url);
    await later.page.clock.resume();
    await until('the outbox is empty', async () => !(await outbox(later.page)).length);
    assert.deepEqual(await steps(api, 'a'), ['created', 'acknowledged', 'fix_claimed', 'verified']);
  });
}

test('what release 08754e3 left in the outbox is sent, and its refusal names the annotation', async (t) => {
  const { page, api } = await boardScene(t, [fixed('a', 2), record('b')]);
  await page.evaluate(() => {
    indexedDB.open('remarq').onsuccess = ({ target }) => {
      const store = target.result.transaction('outbox', 'readwrite').objectStore('outbox');
      store.add({ operationId: 'one', projectId: null, annotationId: 'a', body: { action: 'verify', rev: 1 } });
      store.add({ operationId: 'two', projectId: null, annotationId: 'b', body: { action: 'reject', rev: 1 } });
      store.transaction.oncomplete = () => location.reload();
    };
  });
  await reaches(api, 'a', 'verified');
  await page.getByRole('alert').getByText('Comment b').waitFor();
});

test('words typed at the board are no commands', async (t) => {
  const { page, board } = await boardScene(t, [
    record('busy', { status: 'in_progress' }),
    fixed('a', 2),
    fixed('b', 1),
  ]);
  await board.post('In progress', 'Comment busy').click();
  await stopTime(page);
  await page.keyboard.type('v');
  await board.detail.getByText('There is no fix to verify').waitFor();
  await page.clock.runFor(2000);
  await page.keyboard.type('xstill overflows');
  assert.equal(await board.detail.getByLabel('Reply').inputValue(), 'still overflows');
  await board.button('Cancel').click();

  for (const words of ['still overflows', 'overflows', 'very bad']) {
    await page.clock.runFor(2000);
    await board.post('To verify', 'Comment a').click();
    await page.keyboard.type(words);
    await until(`nothing is left of "${words}"`, async () => !(await outbox(page)).length);
    await board.detail.getByText('Comment a', { exact: true }).waitFor();
    await board.button('Verify').waitFor();
  }
});

test('V twice verifies one fix, and Z takes that back', async (t) => {
  const { page, board } = await boardScene(t, [fixed('a', 3), fixed('b', 2), fixed('c', 1)]);
  await board.post('To verify', 'Comment a').click();
  await stopTime(page);
  await page.keyboard.press('v');
  await board.detail.getByText('Comment b').waitFor();
  for (const pause of [100, 300, 300]) {
    await page.clock.runFor(pause);
    await page.keyboard.press('v');
  }
  assert.deepEqual(await outbox(page), [['a', 'verify']]);
  await page.clock.runFor(600);
  await page.keyboard.press('v');
  await board.detail.getByText('Comment c').waitFor();
  await page.keyboard.press('z');
  await board.detail.getByText('Comment b', { exact: true }).waitFor();
  assert.deepEqual(await outbox(page), [['a', 'verify']]);
});

test('a double click or a doubled Enter presses one button, low on the page too', async (t) => {
  const { page, overlay, api } = await fixOnPage(t, '<h1 id="title" style="margin-top: 700px">Shop</h1>');
  await overlay.button('Reject').dblclick();
  await overlay.button('Cancel').click();
  await overlay.button('Reject').press('Enter');
  await page.keyboard.press('Enter');
  await overlay.button('Cancel').click();
  await overlay.button('Verify').dblclick({ delay: 60 });
  await reaches(api, 'a', 'verified');
  await until('the outbox is empty', async () => !(await outbox(page)).length);
  assert.deepEqual(await steps(api, 'a'), ['created', 'acknowledged', 'fix_claimed', 'verified']);
});

test('Undo stays on offer when the card closes, and opens it again', async (t) => {
  const { page, overlay } = await fixOnPage(t);
  await stopTime(page);
  await overlay.button('Verify').click();
  await overlay.marker('Sending').waitFor();
  await page.keyboard.press('Escape');
  await page.clock.runFor(1000);
  await overlay.button('Undo').click();
  await overlay.button('Verify').click();
  await overlay.marker('Sending').waitFor();
  await page.keyboard.press('Control+z');
  await overlay.marker('To verify').waitFor();
  assert.deepEqual(await outbox(page), []);
});

test('J and K go through questions, and an answer begins with its first letter', async (t) => {
  const ids = ['a', 'b', 'c'];
  const records = ids.map((id, index) => record(id, { status: 'in_progress', timestamp: 9 - index }));
  const { project, page, board } = await boardScene(t, records);
  const agent = await project.agent();
  for (const id of ids) await agent.call('reply', { id, message: 'Which one?', question: true });
  await board.post('Needs an answer', 'Comment c').waitFor();
  await board.post('Needs an answer', 'Comment a').click();
  await page.keyboard.type('jjk');
  await board.detail.getByText('Comment b').waitFor();
  assert.equal(await board.detail.getByLabel('Reply').inputValue(), '');
  await page.keyboard.type('dark, just so');
  assert.equal(await board.detail.getByLabel('Reply').inputValue(), 'dark, just so');
});

test('Escape and Close ask before a comment or a reply goes', async (t) => {
  const { page, overlay } = await fixOnPage(t, '<h1 id="title">Shop</h1><p style="margin-top: 500px">Kits</p>');
  const question = page.getByRole('alertdialog', { name: 'Discard what you wrote?' });
  const check = async (field) => {
    await page.keyboard.type('Half');
    await page.keyboard.press('Escape');
    await question.waitFor();
    await page.keyboard.press('Escape');
    await page.keyboard.type(' a');
    await overlay.button('Close').click();
    await overlay.button('Keep writing').click();
    await page.keyboard.type(' thought');
    assert.equal(await field.inputValue(), 'Half a thought');
    await overlay.button('Close').click();
    await overlay.button('Discard').click();
    await field.waitFor({ state: 'detached' });
  };
  await overlay.button('Reply').click();
  await check(overlay.textbox('Reply'));
  await overlay.pick(page.locator('body > p'));
  await check(overlay.textbox('Comment'));
});
