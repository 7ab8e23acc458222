import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appAmong } from './support/app.js';
import { checkFollows, Session } from './support/checks.js';
import { compareLines, noteTrueLines } from './support/true-lines.js';

const App = appAmong('angular');
const [SCRIPT, TEMPLATE] = ['src/shop.ts', 'src/shop.html'];

test('Angular under a preview', async (t) => {
  const app = new App(t, 'angular');
  await noteTrueLines(app);
  const server = await app.dev('ng serve --host 127.0.0.1');
  const session = await Session.open(t, app, (await app.preview({ target: server.url })).url);
  await session.button('Rent').waitFor();

  const results = await compareLines(app, session.page);
  assert.deepEqual(
    results.filter(({ wanted, found }) => wanted !== found),
    [],
  );
  assert.equal(results.length, 37);

  const { source, foundBy, callSites, origins, pageData } = await session.annotate(session.button('Rent'));
  assert.deepEqual([source, foundBy], [{ ...app.placeOf(SCRIPT, '<button'), component: 'Button' }, 'debug-data']);
  const useLine = app.lineOf(TEMPLATE, 'label="Rent"');
  assert.deepEqual(callSites, [{ file: TEMPLATE, line: useLine, column: 2, component: 'shop-button' }]);
  assert.deepEqual(
    origins.within.map(({ line }) => line),
    [useLine, app.lineOf(TEMPLATE, '<div')],
  );
  assert.deepEqual([origins.texts[0].file, origins.texts[0].line], [TEMPLATE, useLine]);
  assert.deepEqual(pageData.props, { label: 'Rent' });

  const inFile = await session.annotate(session.page.getByText('While stocks last'));
  assert.deepEqual(inFile.source, { ...app.placeOf(TEMPLATE, '<small'), component: 'Shop' });
  await checkFollows(session, TEMPLATE);
});
