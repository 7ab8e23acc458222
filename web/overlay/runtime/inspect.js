/** @import { Inspection } from './types.js' */
import * as angular from './angular.js';
import * as react from './react.js';
import * as svelte from './svelte.js';
import * as vue from './vue.js';

/**
 * What the framework that drew an element knows about it. Vue comes last, since it also claims unlinked descendants.
 * @param {Element} element
 */
export const inspect = (element) =>
  react.inspect(element) ?? svelte.inspect(element) ?? angular.inspect(element) ?? vue.inspect(element);

/**
 * The running code of the components around an element.
 * @param {Inspection | null} inspection
 */
export function codeOf(inspection) {
  const functions = inspection?.owners.flatMap((owner) => owner.functions ?? []) ?? [];
  return functions.filter((candidate) => typeof candidate === 'function').join('\n');
}
