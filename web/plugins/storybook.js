/** @import { Options } from './settings.js' */
import remarq from './vite.js';

/**
 * @param {any} main What `.storybook/main` exports.
 * @param {Options} options
 */
export default function withRemarq(main, options = {}) {
  const viteFinal = async (/** @type {any} */ given, /** @type {unknown} */ context) => {
    const config = main.viteFinal ? await main.viteFinal(given, context) : given;
    const plugins = config.plugins ?? [];
    // Storybook loads the project's Vite config too, which may have the plugin.
    const isPresent = plugins.flat(Infinity).some((/** @type {any} */ plugin) => plugin?.name?.startsWith('remarq:'));
    return isPresent ? config : { ...config, plugins: [...plugins, ...remarq(options)] };
  };
  return { ...main, viteFinal };
}
