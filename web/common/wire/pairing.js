import { storedPairing } from './connection.js';

/**
 * Trades the single-use code in the address for the project's token, and remembers that as the overlay does.
 * @param {string} base
 * @returns {Promise<boolean>} Whether there was a code. Rejects with a sentence for the person.
 */
export async function redeemCode(base) {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  if (!code) return false;

  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ code }) };
  const response = await fetch(`${base}/pair`, init).catch(() => {
    throw new Error('remarq does not answer. Check that it is still running.');
  });
  history.replaceState(null, '', location.pathname + location.search);
  const { token, projectId, error, code: refusal } = await response.json();
  if (refusal === 'invalid_code') throw new Error('This link was used already, or is more than five minutes old.');
  if (!response.ok) throw new Error(error);
  if (!storedPairing(base).write({ token, projectId })) {
    throw new Error('This browser blocks storage, so it cannot remember the pairing.');
  }
  return true;
}
