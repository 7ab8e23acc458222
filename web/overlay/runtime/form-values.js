// State has no mark that says where it came from, so what a person entered is recognised by its value.

import { queryAll } from '../shell/relatives.js';
import { notedEntries, textIn } from './fields.js';

/** A value shorter than this turns up inside other words by chance, so it counts only as a word of its own. */
const SHORT = 4;
/** Texts that share this many characters in a row are taken to be one, cut or edited. */
const SHARED_RUN = 12;
const SHORTEST_PART = 3;
/** A date moves by up to this much between time zones. */
const DAY_MS = 26 * 3_600_000;

/** What people typed or chose on this page, up to now. */
export class FormValues {
  /** @type {Set<string>} Each value without case, accents, spaces and punctuation. */
  #values = new Set();
  /** @type {Set<string>} */
  #runs = new Set();
  /** @type {Set<number>} */
  #numbers = new Set();
  /** @type {number[]} */
  #dates = [];
  /** @type {string[]} Each value as its words, with a space before each. */
  #phrases = [];
  #checkboxNames;
  #isComplete;
  #code;

  /** @param {string} code That of the components in question. What stands in it is the app's own. */
  constructor(code) {
    const { texts: noted, checkboxNames, isComplete } = notedEntries();
    const texts = [...noted, ...presentTexts()];
    this.#code = code;
    this.#checkboxNames = checkboxNames;
    this.#isComplete = isComplete;
    const lines = texts.flatMap((text) => text.split('\n'));
    for (const value of new Set([...texts, ...lines])) if (value.trim()) this.#add(value.trim());
  }

  /**
   * @param {unknown} value
   * @param {string} [key] The name that it stands under.
   */
  holds(value, key) {
    if (typeof value === 'boolean') return Boolean(key && this.#checkboxNames.has(key));
    if (typeof value === 'number') return this.#holdsNumber(value);
    return typeof value === 'string' && this.#holdsText(value);
  }

  /** @param {string} key Names are short and plain, so one that is only part of a value stays. */
  holdsKey(key) {
    const plain = squashed(key);
    if (this.#values.has(plain)) return true;
    return !this.#code.includes(key) && this.#containsLongValue(plain);
  }

  /** @param {string} value */
  #add(value) {
    const plain = squashed(value);
    this.#values.add(plain);
    this.#phrases.push(` ${wordsOf(value).join(' ')}`);
    for (const run of runsOf(plain)) this.#runs.add(run);
    for (const number of numbersIn(value)) this.#numbers.add(number);
    if (/^\d{4}-\d\d(-\d\d)?(T|$)/.test(value)) this.#dates.push(Date.parse(value));
  }

  /** @param {number} number */
  #holdsNumber(number) {
    if (!this.#isComplete || this.#numbers.has(number) || this.#holdsDate(number)) return true;
    return this.#isPartOfValue(wordsOf(String(number)));
  }

  /** @param {number} time */
  #holdsDate(time) {
    return this.#dates.some((date) => Math.abs(date - time) <= DAY_MS);
  }

  /** @param {string} text */
  #holdsText(text) {
    if (!text.trim()) return false;
    if (this.#values.has(squashed(text))) return true;
    if (['"', "'", '`'].some((quote) => this.#code.includes(quote + text + quote))) return false;
    if (!this.#isComplete || this.#numbers.has(Number(text))) return true;
    if (/^\d{4}-\d\d-\d\dT/.test(text) && this.#holdsDate(Date.parse(text))) return true;
    return [text, decoded(text)].some((reading) => this.#overlaps(reading));
  }

  /** @param {string} text */
  #overlaps(text) {
    const words = wordsOf(text);
    const plain = squashed(text);
    if (this.#containsLongValue(plain) || this.#isPartOfValue(words)) return true;
    // A history of keystrokes holds every beginning of a value.
    if ([...this.#values].some((value) => value.startsWith(plain))) return true;
    // Some scripts put no spaces between words, and say much in few characters.
    const isWordIn = (/** @type {string} */ value) =>
      /^[a-z\d]+$/.test(value) ? hasWord(words, value) : text.includes(value) || plain.includes(value);
    return [...this.#values].some((value) => value.length < SHORT && isWordIn(value));
  }

  /** @param {string} plain */
  #containsLongValue(plain) {
    if (runsOf(plain).some((run) => this.#runs.has(run))) return true;
    return [...this.#values].some((value) => value.length >= SHORT && plain.includes(value));
  }

  /** @param {string[]} words */
  #isPartOfValue(words) {
    const part = words.join(' ');
    if (part.length < SHORTEST_PART) return false;
    // Digits are cut anywhere, as for the last four of a card.
    if (/^\d+$/.test(part)) return [...this.#values].some((value) => value.includes(part));
    return this.#phrases.some((phrase) => phrase.includes(` ${part}`));
  }
}

/** What the page's fields hold now, which may have been restored or filled in without any event. */
function presentTexts() {
  const fields = queryAll('input, textarea, select, [contenteditable]');
  // Fields start at 0 or 1 as often as counts do, so those count only when someone entered them.
  return fields.map(textIn).filter((text) => !/^[01](\n[01])?$/.test(text));
}

/** @param {string} text */
function wordsOf(text) {
  // Upper case first, since some letters, such as ß, do not come back from it.
  const folded = text.normalize('NFKD').toUpperCase().toLowerCase();
  return folded.replace(/\p{M}/gu, '').match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {string} text One without letters or digits stays as it is. */
const squashed = (text) => wordsOf(text).join('') || text.trim();

/**
 * A short value may have been written in pieces, as `3.5` is, or stand before a unit, as in `42kg`.
 * @param {string[]} words
 * @param {string} value
 */
function hasWord(words, value) {
  const pieces = words.flatMap((word) => word.match(/\d+|\D+/g) ?? []);
  const startsAt = (/** @type {number} */ index) =>
    [1, 2, 3].some((length) => pieces.slice(index, index + length).join('') === value);
  return pieces.some((_, index) => startsAt(index));
}

/** @param {string} plain */
function runsOf(plain) {
  const length = Math.max(0, plain.length - SHARED_RUN + 1);
  return Array.from({ length }, (_, start) => plain.slice(start, start + SHARED_RUN));
}

/** @param {string} value The result is what apps commonly parse it to. */
function numbersIn(value) {
  const amount = value.replace(/^\p{Sc}\s*/u, '');
  const ungrouped = amount.replace(/[,.\s](?=\d{3}(?!\d))/g, '');
  const decimal = Number.parseFloat(ungrouped.replace(',', '.'));
  const parsed = [Number(amount), decimal, Math.trunc(decimal), Math.round(decimal)];
  const dateParts = /^(\d+)[-/.](\d+)[-/.](\d+)/.exec(value)?.slice(1) ?? [];
  return [...parsed, ...dateParts.map(Number)].filter(Number.isFinite);
}

/** @param {string} text It may be an address, JSON or HTML. */
function decoded(text) {
  const bare = text.replace(/<[^<>]*>|&#?\w+;|\\[nrt]/g, ' ');
  return new URLSearchParams(`text=${bare.replaceAll('&', ' ')}`).get('text') ?? bare;
}
