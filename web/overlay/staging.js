/** @import { Service } from '../common/wire/team-database.js' */
import { TeamLink } from '../common/wire/team-link.js';
import { install } from './api.js';

/**
 * Starts the overlay on a statically hosted site. `remarq cloud overlay` writes the script that calls this.
 * @param {Service} service
 */
export function start(service) {
  install((listener, signal) => new TeamLink(service, listener, signal));
}
