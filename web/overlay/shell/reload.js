import { allRoots } from './page-tree.js';

/**
 * Shows edited files. Swapping a stylesheet keeps the page's state; anything else needs a reload.
 * @param {string[]} paths
 */
export function showChangedFiles(paths) {
  const links = allRoots()
    .flatMap((root) => [...root.querySelectorAll('link')])
    .filter((link) => link.relList.contains('stylesheet') && link.href.startsWith(`${location.origin}/`));
  const linksTo = (/** @type {string} */ path) =>
    links.filter((link) => new URL(link.href).pathname === new URL(path, location.origin).pathname);

  // A stylesheet that no link names may be imported by another, which only a reload is sure to fetch again.
  if (paths.every((path) => linksTo(path).length)) paths.flatMap(linksTo).forEach(swap);
  else location.reload();
}

/**
 * The old sheet stays until the new one has loaded, so the page never shows unstyled.
 * @param {HTMLLinkElement} link
 */
function swap(link) {
  const url = new URL(link.href);
  url.searchParams.set('remarq', String(Date.now()));
  const fresh = /** @type {HTMLLinkElement} */ (link.cloneNode());
  fresh.href = url.href;
  fresh.onload = fresh.onerror = () => link.remove();
  link.after(fresh);
}
