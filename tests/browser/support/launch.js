import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { findChromium, findShell } from './find-chromium.js';

/** The browser's own interface, which it would load for each new profile at a greater cost than most tests have. */
const UNUSED = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'];
/** Chromium reads only the last list of features, so this one must hold those that Playwright needs turned off. */
const DISTURBING = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
];

const SWITCHES = [
  `--disable-features=${[...UNUSED, ...DISTURBING]}`,
  '--auto-accept-this-tab-capture',
  // Whatever address a page asks for, the request stays on loopback.
  '--host-resolver-rules=MAP * 127.0.0.1, EXCLUDE localhost',
  '--no-proxy-server',
];

/** Without `isWhole`, the headless shell will do. It cannot share a tab. */
export function launch({ webMcp = true, isWhole = true } = {}) {
  const executablePath = (!isWhole && findShell()) || findChromium();
  assert.ok(executablePath, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({
    executablePath,
    chromiumSandbox,
    args: [...SWITCHES, ...(webMcp ? ['--enable-features=WebMCP'] : [])],
  });
}
