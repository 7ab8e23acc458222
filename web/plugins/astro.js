/** @import { Plugin } from 'vite' */
/** @import { Options } from './settings.js' */
import { stampMarkdown } from './markdown.js';
import { stamp } from './stamp.js';
import vite from './vite.js';

/**
 * An Astro integration.
 * @param {Options} options
 */
export default function remarq(options = {}) {
  /** @param {{command: string, updateConfig: (config: object) => void}} astro */
  function setUp({ command, updateConfig }) {
    const plugins = [...vite(options), keepingStyleUpdatesHot()];
    const isStamped = command === 'dev' || (command === 'build' && options.stampBuild);
    // A build starts Vite's dev server too, to read the content.
    if (isStamped) {
      const wanted = command === 'dev' ? plugins : plugins.filter(({ name }) => name === 'remarq:stamp');
      updateConfig({ vite: { plugins: wanted }, markdown: { rehypePlugins: [stampMarkdown] } });
    }
  }
  return { name: 'remarq', hooks: { 'astro:config:setup': setUp } };
}

/**
 * Astro reloads the page unless an edited file differs only in its styles from what it compiled, which had stamps.
 * @returns {Plugin}
 */
function keepingStyleUpdatesHot() {
  return {
    name: 'remarq:astro',
    handleHotUpdate: {
      order: 'pre',
      handler(update) {
        if (!update.file.endsWith('.astro')) return;
        const { file, read } = update;
        update.read = async () => {
          const code = await read();
          return (await stamp(file, code))?.code ?? code;
        };
      },
    },
  };
}
