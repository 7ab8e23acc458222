/** @import { Aspect } from '../../common/review/findings.js' */
/** @import { Client } from '../../common/wire/client.js' */
/** @import { Change, Picture, View } from '../../common/wire/types.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Camera } from './camera.js' */
/** @import { Sighting } from './sighting.js' */
import { changesIn, SCOPE } from '../../common/review/findings.js';
import { deviceOf, gapsOf } from '../../common/review/picture-notes.js';
import { difference } from '../../common/review/pixels.js';
import { elementsOf } from '../../common/review/places.js';
import { Target } from '../track/target.js';
import { drawPicture, wantsPictures } from './pictures.js';
import { HOLD_MS, Restlessness } from './restlessness.js';

const MOST_CHANGES = 58;
/** While only a picture could show a change, it is drawn again this seldom, and changes the report this often. */
const [REDRAW_MS, MOST_TURNS] = [2000, 3];
const NOT_RELOADED = 'This page has not been reloaded since the fix.';
/** @type {Change} */
const PICTURE_DIFFERS = { property: 'picture', before: 'as picked', after: 'differs, in or around the element' };
/** @type {Change} */
const RULES_DIFFER = { property: 'style rules', before: 'as picked', after: 'differ, with no effect measured' };

/** @typedef {'sure' | 'likely' | 'stale'} Freshness Whether the page runs the code of the fix. */

/**
 * @typedef {object} WatchParts
 * @property {Client} client
 * @property {Options} options
 * @property {() => Camera | undefined} camera There is none until someone has used the page.
 * @property {(milliseconds: number) => void} lookAgain
 */

/**
 * One fix that awaits its verdict. Only what this tab itself sees change is reported again, so two tabs that disagree
 * do not keep overwriting each other.
 */
export class FixWatch {
  #restlessness = new Restlessness();
  #occasion = '';
  #reported = '';
  /** What limited the last look that was reported. */
  #limit = '';
  /** @type {Change[]} Whether it is as asked, when that can be told. */
  #asked = [];
  #edits = 0;
  #turns = 0;
  #drawnAt = 0;
  #wasInView = false;
  #parts;
  #freshness;

  /**
   * @param {WatchParts} parts
   * @param {View} view
   * @param {Freshness} freshness
   */
  constructor(parts, view, freshness) {
    this.#parts = parts;
    this.#freshness = freshness;
    this.view = view;
    this.targets = elementsOf(view.annotation.fingerprint).map((element) => new Target(element));
  }

  /** The page's style sheets were replaced. */
  noteEdit() {
    this.#edits++;
    this.#restlessness.forgive();
  }

  /** @param {Sighting} sighting */
  async report(sighting) {
    if (this.#yieldsToStored(sighting)) return;
    if (sighting.limit !== this.#limit) this.#restlessness.forgive();
    this.#limit = sighting.limit;
    const changes = this.#restlessness.calm(sighting.changes)?.slice(0, MOST_CHANGES);
    if (!changes) return this.#parts.lookAgain(HOLD_MS);
    // A miss may be the window's doing, or that of a page without the fix.
    const canMiss = !sighting.limit && (changes.length > 0 || this.#freshness === 'sure');
    this.#asked = sighting.asked && (canMiss || sighting.asked.before === 'yes') ? [sighting.asked] : [];
    const occasion = JSON.stringify([changes, this.#asked, this.#edits, this.#limit, this.#conditions()]);
    const isNews = occasion !== this.#occasion;
    this.#occasion = occasion;
    if (!changes.length) return this.#reportByPicture(sighting, isNews);
    if (!isNews) return;
    await this.#compare(changes, [], this.#limit);
    await this.#attach(await this.#takePicture(sighting));
  }

  /**
   * @param {Sighting} sighting In which nothing was measured to differ.
   * @param {boolean} isNews
   */
  async #reportByPicture(sighting, isNews) {
    if (isNews) this.#turns = 0;
    else if (this.#turns >= MOST_TURNS || !this.#before || !deviceOf(this.#before)) return;
    else if (Date.now() - this.#drawnAt < REDRAW_MS) return this.#parts.lookAgain(REDRAW_MS);
    this.#drawnAt = Date.now();
    // Whatever this page shows, it may not be the fix.
    const doubt = this.#freshness === 'sure' ? '' : NOT_RELOADED;
    if (doubt && this.view.comparison && (this.#freshness === 'stale' || !this.#reported)) return;
    if (this.#freshness === 'stale') return this.#compare([], sighting.agreed, doubt);

    const after = await this.#takePicture(sighting);
    const verdict = await this.#judge(after);
    const unseen = sighting.hasOtherRules ? [RULES_DIFFER] : [];
    const changes = verdict === 'differs' && sighting.isSameView ? [PICTURE_DIFFERS] : unseen;
    // A picture that keeps turning is not left at a moment when it happened to agree.
    const agrees = verdict === 'agrees' && this.#turns < MOST_TURNS - 1;
    const limit = changes.length ? this.#limit : `${this.#limit} ${doubt}`.trim();
    const rows = [
      ...rowsOf(changes, agrees ? [...sighting.agreed, 'picture'] : sighting.agreed, limit),
      ...this.#asked,
    ];
    if (!isNews && JSON.stringify(rows) === this.#reported) return;
    if (!isNews) this.#turns++;
    await this.#attach(after);
    await this.#send(rows);
  }

  /**
   * A comparison in the setting of the pick is worth more than one in another, unless it missed a later edit.
   * @param {Sighting} sighting
   */
  #yieldsToStored({ changes, limit }) {
    const stored = this.view.comparison?.changes;
    if (!stored || !limit || limit === this.#limit) return false;
    return changesIn(stored).length > 0 || !changes.length;
  }

  get #before() {
    return this.view.images.find(({ kind }) => kind === 'before');
  }

  /** What else makes a new picture worth taking. Out of view, a page may not have drawn all of an element. */
  #conditions() {
    const { client, options, camera } = this.#parts;
    const spot = this.targets[0].measure();
    this.#wasInView ||= Boolean(spot && !spot.clipped && spot.box.bottom > 0 && spot.box.top < innerHeight);
    return [this.#wasInView, this.#before?.id, wantsPictures(client, options), camera()?.isOn === true];
  }

  /**
   * @param {Sighting} sighting
   * @returns {Promise<Picture | null>}
   */
  async #takePicture({ subject }) {
    const { client, options } = this.#parts;
    const camera = this.#parts.camera();
    const isDrawn = this.#before && deviceOf(this.#before);
    if (!isDrawn && camera?.sees(this.targets)) return camera.take('after', this.targets);
    const isDeclined = this.view.annotation.fingerprint.withoutPictures;
    const hasExact = this.view.images.some((image) => image.kind === 'after' && !deviceOf(image));
    if (!subject || isDeclined || !wantsPictures(client, options) || (hasExact && !this.#edits)) return null;
    // Without a picture, the comparison says that it has none.
    return drawPicture('after', subject).catch(() => null);
  }

  /**
   * @param {Picture | null} after
   * @returns {Promise<'agrees' | 'differs' | null>} Null when the two cannot tell.
   */
  async #judge(after) {
    const before = this.#before;
    if (!before || !after?.blob || !deviceOf(before) || deviceOf(before) !== deviceOf(after)) return null;
    if (gapsOf(before).join() !== gapsOf(after).join()) return null;
    const stored = await this.#parts.client.link.image(this.view.annotation.id, before.id).catch(() => null);
    if (!stored) return null;
    const [one, other] = await Promise.all([stored, after.blob].map((blob) => createImageBitmap(blob)));
    if (!difference(one, other).isSame) return 'differs';
    return gapsOf(after).length ? null : 'agrees';
  }

  /**
   * @param {Change[]} changes
   * @param {Aspect[]} agreed
   * @param {string} limit
   */
  #compare(changes, agreed, limit) {
    return this.#send([...rowsOf(changes, agreed, limit), ...this.#asked]);
  }

  /** @param {Change[]} changes */
  async #send(changes) {
    const { annotation, comparison } = this.view;
    const stored = comparison?.changes.map(({ property, before, after }) => ({ property, before, after }));
    const seen = JSON.stringify(changes);
    const [wasReported, isFirst] = [seen === this.#reported, !this.#reported];
    this.#reported = seen;
    if (wasReported || (isFirst && seen === JSON.stringify(stored))) return;
    await this.#parts.client.act(annotation.id, { action: 'compare', rev: annotation.rev, changes });
  }

  /** @param {Picture | null} image */
  async #attach(image) {
    const { client } = this.#parts;
    const { id, lifecycle } = this.view.annotation;
    const now = client.view(id);
    // It was taken of this fix, and must not pass for a picture of the next.
    if (!image || now?.annotation.lifecycle.length !== lifecycle.length) return;
    if (!now.images.some((stored) => stored.id === image.id)) await client.act(id, { action: 'attach', image });
  }
}

/**
 * @param {Change[]} changes
 * @param {Aspect[]} agreed
 * @param {string} limit
 * @returns {Change[]}
 */
function rowsOf(changes, agreed, limit) {
  if (!changes.length)
    return agreed.length || limit ? [{ property: SCOPE, before: limit, after: agreed.join(', ') }] : [];
  return limit ? [...changes, { property: SCOPE, before: limit, after: '' }] : changes;
}
