/** @import { Annotation, SourceLine, View } from '../../common/wire/types.js' */
/** @import { Site } from './types.js' */
import { locationText } from '../../common/review/labels.js';
import { nameOf } from '../../common/review/timeline.js';
import { pageLink } from './links.js';

/** @param {Annotation} annotation */
export const authorOf = ({ lifecycle }) => nameOf(lifecycle.find((event) => event.type === 'created'));

/**
 * An annotation in brief, as the tools give it.
 * @param {View} view
 * @param {Site} site
 * @param {SourceLine | null | undefined} source
 */
export function briefOf({ annotation, images, awaitingAnswer = false, stalled = false, failed = false }, site, source) {
  const { id, comment, status, timestamp, route } = annotation;
  return {
    id,
    text: comment,
    author: authorOf(annotation),
    status,
    awaitingAnswer,
    stalled,
    ...(failed && { failed }),
    createdAt: new Date(timestamp).toJSON(),
    source: source ? locationText(source) : null,
    ...(source?.stale && { sourceStale: true }),
    route,
    url: pageLink(annotation, site),
    images: images.map(({ id, kind }) => ({ id, kind })),
  };
}
