// Answers an agent's question about one tag in the source with what the page shows for it now.
/** @import { Component, Place, Question } from './types.js' */
import { piecesOf, textOf } from '../fingerprint/text.js';
import { allRoots } from '../shell/page-tree.js';
import { FormValues } from './form-values.js';
import { codeOf, inspect } from './inspect.js';
import { ENTERED, snapshot } from './snapshot.js';

const BUDGET = 2500;
const ATTRIBUTES_BUDGET = 1000;
/** The page is searched in the person's tab, so the search gives up early. */
const SEARCH_MS = 800;
/** Frameworks mirror a field's value into these, and stamps repeat the question. */
const UNREAD = ['value', 'checked', 'selected', 'data-remarq-source', 'data-ds'];

/**
 * @param {Question} question
 * @returns {Promise<object | null>} Null when the page does not show it.
 */
export async function answer(question) {
  const found = await find(question).catch(() => null);
  if (!found) return null;
  const { element, owner } = found;
  const formValues = new FormValues(codeOf(inspect(element)));
  const read = [...element.attributes].filter(({ name }) => !UNREAD.includes(name));
  const attributes = Object.fromEntries(read.map(({ name, value }) => [name, value]));
  return {
    componentProps: owner?.props && snapshot(owner.props, BUDGET, formValues),
    componentState: owner?.state && snapshot(owner.state, BUDGET, formValues),
    domSnapshot: {
      tagName: element.localName,
      attributes: snapshot(attributes, ATTRIBUTES_BUDGET, formValues),
      innerText: shownText(element, formValues),
    },
  };
}

/**
 * @param {Element} element
 * @param {FormValues} formValues
 */
function shownText(element, formValues) {
  const text = textOf(element);
  // Each piece is judged too, since a value may stand between other texts with no space around it.
  const echoes = [text, ...piecesOf(element)].some((piece) => formValues.holds(piece));
  return echoes ? ENTERED : text;
}

/**
 * @param {Question} question
 * @returns {Promise<{element: Element, owner?: Component} | null>}
 */
async function find(question) {
  const roots = allRoots();
  const all = (/** @type {string} */ selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const stamped = all(`[data-ds="${CSS.escape(question.dataDs)}"]`);
  const shown = stamped.find((element) => element.getClientRects().length) ?? stamped[0];
  if (shown) return { element: shown, owner: inspect(shown)?.owners[0] };

  const deadline = performance.now() + SEARCH_MS;
  for (const element of all(question.isUsage ? 'body *' : `${CSS.escape(question.tagName)}:not([data-ds])`)) {
    if (performance.now() > deadline) break;
    const inspection = inspect(element);
    if (!inspection) continue;
    if (!question.isUsage && isAsked(await inspection.writtenAt(), question)) {
      return { element, owner: inspection.owners[0] };
    }
    for (const owner of question.isUsage ? inspection.owners : []) {
      const isNamed = plain(owner.name ?? '') === plain(question.tagName);
      if (isAsked(await owner.usedAt(), question, isNamed)) return { element, owner };
    }
  }
  return null;
}

/** @param {string} name `ui.SaveButton` and `save-button` are both `SaveButton`. */
const plain = (name) => name.replace(/^.*\.|-/g, '').toLowerCase();

/**
 * @param {Place | null} place
 * @param {Question} question
 * @param {boolean} [isNamed] For a component: whether its name is the tag's. Stamps can shift its column.
 */
function isAsked(place, { file, line, column, isAlone }, isNamed) {
  if (!place) return false;
  // The framework counts from the disk's root or from the app's, the server from the project's.
  const [own, asked] = [place.file, file].map((path) => `/${path.replace(/^[./]*\//, '')}`);
  if (!own.endsWith(asked) && !asked.endsWith(own)) return false;
  if (!place.line) return isAlone && isNamed !== false;
  return place.line === line && (place.column === column || isNamed === true);
}
