// When two addresses are the same page. `src/core/annotation/address.rs` has the same rule for the board's columns, and
// `tests/fixtures/same-page.json` holds both to it.

import { MASKED, storyAt } from '../../common/review/places.js';
import { decoded, pathOf } from './route.js';

/** Parameters that track a visit, defeat a cache or sign someone in. A `*` stands for any text. */
const DECORATIONS = `utm_* mtm_* pk_campaign pk_kwd mc_cid mc_eid hsa_* _hs* __hs* gad_* *clid gclsrc
  gbraid wbraid igshid srsltid mkt_tok _ga _gl ref ref_src referrer remarq
  _ _t _ts _v _rsc ts timestamp cb nocache *bust *buster rand rnd
  token access_token id_token refresh_token auth_token token_type expires_in expires_at`;
const DECORATION = new RegExp(`^(?:${DECORATIONS.replace(/\s+/g, '|').replaceAll('*', '.*')})$`, 'i');
const CLOCK = /^\d{9,}$/;
/** Ten bits tell two pages apart, and are too few to recover what was masked. */
const DIGESTS = 1021;
export const SEARCH_LIMIT = 1000;

/** @typedef {[name: string, value: string][]} Pairs */
/** @typedef {ReturnType<typeof addressOf>} Address */

/**
 * @param {string} route
 * @param {{search?: unknown, digest?: number, isAnchor?: boolean} | null} [page] What is known beyond the route.
 */
export function addressOf(route, page) {
  const [beforeHash, hash = ''] = route.split(/#(.*)/s);
  const search = /\?.*/s.exec(beforeHash)?.[0] ?? page?.search;
  const query = typeof search === 'string' ? search : null;
  // A story is the same whatever its controls and globals are set to.
  const story = storyAt(beforeHash.split('?')[0], query ?? '');
  return {
    path: pathOf(route),
    search: story ? String(new URLSearchParams({ id: story })) : query,
    digest: story ? undefined : page?.digest,
    screen: screenOf(page?.isAnchor ? '' : hash, page?.isAnchor),
  };
}

/**
 * What a hash router shows. A plain word is undecided unless something says whether it only scrolls.
 * @param {string} wholeHash
 * @param {boolean} [isAnchor]
 */
function screenOf(wholeHash, isAnchor) {
  const [hash] = wholeHash.split('#');
  const isPath = /^[!/]/.test(hash);
  const isQuery = !isPath && hash.includes('=') && !hash.includes('?');
  const [name, query = ''] = isQuery ? ['', hash] : hash.split(/\?(.*)/s);
  return {
    name: decoded(name.replace(/^[!/]+|\/+$/g, '')),
    parameters: selecting(query),
    isUndecided: isAnchor === undefined && !isPath && !name.includes('/'),
  };
}

/**
 * @param {Address} shown
 * @param {Address} recorded
 */
export function isSamePage(shown, recorded) {
  const screens = [shown.screen, recorded.screen];
  const mayBeNoScreen = screens.every(({ name, isUndecided }) => !name || isUndecided);
  if (shown.path !== recorded.path || !(mayBeNoScreen || shown.screen.name === recorded.screen.name)) return false;
  if (!agree(shown.screen.parameters, recorded.screen.parameters)) return false;
  if (shown.search === null || recorded.search === null) return true;
  if (recorded.digest !== undefined) return recorded.digest === digestOf(shown.search);
  return agree(selecting(shown.search.slice(0, SEARCH_LIMIT)), selecting(recorded.search));
}

/**
 * A digest of the whole query, when its masked and cut copy lacks something that selects content.
 * @param {string} search
 * @param {string} copy
 */
export function digestOfLoss(search, copy) {
  return inOrder(selecting(search)) === inOrder(selecting(copy)) ? undefined : digestOf(search);
}

/** @param {string} search */
function digestOf(search) {
  const units = inOrder(selecting(search)).split('');
  return units.reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) % DIGESTS, 0);
}

/**
 * @param {string} query
 * @returns {Pairs}
 */
const selecting = (query) => [...new URLSearchParams(query)].filter((pair) => !isDecoration(pair));

/** @param {Pairs[number]} pair */
function isDecoration([name, value]) {
  // These two also name a topic or a video.
  if (/^t$/i.test(name)) return CLOCK.test(value);
  if (/^v$/i.test(name)) return /^[\da-f.]*$/i.test(value);
  return DECORATION.test(name) || (!value && CLOCK.test(name));
}

/**
 * A masked value agrees with any.
 * @param {Pairs} shown
 * @param {Pairs} recorded
 */
function agree(shown, recorded) {
  const masked = recorded.filter(([, value]) => MASKED.test(value)).map(([name]) => name);
  return inOrder(shown, masked) === inOrder(recorded, masked);
}

/**
 * @param {Pairs} pairs
 * @param {string[]} masked
 */
function inOrder(pairs, masked = []) {
  const spelled = pairs.map(([name, value]) => (masked.includes(name) ? name : `${name}=${value}`));
  return spelled.sort().join('&');
}
