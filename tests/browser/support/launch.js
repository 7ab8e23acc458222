import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { findChromium } from './find-chromium.js';

const SWITCHES = [
  '--auto-accept-this-tab-capture',
  // Whatever address a page asks for, the request stays on loopback.
  '--host-resolver-rules=MAP * 127.0.0.1, EXCLUDE localhost',
  '--no-proxy-server',
];

export function launch({ webMcp = true } = {}) {
  const executablePath = findChromium();
  assert.ok(executablePath, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({
    executablePath,
    chromiumSandbox,
    args: [...SWITCHES, ...(webMcp ? ['--enable-features=WebMCP'] : [])],
  });
}
