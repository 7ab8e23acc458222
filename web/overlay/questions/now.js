// Answers an agent's question of what an annotation's element is like now.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Annotation, Change, Serving } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
import { compare } from '../evidence/changes.js';
import { settingOf } from '../evidence/setting.js';
import { capture } from '../fingerprint/capture.js';
import { locate } from '../fingerprint/locate.js';
import { Reader } from '../fingerprint/reader.js';
import { Subjects } from '../pick/subjects.js';
import { boxOf } from '../shell/boxes.js';
import { isOnThisPage } from '../shell/same-page.js';

const MOST_CHANGES = 60;

/**
 * @param {Pick<Annotation, 'route' | 'fingerprint'> & {viewport?: string}} annotation
 * @param {{layer: Layer, options: Options, client: {serving: Serving}}} parts
 * @returns {Promise<{changes: Change[], fingerprint: Fingerprint} | null>} Null unless this page surely shows it.
 */
export async function describeNow({ route, fingerprint: then, viewport }, { layer, options, client }) {
  if (!isOnThisPage({ route, fingerprint: then }, client.serving)) return null;
  const element = locate(then, new Reader(options));
  if (!element) return null;

  const box = boxOf(element);
  const { x, y } = then.pin ?? { x: 0.5, y: 0.5 };
  const point = { x: box.x + box.width * x, y: box.y + box.height * y };
  const subjects = new Subjects(layer, options, capture(element, point, new Reader(options)), element);
  /** @type {Change[]} */
  let changes = [];
  const width = viewport ? Number.parseInt(viewport, 10) : innerWidth;
  const setting = settingOf({ viewport, fingerprint: then }, element);
  await subjects.complete(() => {
    // Without styles from the pick, every one would pass for a change.
    if (then.styles) changes = compare(then, element, new Reader(options), setting).changes;
  });
  // Another width may be the cause of any difference, so it is said first.
  if (width !== innerWidth) changes.unshift({ property: 'window', before: `${width}px`, after: `${innerWidth}px` });
  else if (setting.limit) changes.unshift({ property: 'setting', before: 'as picked', after: setting.limit });
  return { changes: changes.slice(0, MOST_CHANGES), fingerprint: subjects.fingerprint };
}
