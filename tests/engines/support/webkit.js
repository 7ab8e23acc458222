// WebKitGTK's MiniBrowser, through its WebDriver server. It has no headless mode, so it gets a display of its own.
import assert from 'node:assert/strict';
import { reservePort } from '../../browser/support/port.js';
import { until } from '../../browser/support/until.js';
import { webKitDriver, xvfb } from './programs.js';

const PATHS = { open: 'url', run: 'execute/sync', act: 'actions', resize: 'window/rect', screenshot: 'screenshot' };

export async function startWebKit(home, { density }) {
  assert.ok(webKitDriver, 'WebKitWebDriver is not on PATH. Install it, or set WEBKIT_DRIVER to its path.');
  const port = await reservePort();
  const driver = home.start(webKitDriver, [`--port=${port}`, '--host=127.0.0.1'], {
    DISPLAY: await startDisplay(home, density),
    GDK_SCALE: String(density),
    NO_AT_BRIDGE: '1',
  });
  const send = async (method, path, input) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(input) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until('WebKitWebDriver listens', () => {
    home.assertRunning(driver);
    return send('GET', 'status').catch(() => null);
  });

  const { sessionId, capabilities } = await send('POST', 'session', { capabilities: {} });
  return {
    version: capabilities.browserVersion,
    command: (name, input) => send(input ? 'POST' : 'GET', `session/${sessionId}/${PATHS[name]}`, input),
    quit: () => send('DELETE', `session/${sessionId}`),
  };
}

async function startDisplay(home, density) {
  assert.ok(xvfb, 'Xvfb is not on PATH. Install it, or set XVFB to its path.');
  const size = `${1600 * density}x${1200 * density}x24`;
  const display = home.start(xvfb, ['-displayfd', '1', '-screen', '0', size, '-nolisten', 'tcp']);
  let printed = '';
  display.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await until('Xvfb names its display', () => {
    home.assertRunning(display);
    return printed.endsWith('\n');
  });
  return `:${printed.trim()}`;
}
