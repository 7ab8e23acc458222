// Captured page data ends up in tickets and in an agent's context, so what looks private never leaves the page.

const EMAIL = /[\p{L}\d._%+-]{1,64}(?:@|%40)[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/gu;
const CARD = /\b\d(?:[ -]?\d){12,18}\b/g;
const NAMED_SECRET = /\b([\w-]*(?:token|secret|password|passwd|key|auth|session|signature|code)=)[^&\s]+/gi;
const WEB_TOKEN = /\beyJ[\w-]+\.[\w-]+\.[\w-]*/g;
const LONG_WORD = /[\w+-]{20,}={0,2}/g;

/** @param {string} text */
export function mask(text) {
  return text
    .replace(NAMED_SECRET, '$1[secret]')
    .replace(WEB_TOKEN, '[secret]')
    .replace(EMAIL, '[email]')
    .replace(CARD, (digits) => (passesLuhn(digits) ? '[card]' : digits))
    .replace(LONG_WORD, (word) => (looksRandom(word) ? '[secret]' : word));
}

/** @param {string} number */
function passesLuhn(number) {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const weighted = digits.map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  return weighted.reduce((sum, value) => sum + value) % 10 === 0;
}

/**
 * A slug such as `spring-sale-2026-banner` is long too, but has no long run that mixes letters and digits.
 * @param {string} word
 */
function looksRandom(word) {
  return word.split(/[-_]/).some((run) => run.length >= 12 && /\d/.test(run) && /[a-z]/i.test(run));
}
