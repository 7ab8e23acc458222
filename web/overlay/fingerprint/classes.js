// Build tools put hashes in class names. Only the part that a developer wrote survives the next build.

/** styled-components, Emotion, styled-jsx, Svelte and Astro. */
const GENERATED = /^(?:sc-[a-zA-Z]{5,}|(?:sc|css|jsx|svelte|astro)-(?=[\w-]*\d)[\w-]{5,})$/;
/** `Card_title__x8Kq2` and `Card-module__title___x8Kq2`. */
const HASH_LAST = /^([A-Za-z][A-Za-z\d]*)(?:[-_]module)?_{1,2}([A-Za-z][\w-]*?)_{2,3}([\w-]{5,8})$/;
/** Turbopack's `card-module__x8Kq2a__title`. */
const HASH_INSIDE = /^([\w-]+?)-module__[\w-]{6}__([\w-]+)$/;
/** Vite's `_title_x8kq2_12`. */
const VITE = /^_([\w-]+?)_[a-z\d]{5}_\d+$/;

/**
 * @param {string} raw
 * @returns {{raw: string, moduleHint: string, localName: string} | null}
 */
export function cssModule(raw) {
  const vite = VITE.exec(raw);
  if (vite) return { raw, moduleHint: '', localName: vite[1] };
  const inside = HASH_INSIDE.exec(raw);
  if (inside) return { raw, moduleHint: inside[1], localName: inside[2] };
  const last = HASH_LAST.exec(raw);
  // A last part in plain lower case is a BEM word, not a hash.
  return last && /[A-Z\d]/.test(last[3]) ? { raw, moduleHint: last[1], localName: last[2] } : null;
}

/**
 * @param {string} raw
 * @returns {string | null} Null when all of it is generated.
 */
export function stableClass(raw) {
  const module = cssModule(raw);
  if (module) return [module.moduleHint, module.localName].filter(Boolean).join('_');
  return GENERATED.test(raw) || isScrambled(raw) ? null : raw;
}

/**
 * Such as `kXfRqT`: its case changes more often than camel case does.
 * @param {string} name
 */
function isScrambled(name) {
  return /^[a-zA-Z]{5,7}$/.test(name) && (name.slice(1).match(/[A-Z]/g) ?? []).length >= 2;
}
