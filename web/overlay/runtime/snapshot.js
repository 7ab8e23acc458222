// An app's values as small, plain JSON. They end up in an agent's context, so secrets never leave the page.
import { mask } from '../fingerprint/mask.js';

const MAX_DEPTH = 4;
const MAX_ITEMS = 20;
const MAX_TEXT = 200;
const REDACTED = '[secret]';
const SECRET_KEY =
  /passw|passphrase|secret|token|credential|authoriz|cookie|session|signature|(api|access|private)_?key|card_?num/i;
const SECRET_WORD = /(^|_)(pass|pwd|pin|otp|jwt|auth|ssn|cvv|cvc|iban|csrf)($|_)/i;
const SECRET_FIELDS =
  'input:is([type=password], [autocomplete*=password], [autocomplete^=cc-], [autocomplete*=one-time])';

/** @param {string} key */
function isSecret(key) {
  const words = key.replace(/(?<=[a-z])(?=[A-Z])|[- .]/g, '_');
  return SECRET_KEY.test(words) || SECRET_WORD.test(words);
}

/**
 * @param {unknown} value
 * @param {number} budget Roughly how many characters the result may take.
 * @returns {unknown}
 */
export function snapshot(value, budget) {
  // Hook state has no key to give it away, so what is typed into a secret field is recognised by its value.
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(SECRET_FIELDS));
  const typed = [...fields].map((field) => field.value).filter(Boolean);
  /** @type {unknown[]} */
  const path = [];

  /** @param {string} text */
  const clean = (text) => {
    if (typed.some((secret) => (secret.length < 4 ? text === secret : text.includes(secret)))) return REDACTED;
    const masked = mask(text.slice(0, MAX_TEXT * 3));
    return masked.length > MAX_TEXT ? `${masked.slice(0, MAX_TEXT).replace(/[\ud800-\udbff]$/, '')}…` : masked;
  };

  /**
   * @param {() => any} get It may throw, as may any use of a proxy.
   * @returns {unknown}
   */
  const copy = (get) => {
    const depth = path.length;
    try {
      const got = get();
      const inner = got?.__v_isRef ? got.value : got;
      const leaf = path.includes(inner) ? '[Circular]' : describe(inner);
      if (leaf === undefined && depth < MAX_DEPTH) return copyMembers(inner);
      const shown = typeof leaf === 'string' ? clean(leaf) : leaf === undefined ? '[…]' : leaf;
      budget -= String(shown).length + 2;
      return shown;
    } catch {
      return '[Unreadable]';
    } finally {
      path.length = depth;
    }
  };

  /** @param {any} container */
  const copyMembers = (container) => {
    path.push(container);
    const isList = Array.isArray(container) || container instanceof Set;
    const isKeyed = isList || container instanceof Map;
    /** @type {[string, unknown][]} */
    const members = [];
    for (const key of isKeyed ? container.keys() : Object.keys(container)) {
      if (members.length >= MAX_ITEMS || budget <= 0) {
        members.push(['…', '[more]']);
        break;
      }
      const name = isList ? '' : String(key);
      budget -= Math.min(name.length, MAX_TEXT) + 4;
      const get = () =>
        container instanceof Map ? container.get(key) : container instanceof Set ? key : container[key];
      members.push([clean(name), isSecret(name) ? REDACTED : copy(get)]);
    }
    return isList ? members.map(([, member]) => member) : Object.fromEntries(members);
  };

  return copy(() => value);
}

/**
 * What stands for a value whose members are not shown; undefined for any other.
 * @param {any} value
 */
function describe(value) {
  if (value === undefined || value === null) return null;
  if (typeof value === 'function') return '[Function]';
  if (typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Error || value instanceof RegExp || value instanceof URL) return String(value);
  if (value.nodeType && value.nodeName) return `[Node ${value.nodeName.toLowerCase()}]`;
  if (value.$$typeof || value.__v_isVNode) return '[Element]';
  if (value.window === value || value instanceof Promise || ArrayBuffer.isView(value)) {
    return `[${value.constructor.name}]`;
  }
  return undefined;
}
