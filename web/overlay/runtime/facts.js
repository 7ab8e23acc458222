/** @import { Place } from './types.js' */
import { FormValues } from './form-values.js';
import { codeOf, inspect } from './inspect.js';
import { snapshot } from './snapshot.js';

/** Props and state travel with every annotation, so they are kept short; an agent can ask the page for more. */
const BUDGET = 500;
const MAX_CALL_SITES = 8;

/**
 * @typedef {object} FrameworkFacts
 * @property {string} [detectedSource]
 * @property {string} [detectedFile] When the framework gives no line.
 * @property {boolean} [detectedFileHasTag] Whether some tag in that file is known to have drawn it.
 * @property {string} [detectedComponent]
 * @property {(Place & {component?: string})[]} [callSites]
 * @property {unknown} [props]
 * @property {unknown} [state]
 */

/**
 * The fingerprint keys that come from the framework. Props and state are read before the first `await`.
 * @param {Element} element
 * @returns {Promise<FrameworkFacts>} Empty when there is none, or when its internals are not as expected.
 */
export const readFramework = (element) => read(element).catch(() => ({}));

/**
 * @param {Element} element
 * @returns {Promise<FrameworkFacts>}
 */
async function read(element) {
  const inspection = inspect(element);
  if (!inspection) return {};
  const [owner] = inspection.owners;
  const formValues = new FormValues(codeOf(inspection));
  const [props, state] = [owner?.props, owner?.state].map((value) =>
    value && Object.keys(value).length ? snapshot(value, BUDGET, formValues) : undefined,
  );

  const isStamped = element.hasAttribute('data-remarq-source');
  const [own, ...sites] = await Promise.all([
    isStamped ? null : inspection.writtenAt(),
    ...inspection.owners.map(async ({ name, usedAt }) => ({ file: '', ...(await usedAt()), component: name })),
  ]);
  // `memo` and recursion repeat a site.
  const distinct = new Map(
    sites.filter(isOwnCode).map((site) => [`${site.file}:${site.line ?? site.component}:${site.column}`, site]),
  );
  const callSites = [...distinct.values()].slice(0, MAX_CALL_SITES);
  const detected = isOwnCode(own) ? own : null;
  return {
    detectedSource: detected?.line ? `${detected.file}:${detected.line}:${detected.column}` : undefined,
    detectedFile: detected?.line ? undefined : detected?.file,
    detectedFileHasTag: detected && inspection.isDirect ? true : undefined,
    detectedComponent: detected ? owner?.name?.slice(0, 200) || undefined : undefined,
    callSites: callSites.length ? callSites : undefined,
    props,
    state,
  };
}

/** @param {Place | null} place */
const isOwnCode = (place) => Boolean(place?.file) && !place?.file.includes('node_modules/');
