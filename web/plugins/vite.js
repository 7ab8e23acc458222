/** @import { IncomingMessage, Server } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
/** @import { HtmlTagDescriptor, Plugin, ResolvedConfig, ViteDevServer } from 'vite' */
/** @import { Options } from './settings.js' */
import { existsSync } from 'node:fs';
import { stopChild } from './child.js';
import { addOverlay, besideModule, OVERLAY } from './overlay-script.js';
import { attach, attachToEveryServer, namesStateFolder } from './pipe.js';
import { DEPENDENCY, SOURCE_FILE, stamp } from './stamp.js';

const VITE_CLIENT = /\/vite\/dist\/client\/client\.mjs$/;
/** Queries that ask for a part of a file, or for it as something other than code. */
const NOT_THE_FILE = /[?&](raw|url|inline|type=)/;
/** @type {HtmlTagDescriptor} */
const OVERLAY_TAG = { tag: 'script', attrs: { type: 'module', src: OVERLAY }, injectTo: 'head' };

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
      // Storybook and its like pass a page of their own, under the name of a file that is not there.
      handler: async (html, { filename }) => (existsSync(filename) ? (await stamp(filename, html))?.code : undefined),
    },
    configResolved: { order: 'pre', handler: dropUnusedHtmlHooks },
  };
}

/**
 * SvelteKit never calls them, and warns about each plugin that has one.
 * @param {ResolvedConfig} config
 */
function dropUnusedHtmlHooks({ plugins }) {
  const named = (/** @type {string} */ start) => plugins.filter(({ name }) => name?.startsWith(start));
  if (named('vite-plugin-sveltekit').length) for (const plugin of named('remarq:')) delete plugin.transformIndexHtml;
}

/** @returns {Plugin} */
function serving() {
  /** @type {ViteDevServer | undefined} */
  let server;
  return {
    name: 'remarq:serve',
    enforce: 'pre',
    apply: 'serve',
    config: () => ({ server: { watch: { ignored: ['**/.remarq/**'] } } }),
    configureServer(started) {
      server = started;
      const { httpServer } = server;
      if (!httpServer) return attachToEveryServer(process.send ? noticeProxy() : undefined);
      attach(/** @type {Server} */ (httpServer));
      httpServer.once('close', stopChild);
    },
    // Vite also reads files for requests that come over its own socket.
    load(id) {
      if (namesStateFolder(id)) this.error('.remarq/ holds the token and the comments, so it is not served.');
    },
    // Under a base path, only the page can tell where the overlay is.
    transformIndexHtml: () => (server?.config.base === '/' ? [OVERLAY_TAG] : []),
    // Backends, Nuxt and SvelteKit make their own HTML, but every page loads Vite's client.
    transform(code, id) {
      if (!VITE_CLIENT.test(id)) return null;
      const { port } = /** @type {AddressInfo | null} */ (server?.httpServer?.address()) ?? {};
      const address = besideModule('import.meta.url', { port, base: server?.config.base });
      return { code: code + addOverlay(address), map: null };
    },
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
