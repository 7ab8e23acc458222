/** @import { Options } from './settings.js' */
import { apply } from './webpack.js';

/** @param {Options} options */
export default function remarq(options = {}) {
  const setup = (/** @type {any} */ api) => {
    const plugin = { apply: (/** @type {any} */ compiler) => apply(compiler, api.context.action === 'dev', options) };
    api.modifyRspackConfig((/** @type {any} */ config) => void config.plugins.push(plugin));
  };
  return [{ name: 'remarq', setup }];
}
