import { allRoots } from './page-tree.js';

/** How long ago a previewed file was changed, in milliseconds. No two clocks need to agree on that. */
const AGE_HEADER = 'remarq-age';

let unfinished = 0;
/** @type {Set<HTMLLinkElement>} */
const loading = new Set();

/** Whether the page may be about to show newer files. */
export const isCatchingUp = () => unfinished > 0 || [...loading].some((link) => link.isConnected);

/**
 * Shows edited files. Swapping a stylesheet keeps the page's state; anything else needs a reload.
 * @param {string[]} paths
 */
export function showChangedFiles(paths) {
  const links = ownStylesheets();
  const linksTo = (/** @type {string} */ path) =>
    links.filter((link) => new URL(link.href).pathname === new URL(path, location.origin).pathname);

  // A stylesheet that no link names may be imported by another, which only a reload is sure to fetch again.
  if (paths.every((path) => linksTo(path).length)) paths.flatMap(linksTo).forEach(swap);
  else location.reload();
}

/** Shows what was edited while the server could not say so. Asking also makes a new server watch these files. */
export async function catchUp() {
  unfinished++;
  const files = [...loadedFiles()];
  const verdicts = await Promise.all(files.map(([path, loadedAt]) => hasChanged(path, loadedAt)));
  showChangedFiles(files.filter((_, index) => verdicts[index]).map(([path]) => path));
  unfinished--;
}

/** @returns {Map<string, number>} The path of each file, and when it was last asked for. */
function loadedFiles() {
  const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
  // The browser's list ends after a few hundred, and what it lacks may be as old as the page.
  const named = [...ownStylesheets().map(({ href }) => href), ...[...document.scripts].map(({ src }) => src)];
  const files = new Map();
  const add = (/** @type {string} */ address, /** @type {number} */ since) => {
    const path = address.startsWith(`${location.origin}/`) && new URL(address).pathname;
    if (path && !path.startsWith('/__')) files.set(path, performance.timeOrigin + since);
  };
  for (const address of named) add(address, 0);
  for (const { name, startTime, initiatorType, responseStatus } of /** @type {PerformanceResourceTiming[]} */ (
    entries
  )) {
    const isAskedAgain = initiatorType === 'fetch' && files.has(new URL(name).pathname);
    if (!isAskedAgain && (responseStatus ?? 200) === 200) add(name, startTime);
  }
  return files;
}

/**
 * @param {string} path
 * @param {number} loadedAt
 */
async function hasChanged(path, loadedAt) {
  const response = await fetch(location.origin + path, { method: 'HEAD', cache: 'no-store' }).catch(() => null);
  const age = response?.headers.get(AGE_HEADER);
  return age ? Number(age) < Date.now() - loadedAt : response?.status === 404;
}

function ownStylesheets() {
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll('link')])
    .filter((link) => link.relList.contains('stylesheet') && link.href.startsWith(`${location.origin}/`));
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
  fresh.onload = fresh.onerror = () => {
    loading.delete(fresh);
    link.remove();
  };
  loading.add(fresh);
  link.after(fresh);
}
