// Vue's development build links elements to their components. It names files, never lines.
/** @import { Inspection } from './types.js' */

const MAX_OWNERS = 32;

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
  // Slot content belongs to the component that wrote it, not to the one that shows it.
  const first = node?.ctx ?? linked.__vueParentComponent;
  const instances = [];
  for (let instance = first; instance && instances.length < MAX_OWNERS; instance = userOf(instance)) {
    instances.push(instance);
  }
  const owners = instances.map((instance) => ({
    name: instance.type.name ?? instance.type.__name ?? /([^/]+)\.vue$/.exec(instance.type.__file)?.[1],
    props: instance.props,
    state: stateOf(instance),
    functions: [instance.render, instance.type.setup, instance.type.data],
    usedAt: async () => fileOf(userOf(instance)),
  }));
  return { writtenAt: async () => fileOf(first), isDirect: linked === element, owners };
}

/** @param {any} instance */
const userOf = (instance) => instance.vnode.ctx ?? instance.parent;

/** @param {any} instance */
const fileOf = (instance) => (instance?.type.__file ? { file: instance.type.__file } : null);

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
