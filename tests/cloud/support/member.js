import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BINARY, Project } from '../../browser/support/project.js';
import { until } from '../../browser/support/until.js';

/** A project with the command line and the endpoint at hand, on whichever store its `env` chooses. */
export class Member extends Project {
  run(...args) {
    const options = { cwd: this.folder, env: this.env, maxBuffer: 1 << 28 };
    return new Promise((resolve) => {
      const done = (error, stdout, stderr) => resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr });
      execFile(BINARY, args, options, done).stdin.end();
    });
  }

  /** What a command that must succeed prints, parsed. */
  async json(...args) {
    const { code, stdout, stderr } = await this.run(...args, ...(args[0] === 'export' ? [] : ['--json']));
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout);
  }

  import(annotations) {
    this.write('import.json', JSON.stringify({ version: 1, annotations }));
    return this.json('import', 'import.json');
  }

  /** Runs `remarq watch` until the test ends. The list that it gives grows with each event. */
  async watch() {
    const child = spawn(BINARY, ['watch', '--json'], { cwd: this.folder, env: this.env });
    const closed = once(child, 'close');
    this.defer(() => child.kill('SIGKILL') && closed);
    const [events, notes] = [[], []];
    createInterface({ input: child.stdout }).on('line', (line) => events.push(JSON.parse(line)));
    createInterface({ input: child.stderr }).on('line', (line) => notes.push(line));
    await until('it watches', () => notes.some((note) => note.startsWith('Watching')));
    return events;
  }

  async endpoint() {
    const { url } = await this.serve();
    const { token } = JSON.parse(this.read('.remarq/config.json'));
    const send = async (method, path, content, extra) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...extra };
      const body = Buffer.isBuffer(content) ? content : JSON.stringify(content);
      const response = await fetch(new URL(path, url), { method, headers, body });
      const isJson = response.headers.get('content-type').includes('json');
      return {
        status: response.status,
        body: isJson ? await response.json() : Buffer.from(await response.arrayBuffer()),
      };
    };
    const ok = async (...request) => {
      const { status, body } = await send(...request);
      assert.equal(status, 200, JSON.stringify(body));
      return body;
    };
    const act = (id, action) => ok('POST', `/annotations/${id}/actions`, { operationId: randomUUID(), ...action });
    return { send, ok, act };
  }
}
