// What a fix changed in the code. Only a page on the project's own machine is given the diff.

/** @import { CodeDiff, FileDiff, Link, View } from '../wire/types.js' */

import { note, once } from '../ui/controls.js';
import { fill, h, stylesheet } from '../ui/dom.js';
import { toolIcon } from '../ui/tool-icons.js';
import { diffLines, diffStyles } from './diff-lines.js';
import { editorLink } from './editor.js';
import { lastFix } from './timeline.js';

const KINDS = { added: 'new', deleted: 'deleted', renamed: 'renamed', mode: 'permissions', edited: '' };
/** Further files start closed. */
const OPEN_FILES = 3;

export const codeStyles = [
  diffStyles,
  stylesheet(`
.code { gap: 6px; min-width: 0; }
.code-file { overflow: hidden; border-radius: 8px; background: var(--surface); border: 1px solid var(--line); }
.code-head { display: flex; align-items: center; gap: 6px; min-height: 28px; padding: 0 8px; background: var(--sunken);
  color: var(--muted); font: var(--mono); white-space: nowrap; }
.code-head a, .code-name { min-width: 0; overflow: hidden; color: var(--text); text-overflow: ellipsis; direction: rtl;
  outline-offset: -2px; }
.code-head a { color: var(--accent-text); line-height: 26px; text-decoration: none; }
.code-head a:hover { text-decoration: underline; }
.code-head button { gap: 5px; min-height: 26px; margin-left: auto; font-weight: 400; outline-offset: -2px; }
.code-head button svg { width: 12px; height: 12px; }
.code-head [aria-expanded=true] svg { rotate: 90deg; }
.code-file .note { padding: 4px 8px; }
.undo-files { max-height: 68px; margin-top: 4px; padding: 0; overflow-y: auto; color: var(--text); font: var(--mono);
  list-style: none; }
.code-totals { justify-content: space-between; margin: -4px -8px -4px 0; }
.code samp { font: var(--mono); overflow-wrap: anywhere; -webkit-user-select: all; user-select: all; }
`),
];

export class CodeChange {
  element = h('div', { class: 'code stack', role: 'group', 'aria-label': 'The code', hidden: true });
  /** @type {CodeDiff | null} */
  #diff = null;
  #asked = '';
  #link;
  #onChange;

  /**
   * @param {Link} link
   * @param {() => void} onChange
   */
  constructor(link, onChange) {
    this.#link = link;
    this.#onChange = onChange;
  }

  /** The files that an undo would touch. None when it cannot be done. */
  get undoable() {
    const diff = this.#diff;
    return diff && !diff.shared && !diff.undone ? diff.files.filter((file) => !file.tooLarge) : [];
  }

  /** For beside the verdict, where it stays in sight when the diff is longer than the panel. */
  get totals() {
    const files = this.#diff?.files ?? [];
    const sum = (/** @type {'added' | 'removed'} */ key) => files.reduce((total, file) => total + file[key], 0);
    return files.length ? countsInWords({ files: files.length, added: sum('added'), removed: sum('removed') }) : '';
  }

  /** A person's own edits during the claim cannot be told from the agent's, so they see the files first. */
  undoNote() {
    const files = this.undoable.map(({ file }) => h('li', {}, h('bdi', {}, file)));
    const warning =
      'This takes the change out of these files, with any edit that you made there while the agent worked:';
    return h(
      'div',
      { class: 'note' },
      warning,
      h('ul', { class: 'undo-files', tabindex: 0, 'aria-label': 'Files to undo' }, ...files),
    );
  }

  /** @param {View} view */
  async update({ annotation: { id, rev, status, lifecycle } }) {
    const fix = lastFix(lifecycle);
    const isToJudge = status === 'fixed_unverified';
    const question = `${rev} ${this.#link.state}`;
    if (question === this.#asked) return;
    const isSameFix = this.element.dataset.fix === String(fix?.timestamp);
    this.#asked = question;
    if (!isSameFix) this.#show(null, []);
    if (!fix || !(isToJudge || fix.changed)) return this.#show(null, []);

    const asking = this.#link.request?.('GET', `/annotations/${id}/change`);
    /** @type {{change: CodeDiff | null, why?: string} | undefined} */
    const answer = await asking?.then((response) => response.json()).catch(() => undefined);
    if (question !== this.#asked) return;
    this.element.dataset.fix = String(fix.timestamp);
    if (answer?.change) this.#show(answer.change, describe(answer.change, isToJudge));
    else this.#show(null, isToJudge ? [note(withoutDiff(fix.changed, answer?.why))] : []);
  }

  /**
   * @param {CodeDiff | null} diff
   * @param {HTMLElement[]} parts
   */
  #show(diff, parts) {
    if (diff && JSON.stringify(diff) === JSON.stringify(this.#diff)) return;
    const hadDiff = this.#diff !== null;
    this.#diff = diff;
    this.element.hidden = parts.length === 0;
    fill(this.element, ...parts);
    if (diff || hadDiff) this.#onChange();
  }
}

/** @param {{files: number, added: number, removed: number}} counts */
const countsInWords = ({ files, added, removed }) =>
  `${files} ${files === 1 ? 'file' : 'files'} changed, +${added} −${removed}`;

/**
 * @param {any} counts As the fix's event has them.
 * @param {string} [why] The server's reason, if it answered.
 */
function withoutDiff(counts, why) {
  if (typeof counts?.files !== 'number') return why ? `No diff: ${why}.` : 'No diff was recorded for this fix.';
  if (counts.files === 0) return 'The agent changed no file.';
  return `${countsInWords(counts)}. The diff is on the machine that made the fix, on its board and in its terminal.`;
}

/**
 * @param {CodeDiff} diff
 * @param {boolean} isToJudge
 */
function describe({ root, files, shared, undone, redo }, isToJudge) {
  if (!files.length) return isToJudge ? [h('p', { class: 'problem' }, 'The agent changed no file.')] : [];
  const isOpen = (/** @type {number} */ index) => isToJudge && !undone && index < OPEN_FILES;
  const parts = files.map((file, index) => fileOf(file, root, isOpen(index)));
  if (shared) parts.unshift(note(`This may hold other work, and cannot be undone: ${shared}.`));
  if (undone) parts.push(note('Undone.', redo && ' To bring it back: ', redo && h('samp', {}, redo)));
  return parts;
}

/**
 * @param {FileDiff} diff
 * @param {string} root
 * @param {boolean} isOpen
 */
function fileOf({ file, from, kind, added, removed, binary, tooLarge, isCut, hunks }, root, isOpen) {
  const linkTo = (/** @type {number} */ line) => (kind === 'deleted' ? null : editorLink({ file, line }, { root }));
  const firstEdit = hunks.length ? hunks[0].line + hunks[0].lines.findIndex((line) => line[0] !== ' ') : 1;
  const href = linkTo(firstEdit);

  const text = h('bdi', { dir: 'ltr' }, file);
  const name = href
    ? h('a', { href, onclick: once(() => location.assign(href)), title: file }, text)
    : h('span', { class: 'code-name', title: file }, text);

  const remark = tooLarge ? 'Over 5 MiB: not compared, and not undone.' : binary ? 'A binary file.' : '';
  const body = h('div');
  const show = (/** @type {boolean} */ isShown) => {
    toggle.setAttribute('aria-expanded', String(isShown));
    const notes = [from && `Was ${from}.`, remark, isCut && 'Shortened here. The command remarq diff has all of it.'];
    fill(body, ...(isShown ? [...hunks.map(diffLines), ...notes.map((text) => text && note(text))] : []));
  };
  const counts = [added > 0 && h('ins', {}, `+${added}`), removed > 0 && h('del', {}, `−${removed}`)];
  const flip = () => show(toggle.getAttribute('aria-expanded') !== 'true');
  /** @type {HTMLElement} */
  const toggle = h(
    'button',
    { type: 'button', title: 'Show or hide the lines', onclick: flip },
    KINDS[kind],
    ...counts,
    toolIcon('next'),
  );
  toggle.setAttribute('aria-label', `${kind} ${file}: ${added} added, ${removed} removed`);
  show(isOpen);
  return h('div', { class: 'code-file' }, h('div', { class: 'code-head' }, name, toggle), body);
}
