// What must hold for every framework.
import assert from 'node:assert/strict';
import { get } from 'node:http';
import { join } from 'node:path';
import { visit } from '../../browser/support/browser.js';
import { until } from '../../browser/support/until.js';

const TRACE = /remarq|data-ds/i;

/** A person at the app's page and an agent, who attaches only after the first comment. */
export class Session {
  /** Warnings and errors on the page's console. */
  complaints = [];
  #agent;

  static async open(test, app, url) {
    const session = Object.assign(new Session(), { app }, await visit(test, 'about:blank'));
    session.page.on('console', (message) => {
      const isComplaint =
        ['warning', 'error'].includes(message.type()) && !message.location().url.endsWith('favicon.ico');
      if (isComplaint) session.complaints.push(message.text());
    });
    await session.go(url);
    return session;
  }

  async go(url) {
    await this.page.goto(url, { timeout: 60_000 });
    await this.overlay.button('Annotate').waitFor();
  }

  async call(tool, input) {
    this.#agent ??= await this.app.agent();
    return this.#agent.call(tool, input);
  }

  button(label) {
    return this.page.locator('main').getByRole('button', { name: label });
  }

  /** Presses a counting button until it counts, which it does once the page has hydrated. */
  async count(label) {
    await until('the button counts', async () => {
      await this.button(label).click();
      return !(await this.button(label).textContent()).endsWith(' 0');
    });
    return Number((await this.button(label).textContent()).split(' ').at(-1));
  }

  /** The annotation as the agent gets it. */
  async annotate(element) {
    await this.overlay.comment(element, 'Make it bigger');
    const { annotation } = await this.call('claim_next', { timeoutSeconds: 15 });
    assert.ok(JSON.stringify(annotation).length < 4000, JSON.stringify(annotation));
    return annotation;
  }
}

export function assertAt({ source }, place) {
  const { component, ...position } = source ?? {};
  assert.deepEqual(position, place);
}

export function assertShows({ domSnapshot: { attributes, ...shown } }, label) {
  assert.deepEqual([shown, attributes.type], [{ tagName: 'button', innerText: label }, 'button']);
}

/** Puts a new heading above the old one. It must arrive by hot reload, and the old one's line must follow. */
export async function checkHotReload(session, file) {
  const { app, page } = session;
  const heading = page.getByRole('heading', { level: 1 });
  const { id } = await session.annotate(heading);
  await page.evaluate(() => Object.assign(window, { wasNotReloaded: true }));
  app.replace(file, '<h1>', '<h2>Sale</h2>\n<h1>');
  await page.getByRole('heading', { name: 'Sale' }).waitFor();
  assert.ok(await page.evaluate(() => window.wasNotReloaded));
  assertAt(await session.call('get_annotation', { id }), app.placeOf(file, '<h1>'));
  assertAt(await session.annotate(heading), app.placeOf(file, '<h1>'));
}

/** Sends the path exactly as given, which `fetch` would not. */
export function ask(port, path, headers = {}) {
  return new Promise((resolve, reject) => {
    get({ host: '127.0.0.1', port, path, headers }, async (response) => {
      resolve({ status: response.statusCode, text: String(Buffer.concat(await response.toArray())) });
    }).on('error', reject);
  });
}

/** Lets the test say which peer the dev server sees; see `simulate-peer.cjs`. */
export function simulatePeers(app) {
  app.env.NODE_OPTIONS = `--require ${new URL('simulate-peer.cjs', import.meta.url).pathname}`;
}

export async function checkGuards(app, { port }) {
  const { token } = JSON.parse(app.read('.remarq/config.json'));
  const config = join(app.folder, '.remarq/config.json');
  const paths = ['/.remarq/config.json', '/%2eREMARQ/config.json?raw', '/x/../.remarq/config.json', `/@fs${config}`];
  for (const path of [...paths, `/_nuxt/@fs${config}?import`]) assert.equal((await ask(port, path)).status, 403, path);

  const tokenPath = '/__web-remarq/config.json';
  assert.equal(JSON.parse((await ask(port, tokenPath)).text).token, token);
  for (const forged of [
    {},
    { 'x-forwarded-for': '127.0.0.1' },
    { forwarded: 'for=127.0.0.1' },
    { 'x-remarq-peer': ' 127.0.0.1' },
  ]) {
    const { status, text } = await ask(port, tokenPath, { ...forged, 'x-simulated-peer': '192.0.2.7' });
    assert.deepEqual([status, text.includes(token)], [403, false], JSON.stringify(forged));
  }
  assert.equal((await ask(port, tokenPath, { host: 'other.example' })).status, 403);
}

export async function checkCleanBuild(app, command, ...folders) {
  await app.tool(command);
  assert.notDeepEqual(app.builtFilesWith(/Shop/, ...folders), []);
  assert.deepEqual(app.builtFilesWith(TRACE, ...folders), []);
}

/** `staging` is the edit that asks for it. */
export async function checkStagingBuild(app, { staging, build: [command, ...folders] }) {
  app.replace(...staging);
  await app.tool(command);
  assert.notDeepEqual(app.builtFilesWith(/Button\.tsx:\d+:\d+/, ...folders), []);
  assert.deepEqual(app.builtFilesWith(/remarq(?!-source)/, ...folders), []);
}

/** Puts a new heading above the old one, whose line must follow. */
export async function checkFollows(session, file) {
  const { app, page } = session;
  const { id } = await session.annotate(page.locator('main').getByRole('heading', { level: 1 }));
  app.replace(file, '<h1', '<h2>Sale</h2>\n<h1');
  assertAt(await session.call('get_annotation', { id }), app.placeOf(file, '<h1'));
}
