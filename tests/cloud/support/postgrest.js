import pg from 'pg';
import { ApiError, callStatement, FUNCTIONS, tableStatement } from './statement.js';

export const jwt = (role) => `eyJhbGciOiJIUzI1NiJ9.${Buffer.from(JSON.stringify({ role })).toString('base64url')}.c2ln`;
export const ANON_KEY = 'sb_publishable_0123456789abcdefghijkl';

const PREFERENCES = ['count=exact', 'return=representation', 'resolution=merge-duplicates'];
/** From the table in PostgREST's "Errors". The first match counts. */
const STATUSES = [
  [/^2350[35]/, 409],
  [/^25006/, 405],
  [/^42501/, 401],
  [/^(42883|42P01)/, 404],
  [/^P0001/, 400],
  [/^(08|53)/, 503],
  [/^(09|25|2D|38|39|3B|40|54|55|57|58|F0|HV|P0|XX|42P17)/, 500],
  [/^/, 400],
];

function failure(error) {
  if (error instanceof SyntaxError) return failure(new ApiError(400, 'PGRST102', 'Empty or invalid json'));
  if (!(error instanceof ApiError || error instanceof pg.DatabaseError)) {
    return failure(new ApiError(503, 'PGRST000', error.message));
  }
  const { code, message, detail = null, hint = null } = error;
  const chosen = /^PT(\d{3})$/.exec(code)?.[1];
  const status = error.status ?? Number(chosen ?? STATUSES.find(([codes]) => codes.test(code))[1]);
  return { status, body: JSON.stringify({ code, message, details: detail, hint }) };
}

/** Answers as Supabase's PostgREST does: one statement a request, under the anonymous role, on a real database. */
export class Postgrest {
  #functions = [];
  #pool;
  #rowCap;

  constructor(pool, rowCap = 1000) {
    this.#pool = pool;
    this.#rowCap = rowCap;
  }

  async reloadSchema() {
    this.#functions = (await this.#pool.query(FUNCTIONS)).rows;
  }

  answer(request) {
    return this.#answer(request).catch(failure);
  }

  async #answer(request) {
    const { method, headers } = request;
    const [, isCall, name] = /^\/rest\/v1\/(rpc\/)?(\w+)$/.exec(request.path) ?? [];
    if (!name) return { status: 404, body: '{"error":"requested path is invalid"}' };
    if (![ANON_KEY, jwt('anon')].includes(headers.apikey))
      return { status: 401, body: '{"message":"Invalid API key"}' };
    if (headers.authorization && headers.authorization !== `Bearer ${jwt('anon')}`) {
      throw new ApiError(401, 'PGRST301', 'Expected 3 parts in JWT; got 1');
    }
    const prefer = headers.prefer?.split(/,\s*/) ?? [];
    const isJson = !request.body || headers['content-type'] === 'application/json';
    if (!isJson || headers.range || prefer.some((preference) => !PREFERENCES.includes(preference))) {
      throw new ApiError(400, 'PGRST100', 'the test gateway does not know one of the headers');
    }

    const parts = { ...request, name, prefer, rowCap: this.#rowCap };
    const statement = isCall ? callStatement(parts, this.#functions) : tableStatement(parts);
    const { body, returned, total } = await this.#run(statement, method === 'GET' || statement.readOnly, headers);
    if (isCall) return { status: 200, body };
    if (method !== 'GET') {
      const wantsRows = prefer.includes('return=representation');
      return { status: method === 'POST' ? 201 : wantsRows ? 200 : 204, body: wantsRows ? body : '' };
    }
    const { offset } = statement;
    const range = { 'content-range': `${returned > 0 ? `${offset}-${offset + (returned - 1)}` : '*'}/${total ?? '*'}` };
    if (offset > Number(total)) {
      return { ...failure(new ApiError(416, 'PGRST103', 'Requested range not satisfiable')), headers: range };
    }
    return { status: Number(returned) < Number(total) ? 206 : 200, headers: range, body };
  }

  async #run({ text, values }, readOnly, headers) {
    const connection = await this.#pool.connect();
    try {
      // Supabase gives the anonymous role three seconds.
      await connection.query(`begin ${readOnly ? 'read only' : ''}; set local role anon; set local statement_timeout = '3s';
        select set_config('request.headers', ${pg.escapeLiteral(JSON.stringify(headers))}, true)`);
      const { rows } = await connection.query(text, values);
      await connection.query('commit');
      return rows[0];
    } catch (error) {
      await connection.query('rollback');
      throw error;
    } finally {
      connection.release();
    }
  }
}
