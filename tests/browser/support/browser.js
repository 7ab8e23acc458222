import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launch } from './launch.js';
import { OverlayDriver } from './overlay-driver.js';
import { PATIENCE_MS } from './until.js';

/** A name that leads to this machine, but that the browser treats as any plain-http host on a network. */
export const LAN_HOST = 'shop.test';

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** A test file starts one browser of each kind that it needs. */
function browserOf(kind) {
  const key = JSON.stringify(kind);
  if (!browsers.has(key)) browsers.set(key, launch(kind));
  return browsers.get(key);
}

/** Opens a page in a browser profile of its own. An uncaught error in the page fails the test. */
export async function visit(test, url, { beforeLoad, webMcp = true, isWhole = false, ...profile } = {}) {
  const browser = await browserOf({ webMcp, isWhole });
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...profile });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on('weberror', (failure) => errors.push(failure.error()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (beforeLoad) await context.addInitScript(beforeLoad);
  const openTab = async (address) => {
    const page = await context.newPage();
    await page.goto(address);
    return { page, overlay: new OverlayDriver(page), openTab };
  };
  return openTab(url);
}
