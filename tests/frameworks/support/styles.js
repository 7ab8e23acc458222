// The apps on which style origins are tested and measured.
import { App } from './app.js';

/** The app's address. With `preview` it has no plugin, and remarq stands in front of its dev server. */
export async function serveStyled(test, name, { preview = false } = {}) {
  const app = new App(test, name);
  if (!app.has('package.json')) return { app, url: (await app.preview()).url };
  if (!preview) await app.remarq('init', '--yes');
  const server = await app.dev('vite --host 127.0.0.1');
  return { app, url: preview ? (await app.preview({ target: server.url })).url : server.url };
}

/** Opens a page of it, and waits until the app has drawn and the overlay is there. */
export async function show(page, url, path, ready) {
  await page.goto(new URL(path, url).href, { timeout: 120_000 });
  await page.locator(ready).first().waitFor({ timeout: 120_000 });
  await page.getByRole('button', { name: 'Annotate' }).waitFor();
}
