import { visit } from './browser.js';
import { Project } from './project.js';
import { request } from './records.js';
import { until } from './until.js';

export const html = (body) => `<!doctype html><html lang="en"><title>Test</title><body>${body}</body></html>`;

/**
 * A previewed project with its page open and connected. `site` is a page's body, a map of files, or nothing for the
 * example site. With `headers`, the page comes from a server that sends them, behind the preview.
 */
export async function scene(test, site, { headers, apply, ...profile } = {}) {
  const project = new Project(test, typeof site === 'string' ? { 'index.html': html(site) } : site);
  const preview = await project.preview({ apply, target: headers && (await project.host(html(site), headers)) });
  const tab = await visit(test, preview.url, profile);
  await tab.overlay.connection('No agent').waitFor();

  /** The records in the store, once there are this many. */
  const stored = (count = 1) =>
    until(`${count} annotations are stored`, async () => {
      const { annotations } = (await request(project, preview, 'GET', '/store')).store;
      return annotations.length === count && annotations;
    });
  return { project, preview, stored, ...tab };
}
