// Svelte's development build notes where each element and component is written. It exposes no props or state.
/** @import { Component, Inspection } from './types.js' */
import { withWriters } from './writers.js';

/** @typedef {any} Entry A component, block or snippet in Svelte's stack of what is being drawn. */

const NOT_THE_APP = /node_modules\/|\.svelte-kit\//;

/**
 * @param {any} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  if (!element.__svelte_meta) return null;
  const { loc, parent } = element.__svelte_meta;
  // Svelte 4, which also gives `char`, counts lines from 0.
  const line = 'char' in loc ? loc.line + 1 : loc.line;
  return {
    writtenAt: async () => ({ file: loc.file, line, column: loc.column }),
    isOwn: !NOT_THE_APP.test(loc.file),
    writerName: /([^/+]+)\.svelte$/.exec(loc.file)?.[1],
    owners: withWriters(writerOf(loc.file, parent)),
    around: () => stackFrom(parent).filter(isComponent).map(component),
    count: () => allNotes().filter((note) => isSamePlace(note.loc, loc)).length,
  };
}

/**
 * @param {Entry} entry
 * @returns {Component}
 */
function component(entry) {
  const { file, line, column } = entry;
  return {
    key: entry,
    name: entry.componentTag,
    isOwn: !NOT_THE_APP.test(file),
    writer: () => writerOf(file, entry.parent),
    usedAt: async () => ({ file, line, column }),
    count: () => {
      const stacks = new Set(allNotes().map((note) => note.parent));
      const uses = [...stacks].flatMap(stackFrom).filter((other) => isComponent(other) && isSamePlace(other, entry));
      return new Set(uses).size;
    },
  };
}

/**
 * The use of the component that is written in a file.
 * @param {string} file
 * @param {Entry} innermost
 */
function writerOf(file, innermost) {
  let isInSnippet = false;
  for (const entry of stackFrom(innermost)) {
    // A snippet is shown by other components than the one that wrote it. Those are passed over.
    if (entry.file === file) isInSnippet = false;
    else if (!isComponent(entry)) isInSnippet = true;
    else if (!isInSnippet) return component(entry);
  }
  return null;
}

/** @param {Entry} innermost */
function stackFrom(innermost) {
  const stack = [];
  for (let entry = innermost; entry; entry = entry.parent) stack.push(entry);
  return stack;
}

/** @param {Entry} entry */
const isComponent = (entry) => entry.type === 'component';

/** @type {(one: Entry, other: Entry) => boolean} */
const isSamePlace = (one, other) => one.line === other.line && one.column === other.column && one.file === other.file;

const allNotes = () => [...document.querySelectorAll('*')].flatMap((one) => Reflect.get(one, '__svelte_meta') ?? []);
