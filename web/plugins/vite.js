/** @import { IncomingMessage, Server } from 'node:http' */
/** @import { Plugin } from 'vite' */
/** @import { Options } from './settings.js' */
import { stopChild } from './child.js';
import { ADD_OVERLAY, OVERLAY } from './overlay-script.js';
import { attach, attachToEveryServer, namesStateFolder } from './pipe.js';
import { DEPENDENCY, SOURCE_FILE, stamp } from './stamp.js';

const VITE_CLIENT = /\/vite\/dist\/client\/client\.mjs$/;
/** Queries that ask for a part of a file, or for it as something other than code. */
const NOT_THE_FILE = /[?&](raw|url|inline|type=)/;

/**
 * @param {Options} options
 * @returns {Plugin[]}
 */
export default function remarq({ stampBuild = false } = {}) {
  return [stamping(stampBuild), serving()];
}

/**
 * @param {boolean} stampBuild
 * @returns {Plugin}
 */
function stamping(stampBuild) {
  return {
    name: 'remarq:stamp',
    enforce: 'pre',
    apply: (_, { command }) => command === 'serve' || stampBuild,
    // First of all, since positions count in the file as it is written.
    transform: {
      order: 'pre',
      handler(code, id) {
        const [path] = id.split('?');
        const isOwnSource = SOURCE_FILE.test(path) && !DEPENDENCY.test(path) && !/^(\0|virtual:)/.test(path);
        return isOwnSource && !NOT_THE_FILE.test(id) ? stamp(path, code) : null;
      },
    },
    transformIndexHtml: {
      order: 'pre',
      handler: async (html, { filename }) => (await stamp(filename, html))?.code,
    },
  };
}

/** @returns {Plugin} */
function serving() {
  return {
    name: 'remarq:serve',
    enforce: 'pre',
    apply: 'serve',
    config: () => ({ server: { watch: { ignored: ['**/.remarq/**'] } } }),
    configureServer({ httpServer }) {
      if (!httpServer) return attachToEveryServer(process.send ? noticeProxy() : undefined);
      attach(/** @type {Server} */ (httpServer));
      httpServer.once('close', stopChild);
    },
    // Vite also reads files for requests that come over its own socket.
    load(id) {
      if (namesStateFolder(id)) this.error('.remarq/ holds the token and the comments, so it is not served.');
    },
    transformIndexHtml: () => [{ tag: 'script', attrs: { type: 'module', src: OVERLAY }, injectTo: 'head' }],
    // Nuxt and SvelteKit make their own HTML, but every page loads Vite's client.
    transform: (code, id) => (VITE_CLIENT.test(id) ? { code: code + ADD_OVERLAY, map: null } : null),
  };
}

/**
 * Some versions of Nuxt run the server in a child process behind a proxy, where every peer looks local.
 * The sign is a request for another port than the listener's, and one is enough for good.
 */
function noticeProxy() {
  /** @type {Set<number | undefined>} */
  const proxied = new Set();
  return (/** @type {IncomingMessage} */ { headers, socket: { localPort } }) => {
    if (!headers.host?.endsWith(`:${localPort}`)) proxied.add(localPort);
    return !proxied.has(localPort);
  };
}
