// Maps a place in a served script back to its source.
/** @import { Place } from './types.js' */

/**
 * @typedef {object} SourceMap
 * @property {string[]} sources
 * @property {string} mappings
 * @property {{offset: {line: number, column: number}, map: SourceMap}[]} [sections]
 */

/** @typedef {{code?: string, map?: SourceMap}} Script */

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const TIMEOUT_MS = 3000;
/** A hot update can change a script and keep its address, so a map serves only one burst of lookups. */
const KEEP_MS = 1000;

/** @type {Map<string, Promise<Script>>} */
const loaded = new Map();

/**
 * Without a map, the script's address may still tell the file.
 * @param {string} address
 * @param {number} line From 1.
 * @param {number} column From 0.
 * @returns {Promise<Place>}
 */
export async function originalPlace(address, line, column) {
  const { map } = await scriptAt(address);
  const place = map && lookUp(map, line - 1, column);
  return place ? { ...place, file: pathOf(place.file, address) } : { file: pathOf(address, address) };
}

/** @param {string} address */
export function scriptAt(address) {
  let script = loaded.get(address);
  if (!script) {
    script = load(address).catch(() => ({}));
    loaded.set(address, script);
    script.then(() => setTimeout(() => loaded.delete(address), KEEP_MS));
  }
  return script;
}

/**
 * @param {string} address
 * @returns {Promise<Script>}
 */
async function load(address) {
  if (!/^https?:/.test(address)) {
    // Server components and webpack's modules have no URL; Next serves their maps.
    if (!('next' in window)) return {};
    const name = address.replace(/^(about|rsc):\/\/React\/[^/]+\/(.*)\?\d+$/, (_, __, file) => decodeURI(file));
    return { map: JSON.parse(await read(`/__nextjs_source-map?filename=${encodeURIComponent(name)}`)) };
  }
  const code = await read(address);
  const link = /^\/\/# sourceMappingURL=(\S+)/.exec(code.slice(code.lastIndexOf('//# sourceMappingURL=')))?.[1];
  if (!link) return { code };
  if (!link.startsWith('data:')) return { code, map: JSON.parse(await read(new URL(link, address).href)) };
  // Decoded here, since a page's policy may not let it fetch a data URL.
  const bytes = Uint8Array.from(atob(link.slice(link.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  return { code, map: JSON.parse(new TextDecoder().decode(bytes)) };
}

/** @param {string} url */
async function read(url) {
  return (await fetch(url, { mode: 'same-origin', signal: AbortSignal.timeout(TIMEOUT_MS) })).text();
}

/**
 * @param {SourceMap} map
 * @param {number} line From 0.
 * @param {number} column
 * @returns {Place | null}
 */
function lookUp(map, line, column) {
  if (map.sections) {
    const section = map.sections.findLast(({ offset }) => (offset.line - line || offset.column - column) <= 0);
    if (!section) return null;
    const { offset } = section;
    return lookUp(section.map, line - offset.line, line === offset.line ? column - offset.column : column);
  }
  // Generated column, source, line and column. Each counts on from the segment before.
  const fields = [0, 0, 0, 0];
  let place = null;
  for (const [index, segments] of map.mappings.split(';', line + 1).entries()) {
    fields[0] = 0;
    for (const steps of segments.split(',').map(decode)) {
      for (const [field, step] of steps.slice(0, 4).entries()) fields[field] += step;
      if (index === line && fields[0] <= column && steps.length > 1) {
        place = { file: map.sources[fields[1]], line: fields[2] + 1, column: fields[3] };
      }
    }
  }
  return place;
}

/** @param {string} segment */
function decode(segment) {
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const character of segment) {
    const digit = BASE64.indexOf(character);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >>> 1) : value >>> 1);
    [value, shift] = [0, 0];
  }
  return numbers;
}

/**
 * @param {string} source
 * @param {string} address
 */
function pathOf(source, address) {
  const url = new URL(source, /^https?:/.test(address) ? address : 'file:///');
  return decodeURIComponent(url.pathname).replace(/^\/(@fs|\[project\]|\([\w-]+\))(?=\/)/, '');
}
