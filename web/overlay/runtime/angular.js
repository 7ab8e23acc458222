// Angular's development build names each component's file, and no lines. But it keeps every template as views of
// numbered nodes, and the server finds the same view in the source.
/** @import { Component, Inspection, Place } from './types.js' */
import { withWriters } from './writers.js';

/** @typedef {any[]} View One drawing of a template, or of a block in it. */

/** Slots of a view, as they have been since Angular 17. */
const [HOST, BLUEPRINT, PARENT, HOST_NODE, INSTANCE, DECLARED_IN, OWNER] = [0, 1, 3, 5, 8, 14, 15];
const [ROOT_VIEW, COMPONENT_VIEW, EMBEDDED_VIEW] = [0, 1, 2];
const [ELEMENT_NODE, CONTAINER_NODE] = [2, 4];
/** The manifest leaves these out. */
const METADATA = /^(?:html|head|base|link|meta|title|script|style|noscript|template)$/;
const TAGS_EACH_WAY = 6;

/**
 * @param {Element} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  const context = contextOf(element);
  const view = context?.lView;
  if (!view?.[BLUEPRINT] || view[BLUEPRINT].type === ROOT_VIEW) return null;
  const node = view[BLUEPRINT].data[context.nodeIndex];
  return {
    writtenAt: async () => placeOf(view, node),
    isOwn: isOwn(view),
    owners: withWriters(component(view[OWNER])),
    around: () => componentsAround(view).map(component),
    count: () => countOf(node),
  };
}

/** @param {any} element */
function contextOf(element) {
  // Asking makes Angular link the element to its node.
  element.ownerDocument.defaultView?.ng?.getContext?.(element);
  return element.__ngContext__?.native === element ? element.__ngContext__ : null;
}

/**
 * @param {View} view A component's own.
 * @returns {Component}
 */
function component(view) {
  const [user, host] = [parentOf(view), view[HOST_NODE]];
  // No tag uses what a router or a dialog shows.
  const hasTag = Boolean(user) && user[BLUEPRINT].type !== ROOT_VIEW;
  return {
    key: view,
    name: definitionOf(view)?.debugInfo?.className ?? view[HOST]?.localName,
    isOwn: hasTag && isOwn(user),
    props: () => inputsOf(view),
    writer: () => (hasTag ? component(user[OWNER]) : null),
    usedAt: async () => (hasTag ? placeOf(user, host) : null),
    count: () => countOf(host),
  };
}

/**
 * @param {View} view
 * @param {any} node
 * @returns {Place | null}
 */
function placeOf(view, node) {
  if (!isOwn(view)) return null;
  const { className, filePath: file } = definitionOf(view).debugInfo;
  const path = [];
  for (let inner = view; inner[BLUEPRINT].type === EMBEDDED_VIEW; inner = inner[DECLARED_IN]) {
    // A `@defer` has one more container, which holds no template.
    const siblings = nodesOf(inner[DECLARED_IN], CONTAINER_NODE).filter(({ tView }) => tView?.template);
    path.unshift([siblings.findIndex(({ tView }) => tView === inner[BLUEPRINT]), siblings.length]);
  }
  const elements = nodesOf(view, ELEMENT_NODE).filter(({ value }) => !METADATA.test(value));
  const index = elements.indexOf(node);
  const from = Math.max(0, index - TAGS_EACH_WAY);
  const tags = elements.slice(from, index + TAGS_EACH_WAY + 1).map(({ value }) => value);
  return { file, view: { component: className, file, path, index, count: elements.length, tags, from } };
}

/**
 * In the order in which they are written.
 * @param {View} view
 * @param {number} type
 * @returns {any[]}
 */
function nodesOf(view, type) {
  const { data, bindingStartIndex } = view[BLUEPRINT];
  const slots = /** @type {any[]} */ (data.slice(0, bindingStartIndex));
  return slots.filter((slot, index) => slot?.index === index && slot.type === type);
}

/** @param {View} view */
function componentsAround(view) {
  const found = [];
  for (let outer = view; outer; outer = parentOf(outer))
    if (outer[BLUEPRINT].type === COMPONENT_VIEW) found.push(outer);
  return found;
}

/** @param {View} view A container, which has `true` in place of a blueprint, may stand between the two. */
const parentOf = (view) => (view[PARENT]?.[BLUEPRINT] === true ? view[PARENT][PARENT] : view[PARENT]);

/** @param {View} view */
const definitionOf = (view) => view[OWNER]?.[INSTANCE]?.constructor?.ɵcmp;

/** @param {View} view Libraries are compiled without file names. */
function isOwn(view) {
  const file = definitionOf(view)?.debugInfo?.filePath;
  return Boolean(file) && !file.includes('node_modules/');
}

/** @param {View} view */
function inputsOf(view) {
  const inputs = Object.entries(definitionOf(view)?.inputs ?? {}).map(([name, field]) => {
    const value = view[INSTANCE][[field].flat()[0]];
    const isSignal = typeof value === 'function' && Object.getOwnPropertySymbols(value).length > 0;
    return [name, isSignal ? value() : value];
  });
  return Object.fromEntries(inputs);
}

/** @param {any} node */
function countOf(node) {
  const drawnByIt = [...document.getElementsByTagName(node.value)].map(contextOf);
  return drawnByIt.filter((context) => context?.lView?.[BLUEPRINT].data[context.nodeIndex] === node).length;
}
