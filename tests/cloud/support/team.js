import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BINARY } from '../../browser/support/project.js';
import { until } from '../../browser/support/until.js';
import { Gateway } from './gateway.js';
import { Member } from './member.js';
import { ANON_KEY, Postgrest } from './postgrest.js';
import { asRow } from './records.js';

export const UNKNOWN_KEY = `pk_${'0'.repeat(32)}`;
export const NO_SETTINGS = { REMARQ_SUPABASE_URL: '', REMARQ_SUPABASE_ANON_KEY: '', REMARQ_PROJECT_KEY: '' };

export const WEB_REMARQ = readFileSync(new URL('web-remarq.sql', import.meta.url), 'utf8');

export const printed = (...args) => execFileSync(BINARY, ['cloud', ...args], { encoding: 'utf8' });

/** One project in a database, behind a gateway of its own. It ends with the test. */
export class Team {
  #test;
  #database;
  #members = [];

  /** `database` has `owner`, the SQL editor's connection, and `api`, which answers requests. */
  constructor(test, database) {
    this.#test = test;
    this.#database = database;
    this.gateway = new Gateway(database.api);
  }

  static async inCluster(test, cluster, { schema = 'remarq', rowCap } = {}) {
    const { owner, api } = await cluster.createDatabase();
    const team = new Team(test, { owner, api: new Postgrest(api, rowCap) });
    return team.start(schema);
  }

  /** `schema` is what the database gets: `remarq`, `web-remarq` or `none`; or `present`, when it has its tables. */
  async start(schema) {
    await this.gateway.start();
    this.#test.after(() => this.#end());
    if (schema === 'remarq') await this.migrate();
    if (schema === 'web-remarq') await this.#define(WEB_REMARQ);
    const { key, sql } = JSON.parse(printed('gen-key', '--name', 'remarq test', '--json'));
    this.key = key;
    this.env = { REMARQ_SUPABASE_URL: this.gateway.url, REMARQ_SUPABASE_ANON_KEY: ANON_KEY, REMARQ_PROJECT_KEY: key };
    if (schema !== 'none') [{ id: this.id }] = await this.sql(sql.replace(/;$/, ' returning id'));
    return this;
  }

  async migrate() {
    await this.#define(printed('sql'));
    await until('the API knows the functions', async () => (await this.call('remarq_head')).status !== 404);
  }

  /** Another project in the same database. */
  neighbour() {
    return new Team(this.#test, this.#database).start('present');
  }

  /** A developer's machine. `env` overrides the team's settings. */
  member({ env, files = {} } = {}) {
    const member = new Member({ after: (cleanup) => this.#members.push(cleanup) }, files);
    Object.assign(member.env, this.env, env);
    return member;
  }

  async sql(text, values) {
    return (await this.#database.owner.query(text, values)).rows;
  }

  /** A connection for a transaction that the test holds open. Release it afterwards. */
  connect() {
    return this.#database.owner.connect();
  }

  /** Stores records without passing remarq's checks. */
  insert(records, connection = this.#database.owner) {
    const rows = records.map((record) => ({ ...asRow(record), project_id: this.id }));
    const columns = Object.keys(rows[0]);
    const given = 'json_populate_recordset(null::public.annotations, $1)';
    return connection.query(`insert into public.annotations (${columns}) select ${columns} from ${given}`, [
      JSON.stringify(rows),
    ]);
  }

  /** A request with this project's key, as any client of the API can make it. */
  async request(method, path, { body, prefer, key = this.key } = {}) {
    const headers = { apikey: ANON_KEY, 'content-type': 'application/json', 'x-remarq-project-key': key ?? '' };
    if (prefer) headers.prefer = prefer;
    const response = await fetch(`${this.gateway.url}/rest/v1/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, body: JSON.parse((await response.text()) || 'null') };
  }

  call(name, body = {}) {
    return this.request('POST', `rpc/${name}`, { body });
  }

  async #define(script) {
    await this.#database.owner.query(script);
    await this.#database.api.reloadSchema?.();
  }

  async #end() {
    await Promise.all(this.#members.map((cleanup) => cleanup()));
    this.gateway.stop();
    // Ids are unique across a database, and a hosted one outlives the test.
    if (this.id && this.#database.isHosted) await this.sql('delete from public.projects where id = $1', [this.id]);
  }
}
