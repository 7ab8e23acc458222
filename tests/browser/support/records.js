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
