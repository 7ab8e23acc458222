/** @import { Client } from '../../common/wire/client.js' */
/** @import { Picture } from '../../common/wire/types.js' */
/** @import { Camera } from '../evidence/camera.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Target } from '../track/target.js' */
/** @import { Attachments } from './attachments.js' */
import { drawPicture, wantsPictures } from '../evidence/pictures.js';
import { finishTransitions, keepPointerOff, statesOf } from '../evidence/rest.js';
import { subjectOf } from '../evidence/sighting.js';
import { surveyOf } from '../evidence/survey.js';
import { afterPaint } from '../shell/frames.js';
import { setTrialAside } from '../shell/trial-guard.js';

/**
 * @typedef {object} Shot
 * @property {Picture} image
 * @property {string} [looks] How the first element was styled in it, unless it is as the person saw it.
 * @property {boolean} isEarly Whether it shows the page before the comment was sent.
 */

/** The picture of a comment's elements, taken while the comment is written. Nothing waits for it. */
export class BeforePicture {
  /** @type {Promise<Shot | null>} */
  #latest = Promise.resolve(null);
  /** @type {Shot | null} The latest, once it is among the attachments. */
  #attached = null;
  #isTaking = false;
  #isOver = false;
  #parts;
  #targets;
  #attachments;

  /**
   * @param {{client: Client, layer: Layer, options: Options, camera: Camera}} parts
   * @param {Target[]} targets
   * @param {Attachments} attachments
   */
  constructor(parts, targets, attachments) {
    this.#parts = parts;
    this.#targets = targets;
    this.#attachments = attachments;
  }

  take() {
    if (!this.isWanted) return;
    this.#isTaking = true;
    this.#attachments.keepRoom();
    const putBack = setTrialAside();
    const shooting = afterPaint()
      .then(() => this.#shoot(false))
      .finally(putBack);
    this.#latest = shooting;
    shooting.then(async (shot) => {
      const isCurrent = () => shooting === this.#latest && !this.#isOver && this.isWanted;
      if (shot && isCurrent()) await this.#attachments.add(async () => (isCurrent() ? shot.image : null));
      if (shooting === this.#latest) [this.#attached, this.#isTaking] = [shot, false];
    });
  }

  /** The person removed it, and gets none after the fix either. */
  decline() {
    this.#targets[0].fingerprint.withoutPictures = true;
  }

  stop() {
    this.#isOver = true;
  }

  /**
   * @returns {Promise<Picture | null> | null} The picture that has to follow the comment, when the one among its
   *   attachments is missing or outdated.
   */
  finish() {
    this.stop();
    const isSettled = this.#attached ? this.#isFaithful(this.#attached) : this.#attachments.hasBefore;
    if (!this.isWanted || (isSettled && !this.#isTaking)) return null;
    return this.#latest.then(async (first) => {
      if (first && this.#isFaithful(first)) return first.image;
      // By now an agent may have made its edit, which a picture from before must not show.
      const second = await this.#shoot(true);
      if (second && this.#isFaithful(second)) return second.image;
      return first?.isEarly ? first.image : null;
    });
  }

  get isWanted() {
    const { client, options, camera } = this.#parts;
    return !this.#targets[0].fingerprint.withoutPictures && (camera.isOn || wantsPictures(client, options));
  }

  /** @param {Shot} shot */
  #isFaithful({ looks }) {
    return !looks || looks === this.#targets[0].fingerprint.survey?.digests.join();
  }

  /**
   * @param {boolean} isLast Until then the pointer may be holding a menu open.
   * @returns {Promise<Shot | null>}
   */
  async #shoot(isLast) {
    const { camera, layer } = this.#parts;
    const subject = subjectOf(this.#targets);
    if (!subject || subject.vacancy) return null;
    const { elements } = subject;
    const looksNow = () => ({ looks: surveyOf(elements[0]).digests.join(), isEarly: !this.#isOver });
    if (camera.isOn) {
      const image = await camera.take('before', this.#targets);
      return image && (this.#isOver ? { image, ...looksNow() } : { image, isEarly: true });
    }

    const states = elements.map(statesOf);
    const isInTheWay = (isLast || states.some((own) => own.isStirred)) && !states.some((own) => own.isRevealed);
    const letBack = isInTheWay ? await keepPointerOff(layer, elements) : () => {};
    // A large picture takes a while, and a Shift+click meanwhile is meant for the page.
    const reading = new AbortController();
    for (const type of /** @type {const} */ (['pointermove', 'pointerdown']))
      layer.element.addEventListener(type, (event) => event.shiftKey && letBack(), { signal: reading.signal });
    finishTransitions(elements);
    let seen = { looks: '', isEarly: false };
    try {
      const image = await drawPicture('before', subject, () => {
        seen = looksNow();
        letBack();
      });
      return { image, ...seen };
    } catch (error) {
      this.#attachments.keepRoom(`No picture could be drawn: ${/** @type {Error} */ (error).message}.`);
      return null;
    } finally {
      reading.abort();
      letBack();
    }
  }
}
