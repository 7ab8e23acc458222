const OTHER_SCRIPT = /^(?!\p{sc=Latin})[\p{L}\p{M}]+$/u;

/**
 * The letter, in lower case, that a key stands for in a shortcut, or else the key's name. It is the letter that the key
 * types, wherever the layout has it. In a script without Latin letters, and where a Mac's Option has changed what the
 * key types, it is the Latin letter on the same key.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key = '', code, keyCode, altKey }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (!OTHER_SCRIPT.test(key) && !(altKey && /^(?:[^ -~]|Dead)$/.test(key))) return key;
  // Unlike `code`, the old `keyCode` follows the layout.
  const letter = keyCode ? /^[A-Z]$/.exec(String.fromCharCode(keyCode)) : /(?<=^Key).$/.exec(code);
  return letter?.[0].toLowerCase() ?? key;
}

/** @param {KeyboardEvent} event Whether Option made it another character, which a field would take as text. */
export const isOptionText = (event) =>
  event.altKey && event.key.toLowerCase() !== letterOf(event) && !OTHER_SCRIPT.test(event.key);
