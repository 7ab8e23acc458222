// Where an annotation is: its page, and its elements there.

/** @import { Fingerprint } from '../wire/fingerprint.js' */
/** @import { Annotation } from '../wire/types.js' */

/** What masking leaves in place of something private. */
export const MASKED = /\[(?:secret|email|card)]/;

/**
 * The elements that a comment is about. Other tools write fingerprints too, and the store keeps `also` as sent.
 * @param {Fingerprint} fingerprint
 */
export const elementsOf = (fingerprint) =>
  [fingerprint].concat(fingerprint.also ?? []).filter((element) => Array.isArray(element?.stableClasses));

/**
 * An annotation's page as a person reads it: the route, with its query, or its story.
 * @param {Annotation} annotation
 */
export function pageName({ route, fingerprint }) {
  const story = fingerprint.page?.story;
  if (story?.name) return `${story.title} › ${story.name}`;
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
  const unmasked = query.filter(([, value]) => !MASKED.test(value));
  url.search = new URLSearchParams(unmasked).toString();
  url.hash = hash;
  return url;
}

/**
 * Where a person goes to see an annotation: its page, or for a story, Storybook with that story open.
 * @param {Annotation} annotation
 * @param {string} origin
 */
export function visitUrl(annotation, origin) {
  const url = pageUrl(annotation, origin);
  const story = storyAt(url.pathname, url.search);
  if (!story) return url;
  const settings = [...url.searchParams].filter(([name, value]) => value && /^(?:args|globals)$/.test(name));
  const view = url.searchParams.get('viewMode') === 'docs' ? 'docs' : 'story';
  url.pathname = url.pathname.replace(/[^/]*$/, '');
  url.search = String(new URLSearchParams([['path', `/${view}/${story}`], ...settings]));
  return url;
}

/**
 * The id of the story that Storybook's frame shows at this address.
 * @param {string} path
 * @param {string} query
 */
export function storyAt(path, query) {
  const id = path.endsWith('/iframe.html') ? new URLSearchParams(query).get('id') : null;
  return id?.includes('--') ? id : null;
}
