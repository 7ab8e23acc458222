import { after } from 'node:test';
import { startCluster } from './cluster.js';
import { hostedDatabase } from './hosted.js';
import { Team } from './team.js';

const hosted = hostedDatabase();
let starting;

after(async () => {
  await (await starting)?.stop();
  await hosted?.owner.end();
});

/** A team with remarq's migration, on Supabase if the environment names a project there. */
export function startTeam(test) {
  return hosted ? new Team(test, hosted).start('remarq') : startLocalTeam(test);
}

/** For a test that needs a whole database: another `schema`, or another `rowCap`. */
export async function startLocalTeam(test, options) {
  return Team.inCluster(test, await cluster(), options);
}

/** An empty database with no API in front of it. */
export async function createDatabase() {
  return (await cluster()).createDatabase();
}

function cluster() {
  starting ??= startCluster();
  return starting;
}
