// What a person enters in a form stays in the page, and the rest of a component's props and state does not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { App } from './support/app.js';
import { assertShows, Session } from './support/checks.js';

const GONE = '[form value]';
const ENTERED = /my.{1,3}private|long ago|gie(ß|ss)en|hunter|1987-0|kosher|express|bees|honey|landlord|rent|rex/i;
const FIELDS = ['story', 'age', 'town', 'word', 'born', 'diet', 'speed', 'smoker', 'bio', 'pet'];
const VALUES = Object.fromEntries(FIELDS.map((name) => [name, GONE]));
const ACTION_PROPS = {
  ...{ label: 'Save note', variant: 'private', heading: 'Checkout', count: 2, wide: true },
  ...{ anything: GONE, link: GONE, preview: GONE, years: GONE, seen: { [GONE]: [GONE] } },
};

const REACT = {
  apps: ['react', 'react-form'],
  page: 'src/Shop.jsx',
  summary: 'src/Shop.jsx',
  state: (isOpen) => ({ hook_0: 2, hook_1: isOpen, hook_2: GONE, hook_3: VALUES, hook_4: [GONE, GONE] }),
};
const VUE = {
  apps: ['vue', 'vue-form'],
  page: 'src/Shop.vue',
  summary: 'src/Summary.vue',
  state: (isOpen) => ({
    shadow: '[Node #document-fragment]',
    count: 2,
    isOpen,
    note: GONE,
    values: VALUES,
    sent: [GONE, GONE],
  }),
};
const SETUPS = { 'React 19': REACT, 'React 18': { ...REACT, prepare: (app) => app.useReact18() }, Vue: VUE };

async function fillIn(page) {
  const field = (name) => page.getByLabel(name, { exact: true });
  await field('Note').pressSequentially('my private note');
  await field('Story').fill('  It began\nlong ago ');
  await field('Age').pressSequentially('27');
  await field('Town').fill(' Gießen ');
  await field('Word').fill('hunter');
  await field('Born').fill('1987-06-05');
  await field('Diet').selectOption('kosher');
  await field('Express').check();
  await field('Smoker').check();
  await page.getByTitle('Bio').pressSequentially('Bees\nHoney');
  await field('Message').pressSequentially('Call the landlord\nPay rent\n');
  await field('Pet').fill('Rex');
}

for (const [name, setup] of Object.entries(SETUPS)) {
  test(`form values in ${name}`, async (t) => {
    const app = new App(t, ...setup.apps);
    setup.prepare?.(app);
    await app.remarq('init', '--yes');
    const session = await Session.open(t, app, (await app.dev('vite --host 127.0.0.1')).url);
    await session.button('Add').click({ clickCount: 2 });
    await fillIn(session.page);

    const live = async (file, tag) => {
      const { runtime } = await session.call('query_by_source', app.placeOf(file, tag));
      assert.doesNotMatch(JSON.stringify(runtime), ENTERED);
      return runtime;
    };
    const picked = async (label) => {
      const { id } = await session.annotate(session.button(label));
      const { annotations } = JSON.parse((await app.remarq('export', '--format', 'json')).stdout);
      return annotations.find((annotation) => annotation.id === id).fingerprint;
    };
    const checkPropsAndState = async (isOpen) => {
      assert.deepEqual((await live(setup.page, '<Action')).componentProps, ACTION_PROPS);
      assert.deepEqual((await live(setup.page, '<main')).componentState, setup.state(isOpen));
      assert.deepEqual((await picked('Save note')).props, ACTION_PROPS);
      assert.deepEqual((await picked('Add')).state, setup.state(isOpen));
    };

    await t.test('are left out of props and state, and the rest stays', () => checkPropsAndState(true));

    await t.test('are left out where the DOM mirrors or shows them', async () => {
      const input = (await live(setup.page, '<input aria-label="Note"')).domSnapshot;
      assert.deepEqual(input.attributes, { 'aria-label': 'Note' });
      const story = (await live(setup.page, '<textarea')).domSnapshot;
      assert.deepEqual(story, { tagName: 'textarea', attributes: story.attributes, innerText: '' });
      assertShows(await live(setup.page, '<Action'), 'Save note');
      const { componentState, domSnapshot } = await live(setup.summary, '<output');
      assert.deepEqual(componentState, { open: true, copy: GONE });
      assert.deepEqual(domSnapshot, { tagName: 'output', attributes: { title: GONE }, innerText: GONE });
    });

    await t.test('are left out at the terminal', async () => {
      const { file, line } = app.placeOf(setup.page, '<Action');
      const { stdout } = await app.remarq('manifest', '--at', `${file}:${line}`);
      assert.match(stdout, /Save note/);
      assert.doesNotMatch(stdout, ENTERED);
    });

    await t.test('are left out after their fields are gone and the overlay has restarted', async () => {
      await session.button('Next').click();
      await session.page.getByLabel('Pet').waitFor({ state: 'detached' });
      await session.page.evaluate(() => Remarq.init());
      await session.overlay.connection('Agent connected').waitFor();
      await checkPropsAndState(false);
    });
  });
}
