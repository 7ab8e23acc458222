// Captured page data ends up in tickets and in an agent's context, so what looks private never leaves the page.
// Each pattern finds suspects, and a test beside it lets ordinary text go.

const PARAMETER = /\b([\w-]*(?:token|secret|password|passwd|key|auth|session|signature|code))=([^&\s]+)/gi;
const WEB_TOKEN = /\beyJ[\w-]+\.[\w-]+\.[\w-]*/g;
const EMAIL = /[\p{L}\d._%+-]{1,64}(?:@|%40)[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/gu;
const DIGITS = /\b\d(?:[ -]?\d){12,18}\b/g;
const LONG_WORD = /[\w+-]{20,}={0,2}/g;

/** What makes a `key` or a `code` a credential, unlike `sort_key` and `country_code`. */
const GUARDED =
  /api|app|access|auth|secret|private|client|consumer|master|admin|service|anon|sign|crypt|licen[cs]e|subscription|session|token|pass|pin|otp|oob|mfa|2fa|sms|security|verif|confirm|activat|reset|recover|backup|invit|login|magic|device|user|gift/i;
/** Some scripts put no space between an address and the sentence around it. */
const LATIN_EMAIL = /[\p{sc=Latin}\d._%+-]{1,64}(?:@|%40)[\p{sc=Latin}\d-]+(?:\.[\p{sc=Latin}\d-]+)+/gu;
const ASSET = /\.(?:png|jpe?g|gif|webp|avif|svg|ico|mp4|webm|woff2?|css|m?js|json)\b/;
const NO_MAILBOX = new RegExp(`^git@|(?:@|%40)v?\\d+\\.\\d|${ASSET.source}$`, 'i');
const CARD = /\b(?=[3-6]|2[2-7])(?:\d{13,19}|\d{4}(?:[ -]\d{4}){2}[ -]\d{1,4}|\d{4}[ -]\d{6}[ -]\d{4,5})\b/g;
const LONG_CARD = /\b[3-6]\d{3}(?:[ -]\d{4}){3}[ -]\d{3}\b/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const NAMED_UUID = new RegExp(`((?:key|token|secret|password|session|reset|invite)\\W{1,4})${UUID.source}`, 'gi');

/** @param {string} text */
export function mask(text) {
  const maskEmail = (/** @type {string} */ address) => (NO_MAILBOX.test(address) ? address : '[email]');
  return text
    .replace(PARAMETER, (pair, name, value) => (isCredential(name, value) ? `${name}=[secret]` : pair))
    .replace(WEB_TOKEN, '[secret]')
    .replace(NAMED_UUID, '$1[secret]')
    .replace(LATIN_EMAIL, maskEmail)
    .replace(EMAIL, maskEmail)
    .replace(LONG_CARD, maskCard)
    .replace(CARD, maskCard)
    .replace(LONG_WORD, (word, at, whole) => (isToken(word, whole.slice(at + word.length)) ? '[secret]' : word));
}

/**
 * Masks every suspect, as fingerprints of the first edition did. They match only text that is read the same way.
 * @param {string} text
 */
export function maskBroadly(text) {
  return text
    .replace(PARAMETER, '$1=[secret]')
    .replace(WEB_TOKEN, '[secret]')
    .replace(EMAIL, '[email]')
    .replace(DIGITS, maskCard)
    .replace(LONG_WORD, (word) => (word.split(/[-_]/).some(isMixed) ? '[secret]' : word));
}

/**
 * @param {string} name
 * @param {string} value
 */
function isCredential(name, value) {
  const qualifier = /^(.*)(?:key|code)$/i.exec(name)?.[1];
  if (qualifier === undefined) return true;
  if (qualifier === '') return !/^[a-z]{2,3}$/i.test(value);
  // The value may itself be an address with parameters.
  return GUARDED.test(qualifier) || isMixed(value) || value.includes('=');
}

/** @param {string} number */
function maskCard(number) {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const weighted = digits.map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  const passesLuhn = weighted.reduce((sum, value) => sum + value) % 10 === 0;
  return passesLuhn ? '[card]' : number;
}

/**
 * Record ids, hashed file names and slugs such as `spring-sale-2026-banner` are long too.
 * @param {string} word
 * @param {string} following
 */
function isToken(word, following) {
  if (following.slice(0, 7).search(ASSET) === 0) return false;
  const runs = word.replace(UUID, '-').split(/[-_]/);
  return runs.some((run) => isMixed(run) && !isSpeakable(run));
}

/** @param {string} run */
const isMixed = (run) => run.length >= 12 && /\d/.test(run) && /[a-z]/i.test(run);

/** @param {string} run Such as `MacBookPro16Silver` or `summer+sale+2026`. */
function isSpeakable(run) {
  const words = run.match(/[A-Z]?[a-z]+|[A-Z]/g) ?? [];
  const letters = words.join('');
  const vowels = letters.replace(/[^aeiouy]/gi, '');
  const isWord = (/** @type {string} */ word) => word.length <= 13 && !/[^aeiouy]{5}|q(?!u)/i.test(word);
  const numbers = run.match(/\d+/g) ?? [];
  const hasWords =
    letters.length >= words.length * 3.5 && vowels.length >= letters.length * 0.28 && words.every(isWord);
  return hasWords && numbers.length <= 2 && /[g-z]/i.test(letters) && /[A-Z+]/.test(run);
}
