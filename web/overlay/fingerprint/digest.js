/**
 * A short name for some content (FNV-1a). `crypto.subtle` is missing on plain HTTP, where phones are.
 * @param {string | Uint8Array} content
 */
export function digestOf(content) {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return (hash >>> 0).toString(36);
}
