/**
 * `crypto.randomUUID` is missing on plain-http pages; `getRandomValues` is not.
 * @param {number} length
 */
function randomText(length) {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join('');
}

export const newAnnotationId = () => `ann-${Date.now()}-${randomText(6)}`;
export const newOperationId = () => `op-${randomText(20)}`;
/** @param {'img' | 'deck' | 'column'} kind */
export const newId = (kind) => `${kind}-${randomText(12)}`;
