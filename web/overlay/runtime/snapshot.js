// An app's values as small, plain JSON. They end up in an agent's context, so secrets and form values are left out.
/** @import { FormValues } from './form-values.js' */
import { mask } from '../fingerprint/mask.js';

const MAX_DEPTH = 4;
const MAX_ITEMS = 20;
const MAX_TEXT = 200;
/** Texts are examined with room to spare: half a secret would not be recognised. */
const MAX_EXAMINED = MAX_TEXT * 3;
const REDACTED = '[secret]';
export const ENTERED = '[form value]';
const SECRET_KEY =
  /passw|passphrase|secret|token|credential|authoriz|cookie|session|signature|(api|access|private)_?key|card_?num/i;
const SECRET_WORD = /(^|_)(pass|pwd|pin|otp|jwt|auth|ssn|cvv|cvc|iban|csrf)($|_)/i;

/** @param {string} key */
export function isSecret(key) {
  const words = key.replace(/(?<=[a-z])(?=[A-Z])|[- .]/g, '_');
  return SECRET_KEY.test(words) || SECRET_WORD.test(words);
}

/**
 * @param {unknown} value
 * @param {number} budget Roughly how many characters the result may take.
 * @param {FormValues} formValues
 * @returns {unknown}
 */
export function snapshot(value, budget, formValues) {
  /** @type {unknown[]} */
  const path = [];

  /**
   * @param {unknown} leaf
   * @param {string} [key]
   */
  const show = (leaf, key) => {
    const examined = typeof leaf === 'string' ? leaf.slice(0, MAX_EXAMINED) : leaf;
    if (formValues.holds(examined, key)) return ENTERED;
    return typeof examined === 'string' ? clean(examined) : examined;
  };

  /** @param {string} key */
  const showKey = (key) => {
    const examined = key.slice(0, MAX_EXAMINED);
    return formValues.holdsKey(examined) ? ENTERED : clean(examined);
  };

  /**
   * @param {() => any} get It may throw, as may any use of a proxy.
   * @param {string} [key]
   * @returns {unknown}
   */
  const copy = (get, key) => {
    const depth = path.length;
    try {
      const got = get();
      const inner = got?.__v_isRef ? got.value : got;
      const label = path.includes(inner) ? '[Circular]' : labelOf(inner);
      const leaf = label ? undefined : leafOf(inner);
      if (!label && leaf === undefined && depth < MAX_DEPTH) return copyMembers(inner);
      const shown = leaf === undefined ? (label ?? '[…]') : show(leaf, key);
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
      members.push([showKey(name), isSecret(name) ? REDACTED : copy(get, name)]);
    }
    return isList ? members.map(([, member]) => member) : Object.fromEntries(members);
  };

  return copy(() => value);
}

/** @param {string} text */
function clean(text) {
  const masked = mask(text);
  return masked.length > MAX_TEXT ? `${masked.slice(0, MAX_TEXT).replace(/[\ud800-\udbff]$/, '')}…` : masked;
}

/**
 * The data of a value that has no members to show; undefined for any other.
 * @param {any} value
 */
function leafOf(value) {
  if (value === undefined || value === null) return null;
  if (typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Error || value instanceof RegExp || value instanceof URL) return String(value);
  return undefined;
}

/**
 * What stands for a value that is no data; undefined for any other.
 * @param {any} value
 */
function labelOf(value) {
  if (typeof value === 'function') return '[Function]';
  if (!value || typeof value !== 'object') return undefined;
  // Vue warns when the keys of a component are listed.
  if ('$el' in value) return '[Component]';
  if (value.nodeType && value.nodeName) return `[Node ${value.nodeName.toLowerCase()}]`;
  if (value.$$typeof || value.__v_isVNode) return '[Element]';
  if (value.window === value || value instanceof Promise || ArrayBuffer.isView(value)) {
    return `[${value.constructor.name}]`;
  }
  return undefined;
}
