// Where an annotation is: its page, and its elements there.

/** @import { Annotation, Fingerprint } from '../wire/types.js' */

/**
 * The elements that a comment is about. Other tools write fingerprints too, and the store keeps `also` as sent.
 * @param {Fingerprint} fingerprint
 */
export const elementsOf = (fingerprint) =>
  [fingerprint].concat(fingerprint.also ?? []).filter((element) => Array.isArray(element?.stableClasses));

/**
 * An annotation's page as a person reads it: the route, with its query.
 * @param {Annotation} annotation
 */
export function pageName({ route, fingerprint }) {
  return route.replace(/(?=#|$)/, () => String(fingerprint.page?.search ?? ''));
}

/**
 * The address of an annotation's page. Each part is set by itself, so no route can lead away from the origin.
 * @param {Annotation} annotation
 * @param {string} origin
 */
export function pageUrl({ route, fingerprint }, origin) {
  const [path, hash = ''] = route.split(/#(.*)/s);
  const url = new URL(origin);
  url.pathname = path.replace(/^[\s/\\]*/, '/');
  const query = [...new URLSearchParams(String(fingerprint.page?.search ?? ''))];
  const unmasked = query.filter(([, value]) => !/\[(?:secret|email|card)]/.test(value));
  url.search = new URLSearchParams(unmasked).toString();
  url.hash = hash;
  return url;
}
