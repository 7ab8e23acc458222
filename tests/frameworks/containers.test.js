// The uses and containers that place an element, with a plugin and without one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { App } from './support/app.js';
import { assertAt, Session } from './support/checks.js';

const CHIP = '<script>let { children } = $props()</script>\n<button><b>{@render children()}</b></button>';

/** For each text on the page, its `within`: how each tag begins, then its layout and how often it is drawn. */
const APPS = {
  react: {
    page: 'src/Shop.jsx',
    library: { tag: '<Button>Save', name: 'Button', props: { children: 'Save' } },
    within: {
      Two: ['<article ×3', '<Card ×3', '<section [grid, gap 8px]'],
      'About Two': ['<article ×3', '<Card ×3', '<section [grid, gap 8px]', '<Home'],
      'Handed down': ['<div [flex, gap 4px]', '<Row', '<Home'],
      Save: ['<Button', '<Stack [flex]'],
      'In a portal': ['<Toast', '<Home'],
    },
    common: ['<Button', '<Stack [flex]', '<main'],
  },
  vue: {
    page: 'src/Home.vue',
    library: { tag: '<Toggle>Save', name: 'Toggle' },
    within: {
      Two: ['<article ×3', '<Card ×3', '<section [grid, gap 8px]'],
      'About Two': ['<article ×3', '<Card ×3', '<section [grid, gap 8px]'],
      'Handed down': ['<div [flex, gap 4px]', '<Row'],
      Save: ['<Toggle', '<div [flex]'],
      'In a portal': ['<Toast'],
    },
    common: ['<Toggle', '<div [flex]', '<main'],
  },
  svelte: {
    page: 'src/Shop.svelte',
    library: { tag: '<Chip>Save', name: 'Chip' },
    within: {
      Two: ['<article ×3', '<Card ×3', '<section [grid, gap 8px]'],
      'About Two': ['<article ×3', '<Card ×3', '<section [grid, gap 8px]'],
      'Handed down': ['<div [flex, gap 4px]', '<Row'],
      Save: ['<Chip', '<div [flex]'],
      'In a portal': ['<Toast'],
    },
    common: ['<Chip', '<div [flex]', '<main'],
  },
};

/** Checks that each entry's line holds its code. */
function outline(app, { origins }) {
  return (origins?.within ?? []).map(({ file, line, code, layout, repeated, unsure }) => {
    assert.ok(app.read(file).split('\n')[line - 1].includes(code), `${file}:${line} holds ${code}`);
    const parts = [/^<\w+/.exec(code)[0], layout && `[${layout}]`, repeated && `×${repeated}`, unsure && '?'];
    return parts.filter(Boolean).join(' ');
  });
}

async function checkVueUses(t, session, hasPlugin) {
  const { app, page } = session;
  await t.test('each use of one component answers for itself', async () => {
    for (const label of ['Buy', 'Rent']) {
      const place = app.placeOf('src/Home.vue', `<AppButton label="${label}"`);
      assert.deepEqual((await session.call('query_by_source', place)).runtime.componentProps, { label });
      const { callSites } = await session.annotate(session.button(label));
      assert.deepEqual(callSites, [{ ...place, component: 'AppButton' }]);
    }
  });

  await t.test('uses that nothing tells apart are not given as certain', async () => {
    const annotation = await session.annotate(page.getByText('Right'));
    const lines = ['left', 'right'].map((side) => app.lineOf('src/Home.vue', `{{ ${side} }}`));
    assert.deepEqual(annotation.pageData.props, { name: 'side' }, "without the library's defaults");
    if (hasPlugin) return assert.equal(annotation.source.line, lines[1]);
    assert.equal(annotation.source, null);
    assert.deepEqual(
      annotation.candidates.map(({ line }) => line),
      lines,
    );
    assert.equal(annotation.origins.within[0].unsure, true);
  });

  await t.test('a stamp reaches neither attributes nor the page, and a template ref still works', async () => {
    assert.equal(await page.locator('dd').textContent(), '0 arrived');
    assert.equal(await page.locator('[ref_key]').count(), 0);
    assert.equal(await page.getByText('Holds a').textContent(), 'Holds a div');
  });
}

for (const [name, { page, library, within, common }] of Object.entries(APPS)) {
  for (const hasPlugin of [true, false]) {
    test(`${name} ${hasPlugin ? 'with' : 'without'} a plugin`, async (t) => {
      const app = new App(t, name, `${name}-layout`);
      app.write('node_modules/chips/Chip.svelte', CHIP);
      app.write('node_modules/chips/package.json', '{"name": "chips"}');
      if (hasPlugin) await app.remarq('init', '--yes');
      const server = await app.dev('vite --host 127.0.0.1');
      const { url } = hasPlugin ? server : await app.preview({ target: server.url });
      const session = await Session.open(t, app, url);
      const showing = (text) => session.page.getByText(text, { exact: true });

      for (const [text, expected] of Object.entries(within)) {
        await t.test(text, async () => {
          const annotation = await session.annotate(showing(text));
          assert.deepEqual(outline(app, annotation), expected);
          const used = annotation.callSites?.map(({ component }) => component) ?? [];
          assert.doesNotMatch(used.join(), /Shell|Shop|Provider|Router/);
        });
      }

      await t.test("a library's element is named by its use, which is its source", async () => {
        await session.overlay.pick(showing('Save'));
        const caption = await session.overlay.composer.locator('.caption :is(b, q)').allTextContents();
        assert.match(caption.join(': '), new RegExp(`^(Text in )?${library.name}: Save$`));
        await session.overlay.write('Wider');
        const { annotation } = await session.call('claim_next');
        assertAt(annotation, app.placeOf(page, library.tag));
        assert.deepEqual([annotation.foundBy, annotation.pageData.props], ['call-site', library.props]);
      });

      await t.test('several elements reach their common container', async () => {
        await session.overlay.pick(showing('Save'));
        await showing('Three').click({ modifiers: ['Shift'], force: true });
        await session.overlay.write('Align these');
        assert.deepEqual(outline(app, (await session.call('claim_next')).annotation), common);
      });

      if (name === 'vue') await checkVueUses(t, session, hasPlugin);
      assert.deepEqual(session.complaints, []);
    });
  }
}

test('Next with the React Compiler', async (t) => {
  const app = new App(t, 'next');
  app.replace('next.config.ts', 'devIndicators', 'reactCompiler: true, devIndicators');
  app.write(
    'components/Offers.jsx',
    `'use client';
    import { Button, Button as Renamed } from './Button';
    export function Offers() {
      return <nav><Button label="Hire" /><Button label="Lease" /><Renamed label="Swap" /></nav>;
    }`,
  );
  app.write(
    'app/page.jsx',
    `import { Offers } from '../components/Offers';
    const Tile = ({ name }) => <h2>{name}</h2>;
    export default function Shop() {
      return (
        <main style={{ display: 'grid' }}>
          {['One', 'Two'].map((name) => <Tile key={name} name={name} />)}
          <Offers />
        </main>
      );
    }`,
  );
  await app.remarq('init', '--yes');
  const session = await Session.open(t, app, (await app.dev('next dev --hostname 127.0.0.1')).url);
  await session.count('Hire');

  for (const [label, component] of [
    ['Lease', 'Button'],
    ['Swap', 'Renamed'],
  ]) {
    const annotation = await session.annotate(session.button(label));
    const place = app.placeOf('components/Offers.jsx', `<${component} label="${label}"`);
    assert.deepEqual(annotation.callSites[0], { ...place, component });
    assert.deepEqual(outline(app, annotation), [`<${component}`, '<nav', '<Offers', '<main [grid]']);
  }
  const inServerComponent = await session.annotate(session.page.getByText('Two'));
  assert.deepEqual(outline(app, inServerComponent), ['<Tile ×2', '<main [grid]']);
});
