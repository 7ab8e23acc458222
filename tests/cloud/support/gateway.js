import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';

/** The address that remarq is given. It passes requests on to `api`, counts them, and makes trouble when asked. */
export class Gateway {
  /** `{method, path, at}` of each request so far. */
  requests = [];
  /**
   * Gets a request and a function that runs it. Gives the answer, `{status, headers, body}`, or nothing to cut the
   * connection. The body is text, or an iterator of text.
   */
  meddle = null;
  #api;
  #server = createServer((request, response) => this.#serve(request, response));

  constructor(api) {
    this.#api = api;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** The requests that arrive while `work` runs. */
  async during(work) {
    const before = this.requests.length;
    await work();
    return this.requests.slice(before);
  }

  async #serve(incoming, response) {
    const { method, headers } = incoming;
    response.setHeader('access-control-allow-origin', '*');
    if (method === 'OPTIONS') {
      return response
        .writeHead(200, { 'access-control-allow-headers': headers['access-control-request-headers'] })
        .end();
    }
    const { pathname: path, searchParams: query } = new URL(incoming.url, this.url);
    const request = { method, path, query, headers, body: await readText(incoming).catch(() => '') };
    this.requests.push({ method, path, at: performance.now() });
    const run = () => this.#api.answer(request);
    const answer = await (this.meddle ? this.meddle(request, run) : run());
    if (!answer) return response.destroy();
    response.writeHead(answer.status, { 'content-type': 'application/json', ...answer.headers });
    Readable.from(answer.body ?? '').pipe(response);
  }
}
