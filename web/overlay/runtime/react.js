// React's fibers are not a public interface, so nothing here is assumed to be present.
/** @import { Component, Inspection, Place } from './types.js' */
import { originalPlace, scriptAt } from './source-map.js';

/** @typedef {any} Fiber A fiber, or the record that stands for a server component. */

const FRAME = /(?:^\s*at (?:.*? \()?|^[^@]*@)(.+):(\d+):(\d+)\)?$/;
const ESBUILD_JSX = '/* @__PURE__ */ jsxDEV(';
const MAX_OWNERS = 32;

/**
 * @param {any} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  if (!key) return null;
  const fiber = current(element[key]);
  const owners = [];
  for (let owner = ownerOf(fiber); owner && owners.length < MAX_OWNERS; owner = ownerOf(owner)) {
    owners.push(component(owner));
  }
  return { writtenAt: () => placeOf(fiber), owners };
}

/**
 * React keeps two fibers for each node and swaps them at every update. Only the root says which is on screen.
 * @param {Fiber} fiber
 * @returns {Fiber}
 */
function current(fiber) {
  if (!fiber?.alternate) return fiber;
  if (!fiber.return) return fiber.stateNode?.current ?? fiber;
  for (let child = current(fiber.return).child; child; child = child.sibling) {
    if (child === fiber.alternate) return child;
  }
  return fiber;
}

/** @param {Fiber} fiber */
function ownerOf(fiber) {
  if ('_debugOwner' in fiber || !('tag' in fiber)) return current(fiber._debugOwner ?? fiber.owner);
  // A production build records no owner, and the nearest component around it is the best guess.
  let parent = fiber.return;
  while (parent && typeof (parent.type?.render ?? parent.type) !== 'function') parent = parent.return;
  return current(parent);
}

/**
 * @param {Fiber} owner
 * @returns {Component}
 */
function component(owner) {
  const { type } = owner;
  // `memo` around `forwardRef` takes a fiber of its own, and that is the one that was written.
  const used = type && owner.return?.type?.type === type ? owner.return : owner;
  return {
    name: owner.name ?? type?.displayName ?? (type?.render ?? type)?.name,
    props: owner.memoizedProps ?? owner.props,
    state: owner.stateNode ? owner.memoizedState : hookState(owner),
    functions: [type?.render ?? type],
    usedAt: () => placeOf(used),
  };
}

/** @param {Fiber} owner */
function hookState(owner) {
  const values = [];
  for (let hook = owner.memoizedState; hook; hook = hook.next) {
    if (hook.queue) values.push(hook.memoizedState);
  }
  return Object.fromEntries(values.map((value, index) => [`hook_${index}`, value]));
}

/**
 * @param {Fiber} fiber
 * @returns {Promise<Place | null>}
 */
async function placeOf(fiber) {
  if (fiber._debugSource) return placeInReact18(fiber._debugSource);
  // React 19 keeps the stack of the call that made the element. A fiber's own is from its first render.
  const siblings = [fiber.return?.memoizedProps?.children].flat(2);
  const latest = siblings.find((sibling) => sibling?.props && sibling.props === fiber.memoizedProps);
  /** @type {string} */
  const stack = (latest?._debugStack ?? fiber._debugStack ?? fiber.debugStack)?.stack ?? '';
  const [, caller] = stack.split('\n').filter((line) => FRAME.test(line));
  const [, script, line, column] = FRAME.exec(caller) ?? [];
  if (!script || script.includes('node_modules')) return null;
  return originalPlace(script, Number(line), Number(column) - 1);
}

/**
 * Under Vite, esbuild counts in text to which the React plugin has added lines. It maps each such note to its element.
 * @param {{fileName: string, lineNumber: number, columnNumber: number}} note
 * @returns {Promise<Place>}
 */
async function placeInReact18({ fileName, lineNumber, columnNumber }) {
  const noted = { file: fileName, line: lineNumber, column: columnNumber - 1 };
  const client = /** @type {HTMLScriptElement | null} */ (document.querySelector('script[src$="/@vite/client"]'));
  if (!client) return noted;
  const address = new URL(`../@fs/${fileName.replace(/^\//, '')}`, client.src).href;
  const { code = '' } = await scriptAt(address);
  if (!code.includes(ESBUILD_JSX)) return noted;
  const at = code.search(new RegExp(`lineNumber: ${lineNumber},\\s*columnNumber: ${columnNumber}\\b`));
  if (at < 0) return { file: fileName };
  const before = code.slice(0, at).split('\n');
  return { ...(await originalPlace(address, before.length, at - code.lastIndexOf('\n', at) - 1)), file: fileName };
}
