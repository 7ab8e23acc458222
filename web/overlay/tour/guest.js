// Runs inside the tour's frame, where `window` and `document` are those of the page as it was picked.

import { Comparer } from '../evidence/comparer.js';
import { watchFields } from '../runtime/fields.js';
import { pathOf, watchRoute } from '../shell/route.js';
import { PageFilter } from '../shell/same-page.js';

/**
 * Gathers the evidence for one fix, for as long as the frame shows its page.
 * @param {Omit<ConstructorParameters<typeof Comparer>[0], 'camera'>} parts The overlay's, from outside the frame.
 * @param {string} id
 */
export function compareHere(parts, id) {
  const { client, signal } = parts;
  const comparer = new Comparer({ ...parts, camera: () => undefined });
  const update = () => {
    const view = client.view(id);
    const isHere = view && pathOf(view.annotation.route) === pathOf(location.pathname);
    comparer.update(filter.select(isHere ? [view] : []));
  };
  const filter = new PageFilter(client, update, signal);
  client.addEventListener('change', update, { signal });
  watchRoute(update, signal);
  watchFields(signal);
  update();
}
