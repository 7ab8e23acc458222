// Server-rendered apps behind `preview URL`, which must not notice it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { BINARY, Project } from './support/project.js';
import { html } from './support/scene.js';

/** A route takes the request and the app's own origin, and gives a body or `[body, headers, status]`. */
async function behindPreview(t, routes, refusal = () => null) {
  const project = new Project(t, {});
  const server = createServer(async (request, response) => {
    const route = routes[request.url.split('?')[0]] ?? (() => ['', {}, 404]);
    const [body, headers = {}, status = 200] = [refusal(request, own) ?? (await route(request, own))].flat();
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.defer(() => server.close().closeAllConnections());
  const own = `http://localhost:${server.address().port}`;
  const preview = await project.preview({ target: own });
  const tab = await visit(t, 'about:blank');
  /** Waits for a page of the preview with this heading, and for its overlay. */
  const shows = async (heading) => {
    await tab.page.getByRole('heading', { name: heading }).waitFor();
    assert.equal(new URL(tab.page.url()).origin, new URL(preview.url).origin);
    await tab.overlay.connection('No agent').waitFor();
  };
  const open = (path) => tab.page.goto(preview.url + path, { waitUntil: 'commit' });
  return { project, preview, own, shows, open, ...tab };
}

const SCRIPT = { 'content-type': 'text/javascript' };
const SIGN_IN = {
  '/': ({ headers }) =>
    html(`<script type="module" src="http://${headers.host}/app.js"></script>
      <form method="post" action="http://${headers.host}/login"><button>Sign in</button></form>`),
  '/app.js': () => ["document.body.insertAdjacentHTML('afterbegin', '<h1>Ready</h1>')", SCRIPT],
  '/login': ({ headers }, own) =>
    headers.origin === own
      ? ['', { location: `http://${headers.host}/home`, 'set-cookie': 'user=ada' }, 303]
      : ['', {}, 403],
  '/home': ({ headers }) => html(`<h1>Hello ${headers.cookie}</h1>`),
};
const isOthers = ({ headers }, own) => `http://${headers.host}` !== own;
const HOST_CHECKS = [
  ['takes any Host', undefined],
  ['refuses another Host', (request, own) => (isOthers(request, own) ? ['', {}, 400] : null)],
  [
    'redirects to its own Host',
    (request, own) => (isOthers(request, own) ? ['', { location: own + request.url }, 301] : null),
  ],
];

for (const [name, refusal] of HOST_CHECKS) {
  test(`signing in works on an app that ${name}, and no other site passes its CSRF check`, async (t) => {
    const { page, preview, open, shows } = await behindPreview(t, SIGN_IN, refusal);
    await open('');
    await shows('Ready');
    await page.getByRole('button', { name: 'Sign in' }).click();
    await shows('Hello user=ada');
    for (const origin of ['http://other.test', `${new URL(preview.url).origin}0`, 'null']) {
      assert.equal((await fetch(`${preview.url}login`, { method: 'POST', headers: { origin } })).status, 403);
    }
  });
}

test("the app's absolute address leads to the preview, however it is used", async (t) => {
  const script = (code) => (_, own) => html(`<script>const to = '${own}'; ${code}</script>`);
  const ways = {
    link: (_, own) => html(`<a href="${own}/end">Go</a><script>document.links[0].click()</script>`),
    made: script("const a = document.createElement('a'); a.href = to + '/end'; document.body.append(a); a.click()"),
    assigned: script("location.href = to + '/end'"),
    location: (_, own) => ['', { location: `${own.slice('http:'.length)}/end` }, 302],
    header: (_, own) => ['', { refresh: `0; URL=${own}/end` }],
    meta: (_, own) => `<meta http-equiv="Refresh" content="0;url='${own}/end'">`,
    base: (_, own) => `<base href="${own}/">${html('<a href="end">Go</a><script>document.links[0].click()</script>')}`,
    fetched: script(`fetch(new Request(to + '/echo', { method: 'POST', body: '/end' }))
      .then((it) => it.text()).then((it) => location.assign(it))`),
    requested: script(`const it = new XMLHttpRequest(); it.open('POST', to + '/echo');
      it.onload = () => location.assign(it.response); it.send('/end')`),
  };
  const { page, open, shows } = await behindPreview(t, {
    ...Object.fromEntries(Object.entries(ways).map(([name, route]) => [`/${name}`, route])),
    '/echo': async (request) => (await request.toArray()).join(''),
    '/end': () => html('<h1>Arrived</h1>'),
    '/elsewhere': () => `<base href="http://other.test/">${html('<h1>Based</h1>')}`,
  });
  for (const name in ways) {
    await open(name);
    await shows('Arrived');
    await page.goto('about:blank');
  }
  await open('elsewhere');
  await shows('Based');
});

test('the overlay connects under strict policies, which still hold for the page', async (t) => {
  const own = "document.title = 'ran'";
  const hash = `'sha256-${createHash('sha256').update(own).digest('base64')}'`;
  const body = `<h1>Strict</h1><script>${own}</script><script>document.title = 'not allowed'</script>`;
  const policies = [
    (app) => `default-src ${app} ${hash}`,
    () => `default-src 'none'; script-src ${hash} 'strict-dynamic'`,
  ];
  const routes = policies.flatMap((policy, number) => [
    [`/header${number}`, (_, app) => [html(body), { 'content-security-policy': policy(app) }]],
    [
      `/meta${number}`,
      (_, app) => `<head><meta http-equiv="content-security-policy" content="${policy(app)}"></head>${body}`,
    ],
  ]);
  const { page, open, shows } = await behindPreview(t, Object.fromEntries(routes));
  for (const [path] of routes) {
    await open(path.slice(1));
    await shows('Strict');
    assert.equal(await page.title(), 'ran');
  }
});

test('pages from a service worker get the overlay, and downloads and fragments do not', async (t) => {
  const file = html('<h1>File</h1>');
  const worker = `oninstall = (it) => it.waitUntil(caches.open('a').then((cache) => cache.add('/kept')));
    onfetch = (it) => it.respondWith(caches.match(it.request).then((kept) => kept ?? fetch(it.request)));`;
  const { page, open, shows } = await behindPreview(t, {
    '/': () => html('<h1>Start</h1><a href="/attached">Attached</a> <a href="/file" download>Saved</a>'),
    '/worker.js': () => [worker, SCRIPT],
    '/kept': () => html('<h1>Kept</h1>'),
    '/attached': () => [file, { 'content-disposition': 'Attachment; filename=a.html' }],
    '/file': () => file,
  });
  await open('');
  await shows('Start');
  await page.evaluate(async () => {
    await navigator.serviceWorker.register('/worker.js');
    await navigator.serviceWorker.ready;
  });
  await open('kept');
  await shows('Kept');
  await open('');
  await shows('Start');
  assert.ok(await page.evaluate(() => navigator.serviceWorker.controller !== null));
  assert.equal(await page.evaluate(() => fetch('/file').then((it) => it.text())), file);
  for (const name of ['Attached', 'Saved']) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
    assert.equal(readFileSync(await download.path(), 'utf8'), file);
  }
});

test('a redirect_uri stays as it is, and what cannot work is told at the terminal and by doctor', async (t) => {
  const signIn = (back) => `https://id.test/auth?redirect_uri=${encodeURIComponent(`${back}/back`)}&state=secret`;
  const { project, preview, own } = await behindPreview(t, {
    '/by-host': ({ headers }) => ['', { location: signIn(`http://${headers.host}`) }, 302],
    '/fixed': (_, own) => ['', { location: signIn(own) }, 302],
    '/boxed': () => [html(''), { 'content-security-policy': 'sandbox' }],
  });
  const ask = async (path) => (await fetch(preview.url + path, { redirect: 'manual' })).headers.get('location');
  assert.deepEqual([await ask('by-host'), await ask('fixed')], [signIn(preview.url.slice(0, -1)), signIn(own)]);
  await ask('boxed');
  const report = await new Promise((resolve) =>
    execFile(BINARY, ['doctor', '--json'], { cwd: project.folder, env: project.env }, (_, output) => resolve(output)),
  );
  for (const told of [report, preview.stderr()]) {
    for (const words of [`id.test must know ${preview.url}back`, 'outside the preview', 'has `sandbox`']) {
      assert.ok(told.includes(words), told);
    }
    assert.ok(!told.includes('secret'));
  }
});
