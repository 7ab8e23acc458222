// A page that runs an app from another project, whose files have the same paths as its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { App } from './support/app.js';
import { assertAt, Session } from './support/checks.js';

const DEV = 'vite --host 127.0.0.1';

for (const hasPlugin of [true, false]) {
  test(`a child app's elements get none of the host's lines, ${hasPlugin ? 'with' : 'without'} a plugin`, async (t) => {
    const [host, child] = [new App(t, 'vue'), new App(t, 'vue')];
    child.replace('src/Shop.vue', '<h1>Shop</h1>', '<h1>Child shop</h1>');
    child.replace('src/Shop.vue', 'label="Buy"', 'label="Lend"');
    child.replace('src/main.js', '#app', '#child');
    if (hasPlugin) await Promise.all([host, child].map((app) => app.remarq('init', '--yes')));
    const script = `<script type="module" src="${(await child.dev(DEV)).url}/src/main.js"></script>`;
    host.replace('index.html', '<footer>', `<div id="child"></div>${script}\n<footer>`);
    const server = await host.dev(DEV);
    const session = await Session.open(t, host, (hasPlugin ? server : await host.preview({ target: server.url })).url);

    // Both projects have the very same Button.vue.
    for (const element of [session.page.locator('#child h1'), session.button('Lend')]) {
      const { source, origins, callSites } = await session.annotate(element);
      assert.deepEqual([source === null || source.stale, origins, callSites], [true, undefined, undefined]);
    }
    assertAt(await session.annotate(session.button('Buy')), host.placeOf('src/Button.vue', '<button'));
  });
}
