import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { reservePort } from '../../browser/support/port.js';
import { BINARY, Project } from '../../browser/support/project.js';

export const SUITE = fileURLToPath(new URL('..', import.meta.url));
/** A first compile on a busy machine takes far longer than anything a page does. */
const START_MS = 120_000;

/** A copy of one of `apps/`. It lies inside the suite, where bundlers find the suite's packages. */
export class App extends Project {
  static home = SUITE;

  constructor(test, ...names) {
    mkdirSync(join(new.target.home, 'runs'), { recursive: true });
    super(test, { '.gitignore': 'node_modules\ndist\nbuild\n' }, join(new.target.home, 'runs'));
    for (const name of names) cpSync(join(SUITE, 'apps', name), this.folder, { recursive: true });
    Object.assign(this.env, { REMARQ_BIN: BINARY, NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' });
  }

  link(name, target) {
    const path = join(this.folder, 'node_modules', name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }

  useReact18() {
    this.#linkOlder('react', 'react-dom');
    return this;
  }

  useVite5() {
    this.#linkOlder('vite', '@vitejs/plugin-react', '.bin/vite');
  }

  /** Takes these packages, and React, from `tools/`. */
  useTools(...names) {
    for (const name of ['react', 'react-dom', ...names]) this.link(name, join(SUITE, 'tools/node_modules', name));
  }

  /** Takes the files of another app's `src` that this one lacks. */
  borrowSource(name) {
    cpSync(join(SUITE, 'apps', name, 'src'), join(this.folder, 'src'), { recursive: true, force: false });
    return this;
  }

  /** Where a text begins in a file, counted as the manifest counts. */
  placeOf(file, text) {
    const line = this.lineOf(file, text);
    return { file, line, column: this.read(file).split('\n')[line - 1].indexOf(text) };
  }

  remarq(...args) {
    return this.#finish(BINARY, args, '.');
  }

  /** Gives the output even if remarq fails. */
  attempt(...args) {
    return promisify(execFile)(BINARY, args, { cwd: this.folder, env: this.env }).catch((failure) => failure);
  }

  /** Runs one of the suite's tools to its end. */
  tool(command, folder = '.') {
    const [name, ...args] = command.split(' ');
    return this.#finish(this.#program(name), args, folder);
  }

  /** Starts a dev server on a free port, which the command takes as `--port`, and waits for its first page. */
  async dev(command, { folder = '.', firstPage = '/' } = {}) {
    const [name, ...args] = command.split(' ');
    const port = String(await reservePort());
    const options = { cwd: join(this.folder, folder), env: this.env, detached: true };
    const child = spawn(this.#program(name), [...args, '--port', port], options);
    const exited = once(child, 'exit');
    const server = { url: `http://127.0.0.1:${port}`, port, output: '', process: child };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (server.output += chunk));
    server.stop = async () => {
      // The group, since some servers leave their workers behind. It is gone if the test has ended it.
      try {
        process.kill(-child.pid, 'SIGKILL');
      } catch {}
      await exited;
    };
    this.defer(server.stop);

    const signal = AbortSignal.timeout(START_MS);
    const headers = { accept: 'text/html' };
    while (!(await fetch(server.url + firstPage, { signal, headers }).catch(() => null))?.ok) {
      assert.ok(
        child.exitCode === null && !signal.aborted,
        `${command} did not start:\n${server.output.slice(0, 4000)}`,
      );
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    return server;
  }

  /** The files of a build that hold the pattern. */
  builtFilesWith(pattern, ...folders) {
    const entries = folders.flatMap((folder) =>
      readdirSync(join(this.folder, folder), { recursive: true, withFileTypes: true }),
    );
    const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    // Paths in a build name the folders that the test runs in.
    const withoutFolders = (text) => text.replaceAll(SUITE, '').replaceAll(basename(dirname(this.folder)), '');
    return files.filter((file) => pattern.test(withoutFolders(readFileSync(file, 'utf8'))));
  }

  #linkOlder(...names) {
    for (const name of names) this.link(name, join(SUITE, 'react18/node_modules', name));
  }

  #program(name) {
    const path = `node_modules/.bin/${name}`;
    return join(this.has(path) ? this.folder : this.constructor.home, path);
  }

  async #finish(program, args, folder) {
    const options = { cwd: join(this.folder, folder), env: this.env, timeout: 2 * START_MS, maxBuffer: 1 << 28 };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin.end();
    return running.catch((error) => assert.fail(`${error.message}\n${error.stdout}`));
  }
}

/** For apps whose packages are installed apart, in this folder of the suite. */
export const appAmong = (folder) =>
  class extends App {
    static home = join(SUITE, folder);
  };
