import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { reservePort } from './port.js';

const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));
export const BINARY = process.env.REMARQ_BIN
  ? resolve(process.env.REMARQ_BIN)
  : resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/remarq');

/** A project folder, home and ports for one test. Everything started through it ends with the test. */
export class Project {
  #cleanups = [];

  /** `files` maps paths to contents. Without it, the project is a copy of the example site. */
  constructor(test, files, parent = tmpdir()) {
    assert.ok(existsSync(BINARY), `${BINARY} is missing. Run cargo build, or set REMARQ_BIN.`);
    const sandbox = realpathSync(mkdtempSync(join(parent, 'remarq-test-')));
    this.defer(() => rmSync(sandbox, { recursive: true }));
    test.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
    });

    this.folder = join(sandbox, 'project');
    this.env = { PATH: process.env.PATH, HOME: join(sandbox, 'home'), REMARQ_PORT: '0' };
    mkdirSync(join(this.folder, '.git'), { recursive: true });
    mkdirSync(this.env.HOME);
    writeFileSync(join(this.env.HOME, '.gitconfig'), '[user]\n\tname = Tester\n');
    if (files) for (const [path, text] of Object.entries(files)) this.write(path, text);
    else cpSync(join(REPOSITORY, 'examples/site'), this.folder, { recursive: true });
  }

  /** Cleanups run last first. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  has(path) {
    return existsSync(join(this.folder, path));
  }

  read(path) {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  replace(path, from, to) {
    assert.ok(this.read(path).includes(from), `${path} does not contain ${from}`);
    this.write(path, this.read(path).replace(from, to));
  }

  /** The first line, counted from 1, that holds the text. */
  lineOf(path, text) {
    const lines = this.read(path).split('\n');
    const index = lines.findIndex((line) => line.includes(text));
    assert.notEqual(index, -1, `${path} does not contain ${text}`);
    return index + 1;
  }

  allowOrigins(...allowedOrigins) {
    const config = { projectId: 'prj_0123456789abcdef', token: 'the-token-of-a-test-project', allowedOrigins };
    this.write('.remarq/config.json', JSON.stringify(config));
  }

  async preview({ target = this.folder, port, lan = false, apply = false } = {}) {
    port ??= await reservePort();
    const flags = [...(lan ? ['--lan'] : []), ...(apply ? ['--apply'] : [])];
    return this.#start('preview', target, '--no-open', '--port', String(port), ...flags);
  }

  serve() {
    return this.#start('serve');
  }

  /** Its `url` carries a pairing code. */
  board() {
    return this.#start('board', '--no-open');
  }

  /** Serves one page without remarq, as a user's own server would, and returns its address. */
  async host(html, headers = {}, port = 0) {
    const server = createServer((_, response) => {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(html);
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    this.defer(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  /**
   * An agent on the official MCP client. `call` returns a tool's parsed result, and fails on a tool error;
   * `attempt` returns the error too.
   */
  async agent(name = 'test-agent', ...flags) {
    const client = new Client({ name, version: '1.0.0' });
    const args = ['--project', this.folder, 'serve-mcp', ...flags];
    this.defer(() => client.close());
    await client.connect(new StdioClientTransport({ command: BINARY, args, env: this.env }));
    const content = async (name, input = {}) => {
      const result = await client.callTool({ name, arguments: input });
      assert.ok(!result.isError, `${name} failed: ${result.content[0].text}`);
      return result.content;
    };
    return {
      client,
      content,
      call: async (name, input) => JSON.parse((await content(name, input))[0].text),
      attempt: async (name, input = {}) =>
        JSON.parse((await client.callTool({ name, arguments: input })).content[0].text),
      leave: () => client.close(),
    };
  }

  async #start(...args) {
    const child = spawn(BINARY, ['--project', this.folder, ...args], { cwd: this.folder, env: this.env });
    let errors = '';
    child.stderr.on('data', (chunk) => {
      errors += chunk;
    });
    const closed = once(child, 'close');
    const kill = async () => {
      child.kill('SIGKILL');
      await closed;
    };
    this.defer(kill);

    const firstLine = once(createInterface({ input: child.stdout }), 'line');
    const [url] = await Promise.race([firstLine, closed.then(() => [])]);
    assert.ok(url, `remarq ${args[0]} ended before it printed an address: ${errors}`);
    return { url, port: Number(new URL(url).port), kill, stderr: () => errors };
  }
}
