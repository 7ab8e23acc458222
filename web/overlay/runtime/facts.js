/** @import { Site } from './types.js' */

import { afterPaint } from '../shell/frames.js';
import { FormValues } from './form-values.js';
import { codeOf, inspect } from './inspect.js';
import { isOwnCode, siteOfUse } from './sites.js';
import { snapshot } from './snapshot.js';
import { Surround } from './surround.js';
import { trailOf } from './trail.js';

/** Props and state travel with every annotation, so they are kept short; an agent can ask the page for more. */
const BUDGET = 500;
const MAX_CALL_SITES = 6;

/**
 * @typedef {object} FrameworkFacts
 * @property {string} [detectedSource]
 * @property {string} [detectedFile] When the framework gives no line.
 * @property {boolean} [detectedFileHasTag] Whether some tag in that file is known to have drawn it.
 * @property {object} [detectedView] Its place in an Angular template.
 * @property {string} [dataDs] For an element that a stamped `<component>` drew.
 * @property {string} [detectedComponent]
 * @property {Site[]} [callSites]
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
 * The fingerprint's `trail`.
 * @param {Element} element
 * @param {Element[]} companions The other elements of the comment.
 * @returns {Promise<{at: number, steps: Site[]} | undefined>}
 */
export const readTrail = (element, companions) => trace(element, companions).catch(() => undefined);

/** @type {typeof readTrail} */
async function trace(element, companions) {
  const at = Date.now();
  // An app can be hundreds of components deep, so the composer opens first.
  await afterPaint();
  if (!element.isConnected) return undefined;
  const steps = await trailOf(new Surround(element), companions, new FormValues(codeOf(inspect(element))));
  return { at, steps };
}

/**
 * @param {Element} element
 * @returns {Promise<FrameworkFacts>}
 */
async function read(element) {
  const inspection = inspect(element);
  if (!inspection) return {};
  const { owners } = inspection;
  const isStamped = element.hasAttribute('data-remarq-source');
  // A library's inner parts pass each other its defaults. What the app passed is where it uses the library.
  const owner = isStamped || inspection.isOwn ? owners[0] : (owners.find(({ isOwn }) => isOwn) ?? owners[0]);
  const formValues = new FormValues(codeOf(inspection));
  const [props, state] = [owner?.props?.(), owner?.state?.()].map((value) =>
    value && Object.keys(value).length ? snapshot(value, BUDGET, formValues) : undefined,
  );

  await afterPaint();
  // A menu may have closed by now, and then only its owners are known.
  const surround = element.isConnected ? new Surround(element) : null;
  const uses = owners.filter((use) => surround?.isWorthNaming(use) ?? use.isOwn);
  const [own, ...sites] = await Promise.all([
    isStamped ? null : inspection.writtenAt(),
    ...uses.map((use) => siteOfUse(use, surround?.outermostOf(use), formValues)),
  ]);
  // Recursion repeats a site.
  const known = /** @type {Site[]} */ (sites.filter(Boolean));
  const distinct = new Map(known.map((site) => [`${site.file}:${site.line ?? site.component}:${site.column}`, site]));
  const callSites = [...distinct.values()].slice(0, MAX_CALL_SITES);
  const detected = isOwnCode(own) ? own : null;
  return {
    detectedSource: detected?.line ? `${detected.file}:${detected.line}:${detected.column}` : undefined,
    ...(detected?.id && { dataDs: detected.id }),
    detectedFile: detected?.line ? undefined : detected?.file,
    detectedView: detected?.view,
    detectedFileHasTag: detected && inspection.isDirect ? true : undefined,
    detectedComponent: detected ? owners[0]?.name?.slice(0, 200) || undefined : undefined,
    callSites: callSites.length ? callSites : undefined,
    props,
    state,
  };
}
