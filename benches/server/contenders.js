// How each server is started, and how it creates, claims, lists and deletes.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { McpClient, send } from './clients.js';
import { until } from './measure.js';

const TARGET = fileURLToPath(new URL('../../target', import.meta.url));
export const BINARY = resolve(process.env.REMARQ_BIN ?? join(TARGET, 'release/remarq'));
export const PEERS = join(TARGET, 'peers/servers/node_modules');
const PINNED = ['agentation-mcp@1.3.2', '@domscribe/relay@0.5.2', 'better-sqlite3@12.11.1'];
const TOPICS = 'padding margin colour contrast weight radius shadow border spacing alignment'.split(' ');
const FILES = 50;

export function installPeers() {
  if (existsSync(join(PEERS, '.package-lock.json'))) return;
  execFileSync('npm', ['install', '--prefix', join(PEERS, '..'), ...PINNED], { stdio: ['ignore', 2, 2] });
}

let made = 0;
const comment = () => `The ${TOPICS[++made % TOPICS.length]} of this button looks wrong beside item ${made}`;

export function record(status = 'pending') {
  const [text, timestamp, part] = [comment(), Date.now(), `Part${made % FILES}`];
  const element = { tagName: 'button', domPath: 'main > form > button.btn', siblingIndex: 0, stableClasses: ['btn'] };
  return {
    id: `ann-${timestamp}-${made.toString(36).padStart(6, '0')}`,
    comment: text,
    fingerprint: { ...element, textContent: 'Save', sourceLocation: `src/${part}.tsx:2:9`, componentName: part },
    route: '/settings',
    viewport: '1280x720',
    viewportBucket: 1200,
    timestamp,
    status,
    lifecycle: [{ type: 'created', actor: 'designer', timestamp }],
  };
}

class Contender {
  constructor(folder, port) {
    mkdirSync(folder, { recursive: true });
    this.folder = folder;
    this.port = port;
    this.options = { cwd: folder, env: { PATH: process.env.PATH, HOME: join(folder, 'home') } };
  }

  /** Gives the answer to `tools/list`. */
  start() {
    this.mcp = this.spawn();
    return this.mcp.listTools();
  }

  send(method, path, body, headers) {
    return send(this.port, method, path, body, headers);
  }

  health() {
    return this.send('GET', '/health');
  }

  async ready() {
    await until(() => this.health());
  }

  pids() {
    return [this.mcp.child.pid];
  }

  stop() {
    return this.mcp.stop();
  }

  /** Whether this call won the annotation. */
  async race(mcp, id) {
    return !(await mcp.attempt(...this.claimCall(id))).isError;
  }

  claim(id) {
    return this.mcp.call(...this.claimCall(id));
  }
}

export class Remarq extends Contender {
  static title = 'remarq';

  constructor(folder, port) {
    super(folder, port);
    this.options.env.REMARQ_PORT = String(port);
    if (!existsSync(join(folder, 'src'))) this.#writeSources();
    this.token = this.run('pair-token').trim();
  }

  /** Real files, so that a list pays for following each annotation to its line. */
  #writeSources() {
    mkdirSync(join(this.folder, 'src'));
    for (let index = 0; index < FILES; index++) {
      const code = `export function Part${index}() {\n  return <button className="btn">Save</button>;\n}\n`;
      writeFileSync(join(this.folder, `src/Part${index}.tsx`), code);
    }
  }

  run(...args) {
    return execFileSync(BINARY, ['--project', this.folder, ...args], { ...this.options, stdio: 'pipe' }).toString();
  }

  import(count, status) {
    const annotations = Array.from({ length: count }, () => record(status));
    writeFileSync(join(this.folder, 'seed.json'), JSON.stringify({ version: 1, annotations }));
    this.run('import', 'seed.json');
  }

  spawn() {
    return new McpClient(BINARY, ['--project', this.folder, 'serve-mcp'], this.options);
  }

  send(method, path, body, headers) {
    return super.send(method, path, body, { authorization: `Bearer ${this.token}`, ...headers });
  }

  async create(headers) {
    const annotation = record();
    await this.send('PUT', `/annotations/${annotation.id}`, annotation, headers);
    return annotation.id;
  }

  /** Greets as the overlay does, and resolves with the socket once the snapshot is whole. */
  openPage() {
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}/live`);
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, finished: 200 }));
    return new Promise((resolve, reject) => {
      socket.onerror = reject;
      socket.onmessage = ({ data }) => JSON.parse(data).last && resolve(socket);
    });
  }

  claimCall = (id) => ['acknowledge', { id }];
  list = (mcp = this.mcp) => mcp.call('list_annotations');
  watch = (mcp = this.mcp) => mcp.call('watch_annotations');
  remove = (id) => this.send('DELETE', `/annotations/${id}`);
}

export class Agentation extends Contender {
  static title = 'agentation-mcp';

  spawn() {
    const args = [join(PEERS, 'agentation-mcp/dist/cli.js'), 'server', '--port', this.port, '--host', '127.0.0.1'];
    mkdirSync(this.options.env.HOME, { recursive: true });
    return new McpClient(process.execPath, args, this.options);
  }

  async create(headers) {
    this.session ??= (await this.send('POST', '/sessions', { url: 'http://localhost:5173/settings' })).id;
    const element = { x: 1, y: 1, element: 'button', elementPath: 'main > form > button.btn' };
    const body = { ...element, comment: comment(), timestamp: Date.now() };
    return (await this.send('POST', `/sessions/${this.session}/annotations`, body, headers)).id;
  }

  claimCall = (annotationId) => ['agentation_acknowledge', { annotationId }];
  list = (mcp = this.mcp) => mcp.call('agentation_get_all_pending');
  // Its shortest window.
  watch = () => this.mcp.call('agentation_watch_annotations', { batchWindowSeconds: 1 });
  remove = (id) => this.send('DELETE', `/annotations/${id}`);
}

export class Domscribe extends Contender {
  static title = '@domscribe/relay';

  spawn() {
    mkdirSync(join(this.folder, '.domscribe'), { recursive: true });
    const env = { ...this.options.env, DS_RELAY_PORT: String(this.port) };
    return new McpClient(process.execPath, [join(PEERS, '@domscribe/relay/cli/bin/mcp.js')], { ...this.options, env });
  }

  /** Its HTTP server is a daemon. */
  pids() {
    return [...super.pids(), JSON.parse(readFileSync(join(this.folder, '.domscribe/relay.lock'), 'utf8')).pid];
  }

  async stop() {
    const [, daemon] = this.pids();
    await super.stop();
    process.kill(daemon);
    await until(() => !existsSync(join(this.folder, '.domscribe/relay.lock')));
  }

  async create(headers) {
    const selectedElement = { tagName: 'button', selector: 'main > form > button.btn', innerText: 'Save' };
    const page = { pageUrl: 'http://localhost:5173/settings', pageTitle: 'Settings', userAgent: 'bench' };
    const context = { ...page, viewport: { width: 1280, height: 720 }, userMessage: comment() };
    const body = { mode: 'element-click', interaction: { type: 'element-annotation', selectedElement }, context };
    return (await this.send('POST', '/api/v1/annotations', body, headers)).metadata.id;
  }

  /** It claims the next in its queue, whichever that is. */
  claimCall = () => ['domscribe.annotation.process', {}];
  list = (mcp = this.mcp) => mcp.call('domscribe.annotation.list');
  remove = (id) => this.send('DELETE', `/api/v1/annotations/${id}`);
}
