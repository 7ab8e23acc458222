import assert from 'node:assert/strict';
import { test } from 'node:test';
import { request } from './support/records.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

test('a vague comment, a question, an answer, a fix, a rejection, a second fix, a verification', async (t) => {
  const { project, page, overlay } = await scene(t);
  const agent = await project.agent();
  const claim = async () => (await agent.call('claim_next')).annotation;
  await overlay.comment(page.getByRole('link', { name: 'Choose a kit' }), 'This feels off');
  const { id } = await claim();

  await agent.call('reply', { id, message: 'The colour, or the <b>size</b>?', question: true });
  await overlay.marker('Needs an answer').click();
  await overlay.history.getByText('The colour, or the <b>size</b>?').waitFor();
  await page.keyboard.type('It is cramped\n');
  const { thread } = await claim();
  assert.deepEqual(
    thread.map(({ message }) => message),
    ['The colour, or the <b>size</b>?', 'It is cramped'],
  );

  // The claim comes first here, so the page must compare again when the edit shows.
  await agent.call('claim_fix', { id, summary: 'Doubled the padding' });
  await overlay.evidence.getByText('Nothing changed:').waitFor();
  project.replace('style.css', 'padding: 2px 5px', 'padding: 4px 10px');
  await overlay.evidence.getByText('padding 2px 5px → 4px 10px').waitFor();
  await overlay.evidence.getByText('Doubled the padding').waitFor();

  await overlay.button('Reject').click();
  await page.keyboard.type('Still tight\n');
  const rejected = await claim();
  assert.equal(rejected.rejection, 'Still tight');
  assert.match(JSON.stringify(rejected.comparison), /padding 2px 5px → 4px 10px/);

  project.replace('index.html', 'button cramped', 'button');
  await agent.call('claim_fix', { id, summary: 'Used the usual button' });
  await overlay.evidence.getByText('padding 2px 5px → 12px 22px').waitFor();
  await overlay.button('Verify').click();
  await overlay.marker('Verified').waitFor();
  assert.equal((await agent.call('get_annotation', { id })).status, 'verified');
  assert.deepEqual(await overlay.history.locator('span').allTextContents(), [
    'Tester commented',
    'test-agent started work',
    'test-agent asked',
    'Tester replied',
    'test-agent started work',
    'test-agent reported a fix',
    'Tester rejected the fix',
    'test-agent started work',
    'test-agent reported a fix',
    'Tester verified the fix',
  ]);
});

test('a hover style is not taken for a change', async (t) => {
  const { project, page, overlay, stored } = await scene(t, '<style>h1:hover { color: red }</style><h1>Shop</h1>');
  await overlay.pick(page.locator('h1'));
  await page.keyboard.type('Bluer\n');
  await (await project.agent()).call('claim_fix', { id: (await stored())[0].id });
  await overlay.marker('To verify').click();
  await overlay.evidence.getByText('Nothing changed:').waitFor();
});

test('a changed text is shown by the words around the change', async (t) => {
  const { project, page, overlay, stored } = await scene(t);
  await overlay.comment(page.locator('h1'), 'A typo');
  await (await project.agent()).call('claim_fix', { id: (await stored())[0].id });
  await overlay.marker('To verify').click();
  project.replace('index.html', 'windowsil<', 'windowsill<');
  await overlay.evidence.getByText('text …on a windowsil → …on a windowsill').waitFor();
});

test('a card names the line where its element is now', async (t) => {
  const { project, page, overlay } = await scene(t);
  await overlay.comment(page.locator('h1'), 'A typo');
  await overlay.marker('Pending').click();
  project.replace('index.html', '<main>', '<main>\n\n');
  await overlay.card.getByText(`index.html:${project.lineOf('index.html', '<h1>')}`).waitFor();
});

test('a claim whose agent has gone shows as stalled, and one click returns it to the queue', async (t) => {
  const { project, page, overlay, stored } = await scene(t);
  const agent = await project.agent();
  await overlay.comment(page.locator('h1'), 'Smaller');
  await agent.call('claim_next');
  await overlay.marker('In progress').waitFor();
  await agent.leave();
  await overlay.marker('Stalled').click();
  await overlay.button('Return to queue').click();
  await overlay.marker('Pending').waitFor();
  assert.equal((await stored())[0].status, 'pending');
});

/** Pastes or drops a file: a red picture, or the given text. */
const hand = (element, how, { type = 'image/png', text } = {}) =>
  element.evaluate(
    async (target, { how, type, text }) => {
      const canvas = new OffscreenCanvas(40, 30);
      Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 40, 30);
      const data = new DataTransfer();
      data.items.add(new File([text ?? (await canvas.convertToBlob({ type }))], 'sketch', { type }));
      const init = { bubbles: true, composed: true, cancelable: true, clipboardData: data, dataTransfer: data };
      target.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    { how, type, text },
  );

test('pasted and dropped images survive a reload and a server kill, and reach the agent', async (t) => {
  const headers = { 'content-security-policy': "default-src 'self'" };
  const { project, preview, page, overlay, stored } = await scene(t, '<h1>Shop</h1>', { headers });
  const images = (panel) => panel.getByRole('img', { name: 'Reference image' });
  await overlay.pick(page.locator('h1'));
  await hand(overlay.textbox('Comment'), 'paste', {
    type: 'image/svg+xml',
    text: '<svg xmlns="http://www.w3.org/2000/svg"/>',
  });
  await overlay.alert.getByText('not a PNG, JPEG or WebP').waitFor();
  await hand(overlay.textbox('Comment'), 'paste');
  await images(overlay.composer).waitFor();
  await page.reload();
  await images(overlay.composer).waitFor();

  await preview.kill();
  await hand(overlay.composer, 'drop', { type: 'image/jpeg' });
  await overlay.write('Like these');
  await overlay.connection('Offline, 3 unsent').waitFor();
  await project.preview({ port: preview.port });
  await overlay.connection('No agent').waitFor();
  await overlay.marker('Pending').click();
  await hand(overlay.card, 'paste', { type: 'image/webp' });
  await images(overlay.card).nth(2).waitFor();
  await overlay.marker('Pending').waitFor();

  const [{ id }] = await stored();
  const content = await (await project.agent()).content('get_annotation', { id, includeImages: true });
  assert.deepEqual(
    content.flatMap(({ mimeType }) => mimeType ?? []),
    ['image/png', 'image/jpeg', 'image/webp'],
  );
});

test('tab capture gives before and after pictures of the element, without the overlay', async (t) => {
  const { project, preview, page, overlay } = await scene(
    t,
    {
      'index.html': '<!doctype html><link rel="stylesheet" href="a.css"><div></div>',
      'a.css': 'div { width: 300px; height: 200px; margin: 100px; background: #ff0000 }',
    },
    { isWhole: true },
  );
  await overlay.pick(page.locator('body > div'));
  await overlay.shareTab();
  await overlay.write('Green, please');
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;
  project.replace('a.css', '#ff0000', '#00ff00');
  await agent.call('claim_fix', { id });
  await until(
    'both pictures are stored',
    async () => (await request(project, preview, 'GET', `/annotations/${id}`)).view.images.length === 2,
  );

  await overlay.marker('To verify').click();
  await overlay.evidence.getByText('background-color #ff0000 → #00ff00').waitFor();
  // The pin and the card lie over the middle of the element, so one flat colour there means that they were left out.
  const coloursOf = (name) =>
    overlay.evidence.getByRole('img', { name }).evaluate((canvas) => {
      const { data } = canvas
        .getContext('2d')
        .getImageData(canvas.width * 0.2, canvas.height * 0.2, canvas.width * 0.6, canvas.height * 0.6);
      const colours = new Set();
      for (let at = 0; at < data.length; at += 4)
        colours.add([...data.slice(at, at + 3)].map((channel) => Math.round(channel / 255)).join(''));
      return [...colours].join();
    });
  await until('the before picture is red', async () => (await coloursOf('Before the fix')) === '100');
  await until('the after picture is green', async () => (await coloursOf('After the fix')) === '010');
});
