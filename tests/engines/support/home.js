import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary home for a browser, and the processes that run in it. */
export class Home {
  folder = mkdtempSync(join(tmpdir(), 'remarq-browser-'));
  /** What the processes have complained of. */
  log = '';
  #endings = [];

  start(program, args, env = {}) {
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: this.folder, TMPDIR: this.folder, LANG: 'C.UTF-8', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    child.stdout.resume();
    child.stderr.on('data', (chunk) => {
      this.log += chunk;
    });
    const exited = once(child, 'exit');
    this.#endings.unshift(() => {
      child.kill();
      // A browser's helpers hold its pipes for a while longer.
      return exited.then(() => [child.stdout.destroy(), child.stderr.destroy()]);
    });
    return child;
  }

  assertRunning(child) {
    assert.equal(child.exitCode ?? child.signalCode, null, `${child.spawnfile} has ended: ${this.log}`);
  }

  async remove() {
    for (const end of this.#endings) await end();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
