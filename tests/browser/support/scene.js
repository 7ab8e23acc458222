import { visit } from './browser.js';
import { Project } from './project.js';
import { until } from './until.js';

export const html = (body) => `<!doctype html><html lang="en"><title>Test</title><body>${body}</body></html>`;

/**
 * A previewed project with its page open and connected. `site` is a page's body, a map of files, or nothing for the
 * example site. With `headers`, the page comes from a server that sends them, behind the preview.
 */
export async function scene(test, site, { headers, ...profile } = {}) {
  const project = new Project(test, typeof site === 'string' ? { 'index.html': html(site) } : site);
  const preview = await project.preview(headers && { target: await project.host(html(site), headers) });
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

/** Calls the server as another page would. */
export async function request(project, server, method, path, body) {
  const { token } = JSON.parse(project.read('.remarq/config.json'));
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(new URL(`/__remarq${path}`, server.url), {
    method,
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.json();
}

/** A record with a history that leads to its status. */
export function record(id, { status = 'pending', author = 'Tester', fingerprint, ...fields } = {}) {
  const timestamp = fields.timestamp ?? Date.now();
  const steps = { in_progress: ['acknowledged'], fixed_unverified: ['acknowledged', 'fix_claimed'] }[status] ?? [];
  return {
    id,
    comment: `Comment ${id}`,
    route: '/',
    viewport: '1280x800',
    viewportBucket: 1200,
    timestamp,
    status,
    lifecycle: [
      { type: 'created', actor: 'designer', actorName: author, timestamp },
      ...steps.map((type) => ({ type, actor: 'agent', timestamp })),
    ],
    fingerprint: { tagName: 'mark', domPath: 'main > mark', siblingIndex: 0, stableClasses: [], ...fingerprint },
    ...fields,
  };
}

export const seed = (project, server, annotations) =>
  request(project, server, 'POST', '/import', { version: 1, annotations });
