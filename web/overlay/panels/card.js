/** @import { Form } from '../../common/review/forms.js' */
/** @import { Verdicts } from '../../common/review/verdicts.js' */
/** @import { Client } from '../../common/wire/client.js' */
/** @import { View } from '../../common/wire/types.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Marker } from '../track/markers.js' */
/** @import { OpenPopup } from './popup.js' */

import { markOf } from '../../common/review/marks.js';
import { OriginList } from '../../common/review/origins.js';
import { deviceOf } from '../../common/review/picture-notes.js';
import { elementsOf } from '../../common/review/places.js';
import { Review } from '../../common/review/review.js';
import { button } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { Camera } from '../evidence/camera.js';
import { isThisWidth } from '../evidence/width.js';
import { absenceOf } from '../track/absence.js';
import { bringIntoView, markedBox } from '../track/marked-box.js';
import { Target } from '../track/target.js';
import { attachCheck, checkQuality } from './quality-gate.js';

/** @typedef {{kind: 'card', id: string, form: Form | null, reveal?: boolean, tour?: TourState}} CardState */
/** @typedef {{ids: string[], isPhone: boolean}} TourState */

/**
 * @typedef {object} CardParts
 * @property {Client} client
 * @property {Verdicts} verdicts
 * @property {Options['qualityGate']} qualityGate
 * @property {Camera} camera
 * @property {(id: string) => Marker | undefined} markerOf
 * @property {OpenPopup} openPopup
 * @property {boolean} [staysOpen] Whether it does without a marker.
 * @property {(state: CardState) => boolean} remember Answers whether it would survive a reload.
 */

/** @param {View['images'][number]} image */
const isExactBefore = (image) => image.kind === 'before' && !deviceOf(image);

/** One annotation, at its element. */
export class Card {
  #context = '';
  #cameraProblem = '';
  #targets;
  #reveal;
  #staysOpen;
  #review;
  #origins;
  #markerOf;
  #camera;

  /**
   * @param {CardParts} parts
   * @param {View} view
   * @param {CardState} state
   */
  constructor(
    { client, verdicts, qualityGate, camera, markerOf, openPopup, remember, staysOpen },
    view,
    { id, form, reveal },
  ) {
    this.id = id;
    this.#markerOf = markerOf;
    this.#camera = camera;
    this.#reveal = reveal;
    this.#staysOpen = staysOpen;
    const marker = markerOf(id);
    const further = elementsOf(view.annotation.fingerprint)
      .slice(1)
      .map((element) => new Target(element));
    this.#targets = marker ? [marker.target, ...further] : [];
    this.popup = openPopup({
      label: 'Annotation',
      targets: this.#targets,
      opener: marker?.button,
      holdsText: () => this.#review.actions.holdsText,
      onEscape: () => this.#review.actions.escape(),
    });
    const { link } = client;
    const askForOrigins = async () => (await link.request?.('GET', `/annotations/${id}`))?.json();
    this.#origins = link.request && new OriginList(askForOrigins);
    this.#review = new Review(client, view, {
      element: this.popup.element,
      verdicts,
      signal: this.popup.signal,
      form,
      remember: (form) => remember({ kind: 'card', id, form }),
      context: (view) => this.#describe(view),
      leads: () => {
        // What changes the card may have moved the lines too.
        this.#origins?.refresh();
        return [this.#origins?.element];
      },
      locationOf: (index) => this.#locations[index],
      onClose: () => this.popup.close(),
      onEdited: (comment) =>
        attachCheck(client, id, comment, checkQuality(qualityGate, { ...view.annotation, comment })),
    });
    this.update();
  }

  /** An edit moves an element's line, and its stamp with it. */
  get #locations() {
    return this.#targets.map(({ element }) => element?.getAttribute('data-remarq-source'));
  }

  get #markNote() {
    const [first] = this.#targets;
    const kind = first && markOf(first.fingerprint)?.kind;
    if (!kind || kind === 'page' || !first.element || markedBox(first.fingerprint, first.element)) return '';
    return `What held the ${kind} has another size now, so that is outlined instead.`;
  }

  update() {
    const marker = this.#markerOf(this.id);
    if (!marker && !this.#staysOpen && !this.#review.actions.holdsText) return this.popup.close();
    // An app may draw the element some time after the page has loaded.
    if (this.#reveal && marker?.presence === 'shown') {
      this.#reveal = false;
      if (marker.target.element) bringIntoView(marker.target.fingerprint, marker.target.element);
    }
    const context = JSON.stringify([
      absenceOf(marker),
      this.#markNote,
      this.#locations,
      this.#camera.isOn,
      this.#cameraProblem,
    ]);
    this.#review.update(context !== this.#context);
    this.#context = context;
  }

  /** @param {View} view */
  #describe({ annotation, actions, images }) {
    const width = Number.parseInt(annotation.viewport, 10);
    const notes = [
      absenceOf(this.#markerOf(this.id)),
      this.#markNote,
      !isThisWidth(annotation) && `Made in a window ${width} px wide.`,
      this.#cameraProblem,
    ];
    const lacksAfter = actions.includes('reject') && images.some(isExactBefore) && !this.#camera.isOn;
    const offer = lacksAfter && Camera.isAvailable && isThisWidth(annotation);
    return [
      ...notes.map((note) => note && h('p', { class: 'note' }, note)),
      offer && button('Take the after picture', () => this.#startCamera()),
    ];
  }

  async #startCamera() {
    this.#cameraProblem = await this.#camera.start().then(
      () => '',
      (error) => error.message,
    );
    if (!this.popup.signal.aborted) this.update();
  }
}
