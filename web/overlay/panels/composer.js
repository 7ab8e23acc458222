/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation } from '../../common/wire/types.js' */
/** @import { Picked } from '../pick/picker.js' */
/** @import { Picking } from '../pick/picking.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Way } from './breadcrumb.js' */
/** @import { ComposerState } from './composer-state.js' */
/** @import { OpenPopup } from './popup.js' */
/** @import { Subject } from './quality-gate.js' */

import { attachButton, takeFiles } from '../../common/review/image-files.js';
import { OriginList } from '../../common/review/origins.js';
import { TicketCopy } from '../../common/review/ticket-copy.js';
import { triedInWords } from '../../common/review/tried.js';
import { button, COMMENT_LIMIT, textField, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { Camera } from '../evidence/camera.js';
import { SpacingBands } from '../pick/spacing.js';
import { Subjects } from '../pick/subjects.js';
import { Trying } from '../try/trying.js';
import { Aiming } from './aiming.js';
import { Attachments } from './attachments.js';
import { BeforePicture } from './before-picture.js';
import { CameraSwitch } from './camera-switch.js';
import { movedState } from './composer-state.js';
import { Marks } from './marks.js';
import { Sending } from './sending.js';
import { subjectSummary } from './subject-summary.js';

/**
 * @typedef {object} ComposerParts
 * @property {Client} client
 * @property {Layer} layer
 * @property {Options} options
 * @property {Camera} camera
 * @property {Picking} picking
 * @property {OpenPopup} openPopup
 * @property {(state: ComposerState) => boolean} remember Answers whether it would survive a reload.
 * @property {(id: string) => void} onApplied
 * @property {(state: ComposerState, element: Element, way: Way) => void} reopen
 */

/** Where a new comment is written. */
export class Composer {
  #saving = false;
  /** Whether the comment goes on in another composer, on another element. */
  #isMoving = false;
  #aiming;
  #ticket;
  #subject = h('div', { class: 'stack subject' });
  #problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  #spacing = toolButton('spacing', 'Spacing', () => this.#parts.picking.toggleSpacing());
  #exact;
  #attachments;
  #before;
  #subjects;
  #marks;
  #origins;
  #trying;
  #sending;
  #bands;
  #field;
  #buttons;
  #parts;
  #state;

  /**
   * @param {ComposerParts} parts
   * @param {ComposerState} state
   * @param {Element | null} element Null after a reload, when it has to be found again.
   * @param {Way} [way] When the pick has moved here from another element.
   */
  constructor(parts, state, element, way) {
    const { layer, options, picking, openPopup } = parts;
    this.#parts = parts;
    this.#state = state;
    this.#exact = new CameraSwitch(parts.camera, () => this.#try(this.#toggleCamera()));
    this.#subjects = new Subjects(layer, options, state.fingerprint, element);
    this.#attachments = new Attachments(state.id, () => this.#declinePicture());
    this.#before = new BeforePicture(parts, this.#subjects.targets, this.#attachments);
    this.#marks = new Marks(
      { layer, options, subjects: this.#subjects, attachments: this.#attachments, before: this.#before },
      { onChange: () => this.#remember(state.text), onSketching: (isOn) => this.#stepAside(isOn) },
    );
    const { link } = parts.client;
    this.#origins = link.request && new OriginList(() => this.#askForOrigins());
    this.#bands = new SpacingBands(layer);
    this.#trying = new Trying(parts, this.#subjects, {
      onChange: () => this.#remember(state.text),
      onDone: () => this.#focus(),
      onApply: (basis) => this.#save('pending', basis),
      others: () => this.#aiming.alsoMeant,
    });
    this.#sending = new Sending(parts, (rewrite) => {
      this.#field.input.value = rewrite;
      this.#remember(rewrite);
      this.#focus();
    });
    const { targets } = this.#subjects;
    this.popup = openPopup({
      label: 'New annotation',
      targets,
      pin: state.fingerprint.mark ? undefined : h('div', { class: 'new-pin' }),
      holdsText: () =>
        this.#comment !== '' ||
        this.#attachments.hasReferences ||
        this.#marks.hasStrokes ||
        this.popup.element.hidden === true,
      onPlace: () => {
        this.#bands.show(state.fingerprint.spacing && targets[0].measure() ? targets[0].element : null);
        this.#trying.place();
        this.#marks.place();
        this.#aiming?.place();
      },
      onClose: () => {
        this.#before.stop();
        if (!this.#isMoving) this.#attachments.clear();
      },
    });
    this.#aiming = new Aiming({ layer, picking, signal: this.popup.signal }, this.#subjects, way, {
      onScope: () => {
        this.#trying.refresh();
        this.#remember(state.text);
      },
      onMove: (picked, way) => this.#try(this.#moveTo(picked, way)),
      onLetGo: () => this.#focus(),
    });
    this.#ticket = link.request && new TicketCopy(this.popup.element, () => this.#askForTicket());

    const { submitFlow } = options;
    this.#field = textField({
      label: 'Comment',
      placeholder: 'What should change?',
      text: state.text,
      limit: COMMENT_LIMIT,
      onInput: (text) => this.#remember(text),
      onEnter: () => this.#save(submitFlow ? 'draft' : 'pending'),
    });
    this.#buttons = [
      button('Save draft', () => this.#save('draft'), submitFlow ? 'primary' : 'plain'),
      button('Send', () => this.#save('pending'), submitFlow ? 'plain' : 'primary'),
    ];
    this.#layOut();
    this.#addWithShift();
    if (state.fingerprint.spacing && !picking.showsSpacing) picking.toggleSpacing();
    this.#showSubjects();
    if (element) {
      this.#before.take();
      this.#marks.picture();
    }
    this.#focus();
    this.#aiming.resumeFocus();
  }

  update() {
    const { picking } = this.#parts;
    this.#exact.update();
    if (this.#spacing.ariaPressed !== String(picking.showsSpacing)) this.#showSubjects();
  }

  /** Tried values speak for themselves. */
  get #comment() {
    return this.#state.text.trim() || triedInWords(this.#state.fingerprint);
  }

  /** @returns {Subject} */
  get #written() {
    const { fingerprint, route, viewport } = this.#state;
    return { comment: this.#comment, fingerprint, route, viewport };
  }

  #focus() {
    this.#field.input.focus({ preventScroll: true });
  }

  #layOut() {
    const attach = (/** @type {File[]} */ files) => {
      this.#try(this.#attachments.addFiles(files));
      this.#focus();
    };
    takeFiles(this.popup.element, attach);
    const tools = h(
      'div',
      { class: 'lead' },
      toolButton('plus', 'Add an element (Shift+click)', () => this.#pickAnother()),
      this.#spacing,
      attachButton(attach),
      Camera.isAvailable && this.#exact.button,
    );
    const close = h(
      'div',
      { class: 'tools' },
      this.#ticket?.button,
      toolButton('close', 'Close', () => this.popup.leave()),
    );
    fill(
      this.popup.element,
      h('div', { class: 'row top' }, this.#subject, close),
      this.#aiming.crumbs,
      h(
        'div',
        { class: 'stack scroller' },
        this.#field.element,
        this.#exact.note,
        this.#ticket?.note,
        this.#sending.element,
        this.#problem,
        ...this.#aiming.choices,
        h('div', { class: 'folds' }, !this.#state.fingerprint.mark && this.#trying.element, this.#origins?.element),
        // Last, since the picture comes late, and must not take the place that Tab or a click was aimed at.
        this.#attachments.element,
      ),
      this.#trying.footer,
      h('div', { class: 'row end' }, tools, ...this.#buttons),
    );
  }

  #addWithShift() {
    const picker = this.#parts.picking.withShift({
      onPick: (picked) => this.#add(picked),
      // The card gets out of the way of what it covers.
      onHover: (element) => this.popup.element.classList.toggle('yielding', element !== null),
    });
    this.popup.signal.addEventListener('abort', () => {
      picker.cancel();
      this.#bands.remove();
      this.#marks.remove();
      this.#trying.end();
    });
  }

  /** @param {boolean} isAside */
  #stepAside(isAside) {
    this.popup.element.hidden = isAside;
    if (!isAside) this.#focus();
  }

  #pickAnother() {
    this.#stepAside(true);
    this.#parts.picking.start((picked) => {
      this.#stepAside(false);
      if (picked) this.#add(picked);
    });
  }

  /** @param {Picked} picked */
  #add(picked) {
    this.#subjects.toggle(picked);
    this.#showSubjects();
    this.#before.take();
    this.#origins?.refresh();
    this.#parts.layer.announce(`Elements in this comment: ${this.#subjects.targets.length}`);
  }

  /**
   * @param {Picked} picked
   * @param {Way} way
   */
  async #moveTo(picked, way) {
    if (this.#saving || this.#isMoving) return;
    this.#before.stop();
    await this.#attachments.removePictures();
    if (this.#saving || this.popup.signal.aborted) return;
    const [{ element: left, fingerprint: old }] = this.#subjects.targets;
    if (left && old.tried) way.tried.set(left, old.tried);
    this.#trying.end();

    const state = movedState(this.#state, left, picked, this.#parts.options);
    state.fingerprint.tried = way.tried.get(picked.element);
    way.tried.delete(picked.element);
    this.#isMoving = true;
    this.#aiming.handOver();
    this.popup.close();
    this.#parts.reopen(state, picked.element, way);
  }

  #showSubjects() {
    const { picking } = this.#parts;
    this.#spacing.setAttribute('aria-pressed', String(picking.showsSpacing));
    this.#exact.update();
    this.#subjects.recordSpacing(picking.showsSpacing);
    fill(this.#subject, ...subjectSummary(this.#subjects));
    this.#remember(this.#state.text);
    this.popup.follow();
  }

  async #askForOrigins() {
    await this.#subjects.complete();
    const { fingerprint } = this.#state;
    const response = await this.#parts.client.link.request?.('POST', '/origins', { fingerprint });
    return response?.json();
  }

  async #askForTicket() {
    await this.#subjects.complete();
    const annotation = { ...this.#written, status: 'pending', timestamp: Date.now() };
    return this.#parts.client.link.request?.('POST', '/ticket', { annotation });
  }

  async #toggleCamera() {
    this.#focus();
    if (!(await this.#exact.toggle()) || this.popup.signal.aborted) return;
    this.update();
    if (this.#parts.camera.isOn) this.#state.fingerprint.withoutPictures = undefined;
    this.#before.take();
    this.#marks.picture();
  }

  #declinePicture() {
    this.#before.decline();
    this.#marks.erase();
    this.#remember(this.#state.text);
    this.#focus();
  }

  /** @param {Promise<unknown>} work */
  async #try(work) {
    this.#problem.hidden = true;
    await work.catch((error) => Object.assign(this.#problem, { hidden: false, textContent: error.message }));
  }

  /** @param {string} text */
  #remember(text) {
    this.#state.text = text;
    for (const control of [...this.#buttons, this.#ticket?.button])
      control?.toggleAttribute('disabled', !this.#comment);
    this.#ticket?.outdate();
    return this.#parts.remember(this.#state);
  }

  /**
   * @param {'draft' | 'pending'} status
   * @param {string} [basis] Of the edit to apply.
   */
  async #save(status, basis) {
    if (!this.#comment || this.#saving) return;
    this.#saving = true;
    this.popup.element.ariaBusy = 'true';
    this.#field.input.readOnly = true;
    await this.#try(
      this.#sending.send({
        id: this.#state.id,
        subject: this.#written,
        status,
        isToCheck: !this.#trying.hasValues,
        store: (annotation) => this.#store(annotation, basis),
      }),
    );
    this.#saving = false;
    this.popup.element.ariaBusy = null;
    this.#field.input.readOnly = false;
  }

  /**
   * @param {NewAnnotation} annotation
   * @param {string} [basis]
   */
  async #store(annotation, basis) {
    const { client, layer } = this.#parts;
    const { id, operationId } = this.#state;
    this.#trying.end();
    await Promise.all([this.#attachments.ready(), this.#subjects.complete()]);
    if (this.popup.signal.aborted) return false;
    const late = this.#aiming.endWith(() => this.#before.finish());
    await this.#attachments.sendWith(client, annotation, operationId, late, basis);
    this.popup.close();
    if (basis) this.#parts.onApplied(id);
    layer.announce(annotation.status === 'draft' ? 'Draft saved.' : 'Comment saved.');
    return true;
  }
}
