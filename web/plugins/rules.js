import { fileURLToPath } from 'node:url';
import { DEPENDENCY, SOURCE_FILE } from './stamp.js';

export const LOADER = fileURLToPath(new URL('loader.js', import.meta.url));

/** webpack runs this before any other loader, since positions count in the file as it is written. */
export const STAMP_RULE = {
  enforce: 'pre',
  test: SOURCE_FILE,
  exclude: DEPENDENCY,
  resourceQuery: { not: /raw|url/ },
  loader: LOADER,
};
