// Pipes remarq's paths from a dev server to the child, which holds every guard, and refuses `.remarq/`.
/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */
/** @import { Duplex } from 'node:stream' */
import { subscribe } from 'node:diagnostics_channel';
import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { pipeline } from 'node:stream';
import { ask } from './child.js';

const OWN_PATH = /^\/(__remarq(\/|\?|$)|__web-remarq\/config\.json(\?|$))/;
/** What stands before remarq's routes, when a proxy forwards only the dev server's base path. */
const BASE_PATH = /^\/[^?]*?(?=\/__remarq\/)/;
/** Carries the child's secret and the peer's address. Whatever a client sent under this name is replaced. */
const PEER_HEADER = 'x-remarq-peer';

/** @type {WeakSet<object>} */
const attached = new WeakSet();

/** @param {string} path A URL or a file's path. */
export const namesStateFolder = (path) => /[\\/=]\.remarq(?![\w-]|\.\w)/i.test(percentDecode(percentDecode(path)));

/**
 * Takes requests before the server's own listeners do, so no middleware, base path or login stands in their way.
 * @param {Server} server
 * @param {(request: IncomingMessage) => boolean} [isDirect] Whether the socket's peer is really the client.
 */
export function attach(server, isDirect = () => true) {
  if (attached.has(server)) return;
  attached.add(server);
  const emit = server.emit.bind(server);
  // Node reports an upgrade as one only to a server that listens for it.
  if (!server.listenerCount('upgrade')) server.on('upgrade', (_, socket) => closeIfUnheard(server, socket));

  server.emit = (/** @type {string} */ event, /** @type {any[]} */ ...args) => {
    if (event !== 'request' && event !== 'upgrade') return emit(event, ...args);
    const [request, reply, head] = args;
    const base = OWN_PATH.test(request.url) ? '' : (BASE_PATH.exec(request.url)?.[0] ?? '');
    request.url = request.url.slice(base.length);
    // A proxy connects from this machine on behalf of anyone, and need not say so.
    const peer = isDirect(request) && !base ? request.socket.remoteAddress : undefined;
    if (OWN_PATH.test(request.url)) {
      if (event === 'request') pipeRequest(request, reply, peer);
      else pipeSocket(request, reply, head, peer);
    } else if (event === 'request' && namesStateFolder(request.url)) {
      refuse(reply, 403, '.remarq/ holds the token and the comments, so it is not served.');
    } else return emit(event, ...args);
    return true;
  };
}

/**
 * For frameworks that keep their server to themselves. Node announces each request just before it is handled.
 * @param {(request: IncomingMessage) => boolean} [isDirect]
 */
export function attachToEveryServer(isDirect) {
  subscribe('http.server.request.start', (message) =>
    attach(/** @type {{server: Server}} */ (message).server, isDirect),
  );
}

/**
 * @param {Server} server
 * @param {Duplex} socket
 */
function closeIfUnheard(server, socket) {
  if (server.listenerCount('upgrade') === 1) socket.destroy();
}

/**
 * @param {IncomingMessage} request
 * @param {string | undefined} peer
 */
async function route(request, peer) {
  /** @type {{port: number, secret: string} | null} */
  const child = await ask({ serve: {} });
  if (!child) return null;
  // Over HTTP/2 the host is a pseudo-header.
  const own = Object.entries(request.headers).filter(([name]) => !name.startsWith(':'));
  const host = String(request.headers.host ?? request.headers[':authority'] ?? '');
  const headers = { ...Object.fromEntries(own), host, [PEER_HEADER]: `${child.secret} ${peer ?? 'unknown'}` };
  return { host: '127.0.0.1', port: child.port, headers };
}

/**
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 * @param {string | undefined} peer
 */
async function pipeRequest(request, response, peer) {
  const fail = () => refuse(response, 502, "remarq is not running. The dev server's output says why.");
  const target = await route(request, peer);
  if (!target) return fail();
  const onward = httpRequest({ ...target, method: request.method, path: request.url, setHost: false }, (answer) => {
    const { connection, 'keep-alive': _, 'transfer-encoding': __, ...headers } = answer.headers;
    pipeline(answer, response.writeHead(answer.statusCode ?? 502, headers), () => {});
  });
  onward.on('error', () => response.headersSent || fail());
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward);
}

/**
 * @param {IncomingMessage} request
 * @param {Duplex} socket
 * @param {Buffer} head
 * @param {string | undefined} peer
 */
async function pipeSocket(request, socket, head, peer) {
  socket.on('error', () => socket.destroy());
  const target = await route(request, peer);
  if (!target) return void socket.destroy();
  const lines = Object.entries(target.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const onward = connect(target.port, target.host);
  onward.write(`${request.method} ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
  onward.write(head);
  pipeline(socket, onward, socket, () => {});
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {string} reason
 */
function refuse(response, status, reason) {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}
