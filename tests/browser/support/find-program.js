import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** The program that an environment variable names, else the first on PATH that has one of its usual names. */
export function findProgram(variable, usualNames) {
  const names = process.env[variable] ? [process.env[variable]] : usualNames;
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
