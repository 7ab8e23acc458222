import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { until } from '../../browser/support/until.js';

const DEBIAN = '/usr/lib/postgresql';
const PROGRAMS = ['initdb', 'postgres', 'psql', 'pg_dump'];

/** The folder of PostgreSQL's programs, some of which Debian keeps off the PATH. */
export function findPostgres() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const usual = [...process.env.PATH.split(delimiter), ...versions.map((version) => join(DEBIAN, version, 'bin'))];
  const folders = process.env.POSTGRES_BIN ? [process.env.POSTGRES_BIN] : usual;
  return folders.find((folder) => PROGRAMS.every((name) => existsSync(join(folder, name))));
}

/** The server refuses to run as root. */
function unprivileged() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

function runClient(program, args, input) {
  return new Promise((resolve, reject) => {
    const done = (error, stdout, stderr) => (error ? reject(error) : resolve({ stdout, stderr }));
    execFile(program, args, { env: { LC_ALL: 'C' } }, done).stdin.end(input);
  });
}

/** A PostgreSQL server with Supabase's roles. It listens only on a socket in its own temporary folder. */
export async function startCluster({ durable = false } = {}) {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is missing. Run tests/run, or set POSTGRES_BIN to the folder of initdb.');
  const folder = mkdtempSync(join(tmpdir(), 'remarq-pg-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const locale = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  const setup = ['-D', 'data', '-U', 'admin', '-A', 'trust', '-E', 'UTF8', '--locale', locale, '--no-sync'];
  execFileSync(join(programs, 'initdb'), setup, options);

  const settings = ['-D', 'data', '-k', folder, '-p', '5432', '-h', '', '-c', `fsync=${durable}`];
  const server = spawn(join(programs, 'postgres'), settings, { ...options, stdio: 'ignore' });
  const ended = once(server, 'exit');
  process.once('exit', () => server.kill('SIGQUIT'));

  const pools = [];
  const connect = (name, database, max = 4) => {
    const pool = new pg.Pool({
      host: folder,
      port: 5432,
      user: name,
      database,
      max,
      ssl: false,
      idleTimeoutMillis: 2000,
    });
    pools.push(pool);
    // An idle connection breaks when the server stops.
    return pool.on('error', () => {});
  };
  const admin = connect('admin', 'postgres');
  await until('PostgreSQL has started', () => admin.query('select').catch(() => false));
  // As on Supabase, whoever runs the script is no superuser.
  await admin.query(`create role anon; create role authenticated; create role postgres login in role anon;
    create role authenticator login noinherit in role anon, authenticated`);

  let databases = 0;
  return {
    /** `owner` is the SQL editor's connection, `api` is PostgREST's, and `client` runs psql or pg_dump. */
    async createDatabase() {
      const name = `team_${++databases}`;
      await admin.query(`create database ${name} owner postgres`);
      const address = ['--host', folder, '--port', '5432', '--username', 'postgres', '--dbname', name];
      return {
        owner: connect('postgres', name),
        api: connect('authenticator', name, 20),
        client: (program, args, input) => runClient(join(programs, program), [...address, ...args], input),
      };
    },
    async stop() {
      server.kill('SIGQUIT');
      await ended;
      await Promise.all(pools.map((pool) => pool.end()));
      rmSync(folder, { recursive: true });
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = findPostgres() ? 0 : 1;
