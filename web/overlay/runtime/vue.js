// Vue's development build links elements to their components. It names files, never lines: those come from stamps.
/** @import { Component, Inspection, Place } from './types.js' */
import { withWriters } from './writers.js';

/** What the build plugin puts on a component's tag, under a name that Vue keeps from the component. */
const USE_STAMP = /^remarq-source:(.+):(\d+):(\d+):(\w{8})$/;
const RESERVED = /^(?:ref|ref_key|ref_for|onVnode\w+)$/;

/**
 * @param {any} element
 * @returns {Inspection | null}
 */
export function inspect(element) {
  // Long static markup is inserted as one string, and only its parent is linked.
  let linked = element;
  while (linked && !linked.__vueParentComponent) linked = linked.parentElement;
  if (!linked) return null;

  // After some updates, a component's root element is linked to the node of the component, not to its own.
  let node = linked.__vnode;
  while (node?.component) node = node.component.subTree;
  const shownBy = linked.__vueParentComponent;
  // Slot content belongs to the component that wrote it, not to the one that shows it.
  const writer = node?.ctx ?? shownBy;
  const own = linked === element ? node : null;
  const isRoot = writer.subTree?.el === element;
  return {
    writtenAt: async () => stampOf(own) ?? fileOf(writer),
    isOwn: isOwn(writer),
    isDirect: linked === element,
    // A root also gets the attributes that its component was given.
    given: own && !isRoot ? givenTo(own) : undefined,
    owners: withWriters(component(writer)),
    around: () => parentsFrom(shownBy).map(component),
    count: () => (own ? countLike(own, shownBy.root) : 1),
  };
}

/**
 * @param {any} instance
 * @returns {Component}
 */
function component(instance) {
  const { type, vnode } = instance;
  const user = vnode.ctx ?? instance.parent;
  return {
    key: instance,
    get name() {
      return nameIn(user, type) ?? type.name ?? type.__name ?? /([^/]+)\.vue$/.exec(type.__file)?.[1];
    },
    isOwn: Boolean(stampOf(vnode)) || isOwn(user),
    given: givenTo(vnode),
    isBare: !Object.keys(givenTo(vnode)).length && !vnode.children,
    props: () => (isOwn(instance) ? instance.props : withoutDefaults(instance)),
    state: () => stateOf(instance),
    functions: [instance.render, type.setup, type.data],
    writer: () => user && component(user),
    usedAt: async () => stampOf(vnode) ?? fileOf(user),
    count: () => countLike(vnode, instance.root),
  };
}

/**
 * What a component was imported or registered as, which is what its tag says.
 * @param {any} user
 * @param {any} type
 */
function nameIn(user, type) {
  const scopes = [user?.devtoolsRawSetupState, user?.type.components, user?.appContext.components];
  const bindings = scopes.flatMap((scope) => Object.entries(scope ?? {}));
  return bindings.find(([name, value]) => value === type && /^[A-Z]|-/.test(name))?.[0];
}

/** @param {any} instance */
function parentsFrom(instance) {
  const parents = [];
  for (let parent = instance; parent; parent = parent.parent) parents.push(parent);
  return parents;
}

/**
 * Some libraries ship with file names too, such as `button.vue`. Only the app's files can be hot updated.
 * @param {any} instance
 */
function isOwn(instance) {
  const { __file: file, __hmrId: isHot } = instance?.type ?? {};
  if (!file || file.includes('node_modules/')) return false;
  return Boolean(isHot) || !parentsFrom(instance).some((parent) => parent.type.__hmrId);
}

/** @param {any} instance */
const fileOf = (instance) => (isOwn(instance) ? { file: instance.type.__file } : null);

/**
 * @param {any} node
 * @returns {Place | null}
 */
function stampOf(node) {
  const [, file, line, column, id] = USE_STAMP.exec(node?.props?.ref_key) ?? [];
  return file ? { file, line: Number(line), column: Number(column), id } : null;
}

/**
 * What a tag passes, as against what its component declares.
 * @param {any} node
 */
const givenTo = (node) => Object.fromEntries(Object.entries(node.props ?? {}).filter(([name]) => !RESERVED.test(name)));

/** @param {any} instance */
function withoutDefaults({ props, vnode }) {
  const plain = (/** @type {string} */ name) => name.replaceAll('-', '').toLowerCase();
  const given = Object.keys(vnode.props ?? {}).map(plain);
  return Object.fromEntries(Object.entries(props).filter(([name]) => given.includes(plain(name))));
}

/**
 * Without a stamp, tags of one file that pass the same names are counted as one. The server knows if there are such.
 * @param {any} node
 * @param {any} root
 */
function countLike(node, root) {
  const signature = (/** @type {any} */ one) => stampOf(one)?.id ?? Object.keys(givenTo(one)).sort().join();
  const wanted = signature(node);
  let count = 0;
  const waiting = [root.subTree];
  while (waiting.length) {
    const next = waiting.pop();
    if (!next?.__v_isVNode) continue;
    if (next.type === node.type && next.ctx?.type === node.ctx?.type && signature(next) === wanted) count++;
    const inner = next.component?.subTree ?? next.suspense?.activeBranch;
    if (inner) waiting.push(inner);
    else if (Array.isArray(next.children)) for (const child of next.children) waiting.push(child);
  }
  return count;
}

/**
 * `<script setup>` exposes its imports and functions too, which are not state.
 * @param {any} instance
 */
function stateOf({ data, setupState, devtoolsRawSetupState }) {
  const bindings = Object.entries(devtoolsRawSetupState ?? setupState).filter(
    ([name, value]) => name !== 'props' && typeof value !== 'function' && !value?.setup && !value?.render,
  );
  return { ...data, ...Object.fromEntries(bindings) };
}
