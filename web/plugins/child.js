// This process's `remarq` child. It starts when first needed, and ends when its input closes.
/** @import { Socket } from 'node:net' */
import { spawn } from 'node:child_process';
import { binary, root } from './settings.js';

class Child {
  #process = spawn(binary, ['--project', root, 'plugin', 'run'], { stdio: ['pipe', 'pipe', 'inherit'] });
  #output = /** @type {Socket} */ (this.#process.stdout);
  /** @type {((answer: any) => void)[]} Answers come in the order of the requests. */
  #waiting = [];
  #partialLine = '';
  isOpen = true;

  constructor() {
    this.#output.setEncoding('utf8').on('data', (text) => this.#read(String(text)));
    this.#process.on('error', (error) => console.warn(`remarq did not start: ${error.message}`));
    // A write to a child that has died fails, and `close` follows.
    this.#process.stdin.on('error', () => {});
    this.#output.on('close', () => {
      this.isOpen = false;
      while (this.#waiting.length) this.#deliver(null);
    });
    this.#process.unref();
    /** @type {Socket} */ (this.#process.stdin).unref();
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  ask(request) {
    this.#output.ref();
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  stop() {
    this.isOpen = false;
    this.#process.stdin.end();
  }

  /** @param {string} text Not `readline`, which takes as long to find a line's end as it takes to parse the line. */
  #read(text) {
    const lines = text.split('\n');
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? '';
    for (const line of lines) this.#deliver(JSON.parse(line));
  }

  /** @param {unknown} answer */
  #deliver(answer) {
    this.#waiting.shift()?.(answer);
    // An idle child must not keep a finished build from exiting.
    if (!this.#waiting.length) this.#output.unref();
  }
}

/** @type {Child | undefined} */
let child;

/**
 * @param {object} request
 * @returns {Promise<any>} Null when the child has no answer or has died. The next request starts another.
 */
export function ask(request) {
  if (!child?.isOpen) child = new Child();
  return child.ask(request);
}

export const stopChild = () => child?.stop();
