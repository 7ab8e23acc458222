// React's fibers are not a public interface, so nothing here is assumed to be present.
/** @import { Component, Fiber, Inspection } from './types.js' */
import { placeOf, signatureOf } from './react-place.js';
import { withWriters } from './writers.js';

/** @type {WeakMap<Fiber, Fiber>} One of each pair of fibers stands for both. */
const keys = new WeakMap();

/**
 * @param {any} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  if (!key) return null;
  const fiber = element[key];
  return {
    writtenAt: () => placeOf(current(fiber)),
    get isOwn() {
      return signatureOf(fiber) !== '';
    },
    owners: withWriters(writerOf(fiber, fiber)),
    around: () => componentsAround(fiber).map((owner) => component(owner, fiber)),
    count: () => countLike(fiber, fiber),
  };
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

/**
 * @param {Fiber} fiber
 * @param {Fiber} host Any fiber of the same tree, since a server component has no link to it.
 */
function writerOf(fiber, host) {
  const owner = ownerOf(fiber);
  return owner ? component(owner, host) : null;
}

/** @param {Fiber} fiber */
function ownerOf(fiber) {
  if ('_debugOwner' in fiber || !('tag' in fiber)) return fiber._debugOwner ?? fiber.owner;
  // A production build records no owner, and the nearest component around it is the best guess.
  let parent = fiber.return;
  while (parent && typeof (parent.type?.render ?? parent.type) !== 'function') parent = parent.return;
  return parent;
}

/**
 * @param {Fiber} owner
 * @param {Fiber} host
 * @returns {Component}
 */
function component(owner, host) {
  const { type } = owner;
  // `memo` around `forwardRef` takes a fiber of its own, and that is the one that was written.
  const used = type && owner.return?.type?.type === type ? owner.return : owner;
  const key = keys.get(used) ?? keys.get(used.alternate) ?? used;
  keys.set(used, key);
  const given = () => current(owner).memoizedProps ?? owner.props ?? {};
  return {
    key,
    name: owner.name ?? type?.displayName ?? (type?.render ?? type)?.name,
    get isOwn() {
      return signatureOf(used) !== '';
    },
    get isBare() {
      return Object.keys(given()).length === 0;
    },
    props: () => withoutDefaults(given(), type?.defaultProps),
    state: () => (owner.stateNode ? current(owner).memoizedState : hookState(current(owner))),
    functions: [type?.render ?? type],
    writer: () => writerOf(used, host),
    usedAt: () => placeOf(current(used)),
    count: () => countLike(used, host),
  };
}

/**
 * @param {Record<string, unknown>} props
 * @param {Record<string, unknown>} defaults
 */
const withoutDefaults = (props, defaults = {}) =>
  Object.fromEntries(Object.entries(props).filter(([name, value]) => value !== defaults[name]));

/** @param {Fiber} owner */
function hookState(owner) {
  const values = [];
  for (let hook = owner.memoizedState; hook; hook = hook.next) {
    if (hook.queue) values.push(hook.memoizedState);
  }
  return Object.fromEntries(values.map((value, index) => [`hook_${index}`, value]));
}

/**
 * The components and providers that a fiber is drawn inside, nearest first.
 * @param {Fiber} host
 */
function componentsAround(host) {
  const around = [];
  for (let fiber = host; fiber; fiber = fiber.return) {
    const isComponent = fiber.type && ['function', 'object'].includes(typeof fiber.type) && !fiber.type.type;
    if (isComponent) around.push(fiber);
    around.push(...serverComponentsOf(fiber).reverse());
  }
  return around;
}

/**
 * Those whose result the fiber is, outermost first.
 * @param {Fiber} fiber
 * @returns {Fiber[]}
 */
const serverComponentsOf = (fiber) => (fiber._debugInfo ?? []).filter((/** @type {Fiber} */ note) => note.name);

/**
 * How many things the tag that made `wanted` draws.
 * @param {Fiber} wanted
 * @param {Fiber} host
 */
function countLike(wanted, host) {
  const signature = signatureOf(wanted);
  const kindOf = (/** @type {Fiber} */ fiber) => fiber?.type ?? fiber?.name;
  // Reading a stack is slow, so it comes last.
  const isLike = (/** @type {Fiber} */ other) =>
    kindOf(other) === kindOf(wanted) &&
    kindOf(ownerOf(other)) === kindOf(ownerOf(wanted)) &&
    signatureOf(other) === signature;

  let root = host;
  while (root.return) root = root.return;
  const found = new Set();
  const waiting = [current(root)];
  while (waiting.length) {
    const fiber = waiting.pop();
    for (const other of 'tag' in wanted ? [fiber] : serverComponentsOf(fiber)) if (isLike(other)) found.add(other);
    if (fiber.sibling) waiting.push(fiber.sibling);
    if (fiber.child) waiting.push(fiber.child);
  }
  return found.size;
}
