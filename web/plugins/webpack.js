// The plugin for webpack and Rspack.
/** @import { Options } from './settings.js' */
import { addOverlay, besideModule } from './overlay-script.js';
import { attachToEveryServer } from './pipe.js';
import { STAMP_RULE } from './rules.js';

const ADD_OVERLAY = addOverlay(besideModule('document.currentScript?.src || location.href', {}));

/**
 * @param {any} config Anything that a webpack config may export: an object, a list, a function or a promise.
 * @param {Options} options
 * @returns {any}
 */
export default function withRemarq(config, options = {}) {
  if (typeof config === 'function') return (/** @type {any[]} */ ...args) => withRemarq(config(...args), options);
  if (config instanceof Promise) return config.then((resolved) => withRemarq(resolved, options));
  if (Array.isArray(config)) return config.map((one) => withRemarq(one, options));
  const isServing = () => Boolean(process.env.WEBPACK_SERVE || process.env.RSPACK_SERVE);
  const plugin = { apply: (/** @type {any} */ compiler) => apply(compiler, isServing(), options) };
  return { ...config, plugins: [...(config.plugins ?? []), plugin] };
}

/**
 * @param {any} compiler
 * @param {boolean} hasDevServer
 * @param {Options} options
 */
export function apply(compiler, hasDevServer, { stampBuild }) {
  const isServing = hasDevServer && compiler.options.mode !== 'production';
  // Last in the list is first to run.
  if (isServing || stampBuild) compiler.options.module.rules.push(STAMP_RULE);
  if (!isServing) return;
  attachToEveryServer();
  // The platform is known once every plugin has been applied.
  compiler.hooks.afterPlugins.tap('remarq', () => {
    if (!compiler.options.externalsPresets.web) return;
    const entry = `data:text/javascript,${encodeURIComponent(ADD_OVERLAY)}`;
    new compiler.webpack.EntryPlugin(compiler.context, entry, { name: undefined }).apply(compiler);
  });
}
