// Also a program, for tests/run: it exits with 1 unless both browsers can be started.
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../browser/support/find-program.js';

export const firefox = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
export const webKitDriver = findProgram('WEBKIT_DRIVER', ['WebKitWebDriver']);
export const xvfb = findProgram('XVFB', ['Xvfb']);

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = firefox && webKitDriver && xvfb ? 0 : 1;
