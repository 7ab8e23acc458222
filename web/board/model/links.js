// Where an annotation leads. Its author chose its route and origin, so neither is followed as it stands.

/** @import { Annotation } from '../../common/wire/types.js' */
/** @import { Site } from './types.js' */
import { visitUrl } from '../../common/review/places.js';

/**
 * The annotation's page, with its element highlighted.
 * @param {Annotation} annotation
 * @param {Site} site
 * @returns {string | null} Null when it was not made on a site of this project's.
 */
export function pageLink(annotation, site) {
  const origin = originOf(annotation, site);
  if (!origin) return null;
  const url = visitUrl(annotation, origin);
  url.searchParams.append('remarq', annotation.id);
  return url.href;
}

/**
 * @param {Annotation} annotation
 * @param {Site} site
 */
function originOf({ fingerprint }, { allowedOrigins, servesPages }) {
  const own = servesPages ? location.origin : null;
  const written = String(fingerprint.page?.origin);
  const recorded = URL.canParse(written) && new URL(written);
  // A phone and a laptop know one preview by different names.
  if (!recorded || (own && recorded.port === location.port)) return own;
  const names = [recorded.origin, `${recorded.protocol}//${recorded.hostname}:*`];
  return names.some((name) => allowedOrigins.includes(name)) ? recorded.origin : own;
}
