// Calls the functions that `remarq cloud sql` puts into a team's database.

/** @typedef {{api: string, headers: Record<string, string>}} Service PostgREST's address, and the anon key. */

const REQUEST_TIMEOUT_MS = 30_000;
const NO_SUCH_FUNCTION = 'PGRST202';

export class TeamError extends Error {
  /**
   * @param {number} status
   * @param {{message?: string, code?: string, hint?: string}} answer remarq's own refusals have their code in `hint`.
   */
  constructor(status, { message, code, hint }) {
    super(code === NO_SUCH_FUNCTION ? 'the script from `remarq cloud sql` has not run' : (message ?? `HTTP ${status}`));
    this.code = hint ?? code ?? '';
    /** Whether it may pass by itself. */
    this.mayPass = status >= 500 || status === 408 || status === 429;
    /** Whether it is about the action itself, so that sending that again is pointless. */
    this.isFinal = hint === 'annotation_not_found' || ([400, 409, 413].includes(status) && hint !== 'wrong_project');
  }
}

/**
 * @param {Service} service
 * @param {{name: string, input: object, projectKey: string, signal?: AbortSignal, keepalive?: boolean}} request
 * @returns {Promise<any>}
 */
export async function call({ api, headers }, { name, input, projectKey, signal, keepalive }) {
  const response = await fetch(`${api}rpc/${name}`, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', 'x-remarq-project-key': projectKey },
    body: JSON.stringify(input, storable),
    keepalive,
    // A redirect would carry the key to another host.
    redirect: 'error',
    signal: AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]),
  });
  if (!response.ok) throw new TeamError(response.status, await response.json().catch(() => ({})));
  return response.json();
}

/**
 * PostgreSQL refuses U+0000 and half a surrogate pair.
 * @param {string} _key
 * @param {unknown} value
 */
function storable(_key, value) {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}|\0/gu, '\ufffd') : value;
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} text */
export function fromBase64(text) {
  return new Blob([Uint8Array.from(atob(text), (character) => character.charCodeAt(0))]);
}
