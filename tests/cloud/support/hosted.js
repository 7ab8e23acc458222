import pg from 'pg';
import { ANON_KEY } from './postgrest.js';

const VARIABLES = ['REMARQ_TEST_SUPABASE_URL', 'REMARQ_TEST_SUPABASE_ANON_KEY', 'REMARQ_TEST_DATABASE_URL'];
const REQUEST_HEADERS = ['apikey', 'authorization', 'content-type', 'prefer', 'x-remarq-project-key'];
const ANSWER_HEADERS = ['content-range', 'retry-after'];

/** The real Supabase project that the environment names, if it does. */
export function hostedDatabase() {
  const [url, anonKey, connectionString] = VARIABLES.map((name) => process.env[name]);
  if (!url && !anonKey && !connectionString) return null;
  if (!url || !anonKey || !connectionString) throw new Error(`Set all of ${VARIABLES.join(', ')}, or none.`);

  const answer = async ({ method, path, query, headers, body }) => {
    const passed = only(REQUEST_HEADERS, (name) => headers[name]);
    if (passed.apikey === ANON_KEY) passed.apikey = anonKey;
    const response = await fetch(new URL(`${path}?${query}`, url), { method, headers: passed, body: body || null });
    const kept = only(ANSWER_HEADERS, (name) => response.headers.get(name));
    return { status: response.status, headers: kept, body: await response.text() };
  };
  return { owner: new pg.Pool({ connectionString }), api: { answer }, isHosted: true };
}

function only(names, read) {
  return Object.fromEntries(names.map((name) => [name, read(name)]).filter(([, value]) => value));
}
