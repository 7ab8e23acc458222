// A Windows of its own for one run of the tests, with remarq where `cargo install` puts it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Project } from '../browser/support/project.js';

const TARGET = resolve(fileURLToPath(new URL('../..', import.meta.url)), process.env.CARGO_TARGET_DIR ?? 'target');
export const NODE = process.env.WINDOWS_NODE ?? join(TARGET, 'node-for-windows/node.exe');

const prefix = realpathSync(mkdtempSync(join(tmpdir(), 'remarq-wine-')));
const drive = join(prefix, 'drive_c');
const home = join(drive, 'users', userInfo().username);
const projects = join(home, 'My Projects (größer)');
export const EXE = join(home, '.cargo/bin/remarq.exe');
// Without the overrides, Wine would offer to download Mono and Gecko.
const WINE = { WINEPREFIX: prefix, WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=', LANG: 'C.UTF-8' };
const tool = (name, ...args) => execFileSync(name, args, { env: { ...process.env, ...WINE }, stdio: 'ignore' });

before(() => {
  // Started by a test, Wine's own processes would keep that test's pipes open.
  tool('wineserver', '--persistent');
  tool('wine', 'wineboot', '--init');
  tool('wine', 'winecfg', '-v', 'win10');
  const random = fileURLToPath(new URL('random.c', import.meta.url));
  tool('x86_64-w64-mingw32-gcc', '-shared', '-o', join(drive, 'windows/system32/bcryptprimitives.dll'), random);
  mkdirSync(projects);
  cpSync(join(TARGET, 'x86_64-pc-windows-gnu/debug/remarq.exe'), EXE);
});

after(() => {
  tool('wineserver', '--kill');
  tool('wineserver', '--wait');
  rmSync(prefix, { recursive: true });
});

export const windowsPath = (path) => `C:\\${relative(drive, path).replaceAll('/', '\\')}`;

export class WindowsProject extends Project {
  /** Its files get Windows' line ends. */
  constructor(test, files) {
    const withCrlf = Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')]);
    super(test, Object.fromEntries(withCrlf), projects);
    Object.assign(this.env, WINE, { REMARQ_EXE: EXE, WINEPATH: windowsPath(join(EXE, '..')) });
  }

  /** Starts a Windows program in the project. */
  start(program, ...args) {
    const child = spawn('wine', [program, ...args], {
      cwd: this.folder,
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const said = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        said[stream] += text;
      });
    }
    const ended = once(child, 'close').then(([status]) => ({ status, ...said }));
    const exited = once(child, 'exit');
    const kill = (signal = 'SIGKILL') => {
      child.kill(signal);
      return exited;
    };
    this.defer(kill);
    return { exited, ended, kill };
  }

  /** What a command of remarq prints, which must succeed. */
  async run(...args) {
    const { status, stdout, stderr } = await this.start(EXE, ...args).ended;
    assert.equal(status, 0, `remarq ${args.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.run(...args, '--json'));
  }
}
