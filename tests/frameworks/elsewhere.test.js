// Pages that do not come straight from the dev server.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { App } from './support/app.js';
import { ask, assertAt } from './support/checks.js';

const BASE = '/front/';

/** Forwards the base path alone. Like nginx by default, it names the dev server as the host, and not its own client. */
async function proxy(app, port) {
  const host = `127.0.0.1:${port}`;
  const server = createServer((asked, reply) => {
    if (!asked.url.startsWith(BASE)) return reply.writeHead(404).end();
    const onward = request(`http://${host}${asked.url}`, { method: asked.method, headers: { ...asked.headers, host } });
    onward.on('response', (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
    pipeline(asked, onward, () => {});
    onward.on('error', () => reply.destroy());
  });
  server.on('upgrade', ({ url, headers }, socket) => {
    if (!url.startsWith(BASE)) return socket.destroy();
    const lines = Object.entries({ ...headers, host }).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(port, '127.0.0.1');
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    pipeline(socket, onward, socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  app.defer(() => server.close().closeAllConnections());
  return server.address().port;
}

test('a page from a backend, or through a proxy, gets the overlay and is paired once', async (t) => {
  const app = new App(t, 'react');
  app.write('vite.config.js', 'export default {};');
  await app.remarq('init', '--yes');
  const server = await app.dev(`vite --host 127.0.0.1 --base ${BASE}`, { firstPage: BASE });
  const agent = await app.agent();
  const proxyPort = await proxy(app, server.port);
  const scripts = ['@vite/client', 'src/main.jsx'].map(
    (name) => `<script type="module" src="${server.url}${BASE}${name}"></script>`,
  );
  const backend = await app.host(`<div id="app"></div>${scripts.join('')}`);
  const pagesCheck = async () => {
    const { stdout } = await app.attempt('doctor', '--json');
    return JSON.parse(stdout).checks.find(({ id }) => id === 'pages');
  };
  const comments = async ({ page, overlay }) => {
    await overlay.comment(page.locator('h1'), 'Larger');
    assertAt((await agent.call('claim_next', { timeoutSeconds: 15 })).annotation, app.placeOf('src/Shop.jsx', '<h1>'));
  };

  await t.test('opened directly, it needs no pairing', async (t) => comments(await visit(t, server.url + BASE)));
  const { token } = JSON.parse(app.read('.remarq/config.json'));

  for (const [name, url] of Object.entries({ backend, proxy: `http://127.0.0.1:${proxyPort}${BASE}` })) {
    await t.test(name, async (t) => {
      const { page, overlay } = await visit(t, url);
      await overlay.connection('Not paired').click();
      const { status, detail } = await pagesCheck();
      assert.deepEqual([status, detail.includes(new URL(url).origin)], ['fail', true]);

      await overlay.textbox('Token').fill(token);
      await overlay.button('Pair').click();
      await overlay.connection('Not paired').waitFor({ state: 'detached' });
      await page.reload();
      await comments({ page, overlay });
      assert.equal((await pagesCheck()).status, 'ok');
    });
  }

  await t.test('neither is handed the token, and a site that is not allowed gets nothing with it', async () => {
    const answers = [
      await ask(server.port, '/__web-remarq/config.json', { origin: new URL(backend).origin }),
      await ask(proxyPort, `${BASE}__web-remarq/config.json`),
      await ask(proxyPort, `${BASE}__remarq/../__web-remarq/config.json`),
      await ask(proxyPort, `${BASE}.remarq/config.json`),
    ];
    assert.deepEqual(
      answers.filter(({ text }) => text.includes(token)),
      [],
    );
    const authorization = `Bearer ${token}`;
    const statusFor = async (origin, path) => (await ask(server.port, path, { origin, authorization })).status;
    assert.equal(await statusFor('http://other.example', '/__remarq/other-origins/__remarq/store'), 403);
    assert.equal(await statusFor(new URL(backend).origin, '/__remarq/store'), 403);
    assert.equal((await ask(proxyPort, `${BASE}__remarq/annotations/any/change`, { authorization })).status, 403);
  });
});

test("a backend's page gets the overlay from Rspack's dev server", async (t) => {
  const app = new App(t, 'rspack').borrowSource('react');
  app.useTools('@rspack', '.bin/rspack');
  await app.remarq('init', '--yes');
  const server = await app.dev('rspack serve --host 127.0.0.1');
  const { overlay } = await visit(
    t,
    await app.host(`<div id="app"></div><script src="${server.url}/main.js"></script>`),
  );
  await overlay.connection('Not paired').waitFor();
});
