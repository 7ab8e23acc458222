/** @import { Marker } from './markers.js' */
import { closedEnclosureOf } from '../fingerprint/enclosure.js';

/**
 * Why a marker is not on its element, claiming no more than the page shows.
 * @param {Marker} [marker]
 */
export function absenceOf(marker) {
  if (!marker?.presence || marker.presence === 'shown') return '';
  const { fingerprint } = marker.target;
  const closed = closedEnclosureOf(fingerprint);
  if (closed) {
    const place = closed.name ? `the ${closed.kind} “${closed.name}”` : `a ${closed.kind}`;
    return `Its element was picked in ${place}, which is not open now.`;
  }
  if (marker.presence === 'hidden') return 'Its element is hidden right now.';
  return fingerprint.enclosure === undefined
    ? 'Its element was not found. It may be removed, much changed, or in a part of the page that is closed.'
    : 'Its element is no longer on this page, or has changed too much to be sure.';
}
