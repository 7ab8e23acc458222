// `remarq plugin install` copies this folder into an app, and notes beside it which binary did so for which project.
import { readFileSync } from 'node:fs';

/** @type {{binary: string, root: string}} */
export const { binary, root } = JSON.parse(readFileSync(new URL('settings.json', import.meta.url), 'utf8'));

/**
 * @typedef {object} Options
 * @property {boolean} [stampBuild] Keep source stamps, and nothing else of remarq, in a build.
 */
