// The one MCP client and the one HTTP client through which every server is measured. Both are lean, so that their
// own cost hides as little as possible.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';

export class McpClient {
  #waiting = new Map();
  #lastId = 0;

  constructor(command, args, options) {
    this.child = spawn(command, args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
    this.ended = once(this.child, 'exit');
    this.child.stdin.on('error', () => {});
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      const message = line.startsWith('{') ? JSON.parse(line) : {};
      this.#waiting.get(message.id)?.resolve(message.result);
      this.#waiting.delete(message.id);
    });
    this.ended.then(() => {
      for (const { reject } of this.#waiting.values()) reject(new Error('the server ended'));
    });
  }

  async listTools() {
    const clientInfo = { name: 'bench', version: '1' };
    await this.#request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    this.#send({ method: 'notifications/initialized' });
    return this.#request('tools/list', {});
  }

  attempt(name, input) {
    return this.#request('tools/call', { name, arguments: input });
  }

  async call(name, input = {}) {
    const result = await this.attempt(name, input);
    assert.ok(result && !result.isError, `${name}: ${result?.content[0].text}`);
    return result.content[0].text;
  }

  async stop() {
    this.child.kill();
    await this.ended;
  }

  #request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  #send(message) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}

// Under the servers' own idle limits, so that no request meets a connection that is being closed.
const agent = new Agent({ keepAlive: true, timeout: 3000 });

/** Rejects with the status unless it is a success. */
export function send(port, method, path, body, extraHeaders = {}) {
  const headers = { ...(body && { 'content-type': 'application/json' }), ...extraHeaders };
  return new Promise((resolve, reject) => {
    const onResponse = (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => {
        const text = Buffer.concat(chunks).toString();
        if (response.statusCode < 300) resolve(JSON.parse(text || '{}'));
        else reject(Object.assign(new Error(`${method} ${path}: ${text}`), { status: response.statusCode }));
      });
    };
    request({ host: '127.0.0.1', port, method, path, headers, agent }, onResponse)
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
