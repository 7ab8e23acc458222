// This process's `remarq` child. It starts when first needed, and ends when its input closes.
/** @import { Socket } from 'node:net' */
import { spawn } from 'node:child_process';
import { binary, root } from './settings.js';

const LINE_END = 10;

class Child {
  #process = spawn(binary, ['--project', root, 'plugin', 'run'], { stdio: ['pipe', 'pipe', 'inherit'] });
  #output = /** @type {Socket} */ (this.#process.stdout);
  /** @type {((answer: any) => void)[]} Answers come in the order of the requests. */
  #waiting = [];
  /** @type {Buffer} */
  #unread = Buffer.alloc(0);
  isOpen = true;

  constructor() {
    this.#output.on('data', (chunk) => this.#read(chunk));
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
   * @param {string} text
   * @returns {Promise<any>}
   */
  ask(request, text) {
    this.#output.ref();
    this.#process.stdin.write(`${JSON.stringify(request)}\n${text}`);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  stop() {
    this.isOpen = false;
    this.#process.stdin.end();
  }

  /** @param {Buffer} chunk An answer is a line of JSON. If that has `bytes`, its `text` follows, with a line end. */
  #read(chunk) {
    this.#unread = this.#unread.length ? Buffer.concat([this.#unread, chunk]) : chunk;
    while (this.#unread.includes(LINE_END)) {
      const start = this.#unread.indexOf(LINE_END) + 1;
      const answer = JSON.parse(this.#unread.toString('utf8', 0, start));
      const end = start + (answer?.bytes ?? 0);
      if (this.#unread.length < end) return;
      if (end > start) answer.text = this.#unread.toString('utf8', start, end - 1);
      this.#unread = this.#unread.subarray(end);
      this.#deliver(answer);
    }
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
 * @param {string} [text] What follows the request, which says how long it is.
 * @returns {Promise<any>} Null when the child has no answer or has died. The next request starts another.
 */
export function ask(request, text = '') {
  if (!child?.isOpen) child = new Child();
  return child.ask(request, text);
}

export const stopChild = () => child?.stop();
