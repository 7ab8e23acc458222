// Firefox takes WebDriver's commands itself, over Marionette: JSON on a socket, each message after its length.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { until } from '../../browser/support/until.js';
import { firefox } from './programs.js';

const PREFERENCES = {
  'marionette.port': 0,
  // Pages are opened by their address on loopback, and no other host is looked up.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'dom.ipc.processPrelaunch.enabled': false,
  // Headless, it would tell pages that there is no mouse.
  'ui.primaryPointerCapabilities': 6,
  'ui.allPointerCapabilities': 6,
};
const COMMANDS = {
  open: 'Navigate',
  run: 'ExecuteScript',
  act: 'PerformActions',
  resize: 'SetWindowRect',
  screenshot: 'TakeScreenshot',
};

export async function startFirefox(home, { density }) {
  assert.ok(firefox, 'Firefox is not on PATH. Install it, or set FIREFOX to its path.');
  const preferences = Object.entries({ ...PREFERENCES, 'layout.css.devPixelsPerPx': String(density) });
  const lines = preferences.map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(home.folder, 'user.js'), lines.join(''));
  const screen = { MOZ_HEADLESS_WIDTH: String(1600 * density), MOZ_HEADLESS_HEIGHT: String(1200 * density) };
  const child = home.start(firefox, ['--headless', '--marionette', '--no-remote', '--profile', home.folder], screen);
  const portFile = join(home.folder, 'MarionetteActivePort');
  const port = await until('Firefox listens', () => {
    home.assertRunning(child);
    return existsSync(portFile) && Number(readFileSync(portFile, 'utf8'));
  });

  const send = await marionette(port);
  const { capabilities } = await send('WebDriver:NewSession', {});
  return {
    version: capabilities.browserVersion,
    command: async (name, input) => (await send(`WebDriver:${COMMANDS[name]}`, input ?? { full: false }))?.value,
    quit: () => send('Marionette:Quit', {}),
  };
}

async function marionette(port) {
  const socket = connect(port, '127.0.0.1');
  const messages = messagesOf(socket);
  await messages.next();
  let turn = Promise.resolve();
  const exchange = async (name, input) => {
    const text = JSON.stringify([0, 0, name, input]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const { value: [, , error, result] = [1, 0, { message: 'Firefox has ended' }] } = await messages.next();
    if (error) throw new Error(`${name}: ${error.message}`);
    return result;
  };
  return (name, input) => {
    const answer = turn.then(() => exchange(name, input));
    turn = answer.catch(() => {});
    return answer;
  };
}

async function* messagesOf(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(':') + 1;
    const end = start + Number.parseInt(unread.subarray(0, start), 10);
    if (!start || unread.length < end) continue;
    yield JSON.parse(unread.subarray(start, end));
    unread = unread.subarray(end);
  }
}
