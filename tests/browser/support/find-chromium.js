// Also a program, for tests/run: it prints the path of the whole browser or of the `shell`, or exits with 1.
import { fileURLToPath } from 'node:url';
import { findProgram } from './find-program.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell'];

/** The browser that CHROMIUM names, else the first on PATH. */
export function findChromium() {
  return findProgram('CHROMIUM', NAMES);
}

/** Chromium's engine without the browser around it. Pages run the same in it, for less processor time. */
export function findShell() {
  return findProgram('CHROMIUM', SHELL_NAMES);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = process.argv[2] === 'shell' ? findShell() : findChromium();
  if (path) console.log(path);
  else process.exitCode = 1;
}
