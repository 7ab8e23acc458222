// The rules by which a value is taken for a person's entry. The frameworks' suite has the way to the agent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';

/** Those of the values that would leave the page. */
const leaving = (page, values) =>
  page.evaluate(async (candidates) => {
    const { FormValues } = await import('/__remarq/overlay/runtime/form-values.js');
    const formValues = new FormValues('');
    return candidates.filter((value) => !formValues.holds(value));
  }, values);

const ORDINARY = ['Save', 'primary', 'Sign in to continue', 0, 1, 2, 640, true, false, null, ''];

/** What is typed, and the forms that an app may give it. */
const FORMS = {
  'Zoë Quill': ['zoe-quill', 'ZOË', 'Quill', 'Hello, Zoë Quill!', 'Z', '/u?name=Zo%C3%AB+Quill', '<b>Zoë</b> Quill'],
  '$1,250.50': [1250.5, 1250, '1250.50'],
  '3,5': [3.5, 'Rated 3.5', '3.50'],
  '(555) 010-9876': ['5550109876', 5550109876, '9876', '+1 555 010 9876'],
  42: [42, '42kg', 'Aged 42'],
  Al: ['al', 'Hi Al'],
  '!?!': ['!?!', 'is !?!'],
  田中: ['田中さん'],
};

test('a value is known in the forms that apps give it, after its field was cleared', async (t) => {
  const { page } = await scene(t, '<input>');
  for (const [typed, forms] of Object.entries(FORMS)) {
    await page.locator('body > input').pressSequentially(typed);
    await page.locator('body > input').clear();
    assert.deepEqual(await leaving(page, forms), [], typed);
  }
  assert.deepEqual(await leaving(page, ORDINARY), ORDINARY);
});

test('values count from a frame, from a row of boxes, and from a field that nobody touched', async (t) => {
  const boxes = '<input maxlength="1">'.repeat(4);
  const { page } = await scene(
    t,
    `<iframe srcdoc="<input>"></iframe> <p>${boxes}</p> <input value="restored"> <input value="1">
    <input type="submit" value="Save">`,
  );
  const framed = page.frameLocator('iframe').locator('input');
  await framed.click();
  await framed.pressSequentially('in a frame');
  for (const [index, digit] of [...'7739'].entries()) await page.locator('p input').nth(index).fill(digit);
  await page.evaluate(() => {
    for (const holder of document.querySelectorAll('iframe, p')) holder.remove();
  });
  assert.deepEqual(await leaving(page, ['in a frame', '7739', 7739, 'restored', ...ORDINARY]), ORDINARY);
});

test('a comment is no form value', async (t) => {
  const { page, overlay } = await scene(t, '<h1>Shop</h1>');
  await overlay.comment(page.locator('h1'), 'primary');
  assert.deepEqual(await leaving(page, ORDINARY), ORDINARY);
});

test('past what is remembered, no text or number leaves', async (t) => {
  const { page } = await scene(t, '<textarea></textarea>');
  for (const text of ['x '.repeat(250_001), 'forgotten', '']) await page.locator('body > textarea').fill(text);
  assert.deepEqual(await leaving(page, ['forgotten', 7, true]), [true]);
});
