import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launch } from './launch.js';
import { OverlayDriver } from './overlay-driver.js';
import { PATIENCE_MS } from './until.js';

/** A name that leads to this machine, but that the browser treats as any plain-http host on a network. */
export const LAN_HOST = 'shop.test';

let launching;
after(async () => (await launching)?.close());

/** Opens a page in a browser profile of its own. An uncaught error in the page fails the test. */
export async function visit(test, url, { beforeLoad, webMcp, ...profile } = {}) {
  // The first visit of a test file decides whether its browser has WebMCP.
  launching ??= launch({ webMcp });
  const context = await (await launching).newContext({ viewport: { width: 1280, height: 800 }, ...profile });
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
