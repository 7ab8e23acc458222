/** @import { Options } from './settings.js' */
import { createRequire } from 'node:module';
import { attachToEveryServer } from './pipe.js';
import { LOADER, STAMP_RULE } from './rules.js';
import { EXTENSIONS } from './stamp.js';

/** Next runs one of these on every page, also on one that has no client code of its own. */
const BOOTSTRAP_GLOB = '**/next/dist/client/{app,page}-bootstrap.js';
const BOOTSTRAP_FILE = /[\\/]next[\\/]dist[\\/]client[\\/](app|page)-bootstrap\.js$/;
const OVERLAY_LOADER = { loader: LOADER, options: { addsOverlay: true } };

/**
 * @param {any} given Anything that a Next config may export: an object, a function or a promise.
 * @param {Options} options
 */
export default function withRemarq(given, { stampBuild = false } = {}) {
  const byPhase = async (/** @type {string} */ phase, /** @type {unknown} */ context) => {
    const config = await (typeof given === 'function' ? given(phase, context) : given);
    const isServing = phase === 'phase-development-server';
    if (!isServing && !(stampBuild && phase === 'phase-production-build')) return config;
    if (isServing) attachToEveryServer();
    // Next objects to settings for the bundler that it is not using.
    return { ...config, ...(process.env.TURBOPACK ? forTurbopack : forWebpack)(config, isServing) };
  };
  // A wrapper around this one may copy it as an object. That loses the plugin, and must not lose the settings.
  return Object.assign(byPhase, given);
}

/**
 * @param {any} config
 * @param {boolean} isServing
 */
function forTurbopack({ turbopack }, isServing) {
  const { version } = createRequire(import.meta.url)('next/package.json');
  const loaders = [{ loader: LOADER, options: { relativeSource: true } }];
  const stamping =
    Number.parseInt(version, 10) >= 16
      ? { condition: { not: 'foreign' }, loaders }
      : { foreign: false, default: { loaders } };
  const rules = { ...turbopack?.rules, [`*.{${EXTENSIONS.join()}}`]: stamping };
  if (isServing) rules[BOOTSTRAP_GLOB] = { loaders: [OVERLAY_LOADER] };
  return { turbopack: { ...turbopack, rules } };
}

/**
 * @param {any} config
 * @param {boolean} isServing
 */
function forWebpack(config, isServing) {
  const webpack = (/** @type {any} */ defaults, /** @type {unknown} */ context) => {
    const settings = config.webpack ? config.webpack(defaults, context) : defaults;
    settings.module.rules.push(STAMP_RULE);
    if (isServing) settings.module.rules.push({ enforce: 'pre', test: BOOTSTRAP_FILE, use: [OVERLAY_LOADER] });
    return settings;
  };
  return { webpack };
}
