/** @import { Review } from '../../common/review/review.js' */
/** @import { Verdicts } from '../../common/review/verdicts.js' */
/** @import { ActionName } from '../../common/wire/types.js' */
/** @import { Columns } from './columns.js' */
import { isComposing } from '../../common/ui/controls.js';
import { letterOf } from '../../common/ui/letter.js';
import { SLIP_MS } from '../../common/ui/slips.js';

/** @type {Record<string, ActionName>} */
const ACTIONS = { v: 'verify', x: 'reject', r: 'reply', d: 'dismiss', o: 'reopen' };
/** @type {Record<string, [across: number, down: number]>} */
const MOVES = {
  j: [0, 1],
  k: [0, -1],
  h: [-1, 0],
  l: [1, 0],
  ArrowDown: [0, 1],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const POST_KEYS = 'jkpevxrdo';
/** While a field waits for words, as under a question, any other letter begins them. */
const FORM_KEYS = 'jkr';
/** What a person in a hurry presses straight after a verdict. Any other letter continues a word. */
const AFTER_VERDICT = 'jkvxrdz';
/** A sentence typed with no field to take it is over after this long a pause. */
const TYPING_PAUSE_MS = 1500;

export const KEY_HELP = [
  ['J K', 'Next, previous annotation'],
  ['H L', 'Column to the left, right'],
  ['Enter', 'Open the annotation'],
  ['V', 'Verify'],
  ['X', 'Reject'],
  ['Z', 'Undo the verdict'],
  ['R', 'Reply'],
  ['D', 'Dismiss'],
  ['O', 'Reopen'],
  ['P', 'Open its page'],
  ['E', 'Open its line in the editor'],
  ['Esc', 'Close'],
];

/** The board's keys. An action's key needs its annotation open, and letters that spell words are no commands. */
export class Keys {
  #typedAt = -Infinity;
  #judgedAt = -Infinity;
  #columns;
  #verdicts;

  /**
   * @param {Columns} columns
   * @param {Verdicts} verdicts
   */
  constructor(columns, verdicts) {
    this.#columns = columns;
    this.#verdicts = verdicts;
    addEventListener('keydown', (event) => this.#take(event) && event.preventDefault());
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was used up.
   */
  #take(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const review = this.#columns.detail?.review;
    if (event.altKey || event.ctrlKey || event.metaKey || isComposing(event)) return false;
    if (document.querySelector('dialog[open], :popover-open')) return false;
    if (event.key === 'Escape') {
      this.#typedAt = -Infinity;
      review?.actions.escape();
      return false;
    }
    if (target.matches('input, textarea, select')) return false;

    const isLetter = event.key.length === 1 && event.key !== ' ';
    const key = letterOf(event);
    if (event.key.length === 1 && this.#isTyping(key, event.timeStamp)) return true;
    if (key === 'z' && this.#verdicts.latest) {
      if (!event.repeat) this.#verdicts.undo();
      return true;
    }
    // The focus is often nowhere, or on the masthead, after a dialog or a notice has closed.
    if (!review || target.closest('.columns')) return this.#inColumns(key, target);
    if (isLetter) return this.#inPost(review, key, event);
    review.scrollWith(event);
    return false;
  }

  /**
   * @param {string} key
   * @param {number} time
   */
  #isTyping(key, time) {
    const continuesWord = time - this.#judgedAt < SLIP_MS && !AFTER_VERDICT.includes(key);
    this.#judgedAt = -Infinity;
    if (continuesWord) this.#verdicts.undo();
    if (!continuesWord && time - this.#typedAt >= TYPING_PAUSE_MS) return false;
    this.#typedAt = time;
    return true;
  }

  /**
   * @param {Review} review
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #inPost(review, key, event) {
    const { repeat, timeStamp } = event;
    const isWord = review.actions.holdsText || event.key !== event.key.toLowerCase() || !FORM_KEYS.includes(key);
    if (review.actions.form && isWord) {
      // The letter goes on into the field.
      review.actions.focusField();
      return false;
    }
    if (key === 'j' || key === 'k') this.#columns.openNeighbour(key === 'j' ? 1 : -1);
    else if (repeat) return true;
    else if (key === 'p' || key === 'e') this.#columns.detail?.follow(key === 'p' ? 'page' : 'editor');
    else if (POST_KEYS.includes(key)) this.#act(review, ACTIONS[key], timeStamp);
    else this.#typedAt = timeStamp;
    return true;
  }

  /**
   * @param {Review} review
   * @param {ActionName} action
   * @param {number} time
   */
  #act(review, action, time) {
    const earlier = this.#verdicts.latest;
    if (!review.actions.beginByKey(action)) this.#typedAt = time;
    else if (this.#verdicts.latest !== earlier) this.#judgedAt = time;
  }

  /**
   * @param {string} key
   * @param {HTMLElement} target
   */
  #inColumns(key, target) {
    if (!Object.hasOwn(MOVES, key)) return false;
    const [across, down] = MOVES[key];
    const filled = this.#columns.views.filter(({ cards, element }) => cards.length || element.contains(target));
    const column = filled.findIndex(({ element }) => element.contains(target));
    const row = filled[column]?.cards.findIndex(({ element }) => element.contains(target));
    if (column < 0) filled[0]?.focus(0);
    else filled[column + across]?.focus(row + down);
    return true;
  }
}
