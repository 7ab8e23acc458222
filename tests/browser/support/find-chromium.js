// Also a program, for tests/run: it prints the path of the whole browser or of the `shell`, or exits with 1.
import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell'];

/** The browser that CHROMIUM names, else the first on PATH. */
export function findChromium() {
  return find(NAMES);
}

/** Chromium's engine without the browser around it. Pages run the same in it, for less processor time. */
export function findShell() {
  return find(SHELL_NAMES);
}

function find(usualNames) {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : usualNames;
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(isProgram);
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = process.argv[2] === 'shell' ? findShell() : findChromium();
  if (path) console.log(path);
  else process.exitCode = 1;
}
