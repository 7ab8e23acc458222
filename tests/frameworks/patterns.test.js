// Ways of writing components in which the tag that draws an element is easy to mistake.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { App } from './support/app.js';
import { assertAt, Session } from './support/checks.js';

/** For each text on the page: the file and the tag that draw it, then the tag that uses its component. */
const APPS = {
  react: {
    page: 'src/Shop.jsx',
    files: {
      'src/kit.jsx': `import { cloneElement, forwardRef, memo } from 'react';
        import { createPortal } from 'react-dom';
        export const Box = ({ as: Tag = 'div', ...rest }) => <Tag {...rest} />;
        export const Field = memo(forwardRef((props, ref) => <output ref={ref} {...props} />));
        export const Slot = ({ children, ...rest }) => cloneElement(children, rest);
        export const Toast = ({ children }) => createPortal(<aside>{children}</aside>, document.body);`,
      'src/Shop.jsx': `import { Box, Field, Slot, Toast } from './kit.jsx';
        export const Shop = () => (
          <main>
            <Box as="p">Chosen tag</Box>
            <Field>Wrapped twice</Field>
            <Slot title="t"><em>Cloned</em></Slot>
            <Toast>In a portal</Toast>
            {['One', 'Two'].map((name) => <Box key={name}>{name}</Box>)}
          </main>
        );`,
    },
    picks: {
      'Chosen tag': ['src/kit.jsx', '<Tag', '<Box as'],
      'Wrapped twice': ['src/kit.jsx', '<output', '<Field'],
      Cloned: ['src/Shop.jsx', '<em'],
      'In a portal': ['src/kit.jsx', '<aside', '<Toast'],
      Two: ['src/kit.jsx', '<Tag', '<Box key'],
    },
  },
  vue: {
    page: 'src/Shop.vue',
    files: {
      'src/Box.vue': `<script setup>defineProps(['as'])</script>
        <template><component :is="as"><slot /></component></template>`,
      'src/Shop.vue': `<script setup>import Box from './Box.vue'</script>
        <template>
          <main>
            <Box as="p">Chosen tag</Box>
            <Box as="div"><template #default><em>In a slot</em></template></Box>
            <Teleport to="body"><aside>Teleported</aside></Teleport>
          </main>
        </template>`,
    },
    picks: {
      'Chosen tag': ['src/Box.vue', '<component'],
      'In a slot': ['src/Shop.vue', '<em'],
      Teleported: ['src/Shop.vue', '<aside'],
    },
  },
  svelte: {
    page: 'src/Shop.svelte',
    files: {
      'src/Box.svelte': `<script>let { as, children } = $props()</script>
        <svelte:element this={as}>{@render children()}</svelte:element>`,
      'src/Shop.svelte': `<script>import Box from './Box.svelte'</script>
        <main>
          <Box as="p">Chosen tag</Box>
          <Box as="div">{#snippet children()}<em>In a snippet</em>{/snippet}</Box>
        </main>`,
    },
    picks: {
      'Chosen tag': ['src/Box.svelte', '<svelte:element', '<Box as="p"'],
      'In a snippet': ['src/Shop.svelte', '<em'],
    },
  },
};

for (const [name, { page, files, picks }] of Object.entries(APPS)) {
  test(`patterns in ${name}`, async (t) => {
    const app = new App(t, name);
    for (const [path, text] of Object.entries(files)) app.write(path, text);
    await app.remarq('init', '--yes');
    const session = await Session.open(t, app, (await app.dev('vite --host 127.0.0.1')).url);

    for (const [text, [file, tag, usage]] of Object.entries(picks)) {
      await t.test(text, async () => {
        const annotation = await session.annotate(session.page.getByText(text, { exact: true }));
        assert.equal(new Set(annotation.callSites?.map(JSON.stringify)).size, annotation.callSites?.length ?? 0);
        assertAt(annotation, app.placeOf(file, tag));
        if (usage) assertAt({ source: annotation.callSites[0] }, app.placeOf(page, usage));
      });
    }
    assert.deepEqual(session.complaints, []);
  });
}
