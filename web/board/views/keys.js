/** @import { ActionName } from '../../common/wire/types.js' */
/** @import { Columns } from './columns.js' */
import { isComposing } from '../../common/ui/controls.js';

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

export const KEY_HELP = [
  ['J K', 'Next, previous annotation'],
  ['H L', 'Column to the left, right'],
  ['Enter', 'Open the annotation'],
  ['V', 'Verify'],
  ['X', 'Reject'],
  ['R', 'Reply'],
  ['D', 'Dismiss'],
  ['O', 'Reopen'],
  ['P', 'Open its page'],
  ['E', 'Open its line in the editor'],
  ['Esc', 'Close'],
];

/**
 * An action's key works only inside the open annotation, so nothing is judged unseen.
 * @param {Columns} columns
 */
export function listenForKeys(columns) {
  addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || isComposing(event)) return;
    if (document.querySelector('dialog[open], :popover-open')) return;
    if (event.key === 'Escape') return columns.detail?.review.escape();
    if (target.matches('input, textarea, select')) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isUsed = columns.detail?.element.contains(target)
      ? inPost(columns, key, event.repeat)
      : inColumns(columns, key, target);
    if (isUsed) event.preventDefault();
  });
}

/**
 * The arrow keys are left to scroll it.
 * @param {Columns} columns
 * @param {string} key
 * @param {boolean} isHeld
 */
function inPost(columns, key, isHeld) {
  if (key === 'j' || key === 'k') columns.openNeighbour(key === 'j' ? 1 : -1);
  else if (isHeld) return false;
  else if (key === 'p' || key === 'e') columns.detail?.follow(key === 'p' ? 'page' : 'editor');
  else if (key in ACTIONS) columns.detail?.review.begin(ACTIONS[key]);
  else return false;
  return true;
}

/**
 * @param {Columns} columns
 * @param {string} key
 * @param {HTMLElement} target
 */
function inColumns({ views }, key, target) {
  if (!(key in MOVES)) return false;
  const [across, down] = MOVES[key];
  const filled = views.filter(({ cards, element }) => cards.length || element.contains(target));
  const column = filled.findIndex(({ element }) => element.contains(target));
  const row = filled[column]?.cards.findIndex(({ element }) => element.contains(target));
  if (column < 0) filled[0]?.focus(0);
  else filled[column + across]?.focus(row + down);
  return true;
}
