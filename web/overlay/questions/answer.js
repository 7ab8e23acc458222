// Answers an agent's question about one tag in the source, or one annotation, with what the page shows for it now.
/** @import { Client } from '../../common/wire/client.js' */
/** @import { Annotation } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Component, Place, Question, Site } from '../runtime/types.js' */
import { piecesOf, textOf } from '../fingerprint/text.js';
import { FormValues } from '../runtime/form-values.js';
import { codeOf, inspect } from '../runtime/inspect.js';
import { siteOfUse } from '../runtime/sites.js';
import { ENTERED, snapshot } from '../runtime/snapshot.js';
import { queryAll } from '../shell/relatives.js';
import { describeNow } from './now.js';

/** @typedef {{element: Element, owner?: Component}} Instance */

const BUDGET = 2500;
const ATTRIBUTES_BUDGET = 1000;
/** The page is searched in the person's tab, so the search gives up early. */
const SEARCH_MS = 800;
const MOST_CHOICES = 14;
/** Frameworks mirror a field's value into these, and stamps repeat the question. */
const UNREAD = ['value', 'checked', 'selected', 'data-remarq-source', 'data-ds'];

/**
 * @param {Question | {annotation: Annotation}} question
 * @param {{client: Client, layer: Layer, options: Options}} parts
 * @returns {Promise<object | null>} Null when the page does not show it.
 */
export function answer(question, { client, layer, options }) {
  if (!('annotation' in question)) return describeTag(question);
  const { annotation } = question;
  const viewport = client.view(annotation.id)?.annotation.viewport;
  return describeNow({ ...annotation, viewport }, { client, layer, options }).catch(() => null);
}

/** @param {Question} question */
async function describeTag(question) {
  const found = await find(question).catch(() => null);
  if (!found) return null;
  if (!Array.isArray(found)) return runtimeOf(found);
  // Only the server has the file, and can tell which of them is written on the line.
  const choices = found.map(({ site, ...instance }) => ({ site, runtime: runtimeOf(instance) }));
  return choices.length ? { choices } : null;
}

/** @param {Instance} instance */
function runtimeOf({ element, owner }) {
  const [props, state] = [owner?.props?.(), owner?.state?.()];
  const formValues = new FormValues(codeOf(inspect(element)));
  const read = [...element.attributes].filter(({ name }) => !UNREAD.includes(name));
  const attributes = Object.fromEntries(read.map(({ name, value }) => [name, value]));
  return {
    componentProps: props && snapshot(props, BUDGET, formValues),
    componentState: state && snapshot(state, BUDGET, formValues),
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
 * @returns {Promise<Instance | (Instance & {site: Site})[]>} A list when no line tells which is meant.
 */
async function find(question) {
  const stamped = queryAll(`[data-ds="${CSS.escape(question.dataDs)}"]`);
  const shown = stamped.find((element) => element.getClientRects().length) ?? stamped[0];
  if (shown) return { element: shown, owner: inspect(shown)?.owners[0] };

  /** @type {Map<string, Instance & {site: Site}>} */
  const choices = new Map();
  const seen = new Set();
  let formValues;
  const deadline = performance.now() + SEARCH_MS;
  for (const element of queryAll(question.isUsage ? 'body *' : `${CSS.escape(question.tagName)}:not([data-ds])`)) {
    if (performance.now() > deadline) break;
    const inspection = inspect(element);
    if (!inspection) continue;
    if (!question.isUsage && isAsked(await inspection.writtenAt(), question)) {
      return { element, owner: inspection.owners[0] };
    }
    for (const owner of question.isUsage ? inspection.owners : []) {
      if (seen.has(owner.key)) break;
      seen.add(owner.key);
      const place = await owner.usedAt();
      const isNamed = plain(owner.name ?? '') === plain(question.tagName);
      if (isAsked(place, question, isNamed)) return { element, owner };
      if (!place || place.line || !isNamed || !isInFile(place, question)) continue;
      formValues ??= new FormValues(codeOf(inspection));
      const site = await siteOfUse(owner, element, formValues);
      if (site && !choices.has(JSON.stringify(site))) choices.set(JSON.stringify(site), { site, element, owner });
    }
  }
  const offered = [...choices.values()];
  // A long list must not crowd out the tags after it.
  const keyed = offered.filter(({ site }) => site.given && 'key' in site.given);
  return [...offered.filter((choice) => !keyed.includes(choice)), ...keyed].slice(0, MOST_CHOICES);
}

/** @param {string} name `ui.SaveButton` and `save-button` are both `SaveButton`. */
const plain = (name) => name.replace(/^.*\.|-/g, '').toLowerCase();

/**
 * @param {Place | null} place
 * @param {Question} question
 * @param {boolean} [isNamed] For a component: whether its name is the tag's. Stamps can shift its column.
 */
function isAsked(place, question, isNamed) {
  const { line, column, dataDs, isAlone } = question;
  if (!place || !isInFile(place, question)) return false;
  if (place.id) return place.id === dataDs;
  if (!place.line) return isAlone && isNamed !== false;
  return place.line === line && (place.column === column || isNamed === true);
}

/**
 * The framework counts from the disk's root or from the app's, the server from the project's.
 * @param {Place} place
 * @param {Question} question
 */
function isInFile(place, { file }) {
  const [own, asked] = [place.file, file].map((path) => `/${path.replace(/^[./]*\//, '')}`);
  return own.endsWith(asked) || asked.endsWith(own);
}
