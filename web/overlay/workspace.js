/** @import { Held } from '../common/review/verdicts.js' */
/** @import { Client } from '../common/wire/client.js' */
/** @import { StoredValue } from '../common/wire/storage.js' */
/** @import { Way } from './panels/breadcrumb.js' */
/** @import { CardParts, CardState } from './panels/card.js' */
/** @import { ComposerState } from './panels/composer-state.js' */
/** @import { OpenPopup } from './panels/popup.js' */
/** @import { Picked } from './pick/picker.js' */
/** @import { Layer } from './shell/layer.js' */
/** @import { Options } from './shell/options.js' */
/** @import { Toolbar } from './shell/toolbar.js' */
/** @import { Tour } from './tour/tour.js' */
/** @import { Markers } from './track/markers.js' */

import { formOf } from '../common/review/forms.js';
import { Notices } from '../common/review/notices.js';
import { reviewStyles } from '../common/review/review.js';
import { UndoBar } from '../common/review/undo-bar.js';
import { Verdicts } from '../common/review/verdicts.js';
import { Camera } from './evidence/camera.js';
import { loadDrawing, wantsPictures } from './evidence/pictures.js';
// These come along, so that a comment gets its pin even if the server stops while it is being typed.
import './evidence/comparer.js';
import './track/covers.js';
import { Card } from './panels/card.js';
import { Composer } from './panels/composer.js';
import { composerState } from './panels/composer-state.js';
import { ConnectionPanel } from './panels/connection-panel.js';
import { List } from './panels/list.js';
import { Popup } from './panels/popup.js';
import { panelStyles } from './panels/styles.js';
import { Picking } from './pick/picking.js';
import { Mover } from './shell/mover.js';
import { followPinch } from './shell/pinch.js';
import './shell/same-page.js';
import { chosenMarkers } from './track/markers.js';

/** @typedef {ComposerState | CardState} OpenPanel */

/**
 * @typedef {object} Panel
 * @property {Popup} popup
 * @property {() => void} [update] Called when the annotations, their elements or the connection changed.
 */

/**
 * @typedef {object} WorkspaceParts
 * @property {Client} client
 * @property {Layer} layer
 * @property {Toolbar} toolbar
 * @property {Options} options
 * @property {AbortSignal} signal
 * @property {StoredValue<OpenPanel>} openPanel
 * @property {() => Markers | null} markers There are none until the route has an annotation.
 * @property {(id: string) => boolean} isOnRoute
 * @property {() => void} onCameraStart
 */

/** Everything that follows a click. It keeps one panel open at a time, and hands each the parts that it uses. */
export class Workspace {
  /** @type {Panel | null} */
  #panel = null;
  /** @type {OpenPanel | null} What was open before the page reloaded, until it can be shown again. */
  #interrupted;
  /** @type {Tour | null} */
  #tour = null;
  #picking;
  #notices;
  #verdicts;
  #parts;

  /** @param {WorkspaceParts} parts */
  constructor(parts) {
    const { client, layer, toolbar, options, signal, openPanel, markers, onCameraStart } = parts;
    this.#parts = parts;
    this.#interrupted = openPanel.read();
    layer.adopt(...reviewStyles, panelStyles);
    this.camera = new Camera(layer, signal, onCameraStart);
    // Fetched now, since the server may stop before it is needed. A failure shows when a picture is taken.
    if (wantsPictures(client, options)) loadDrawing().catch(() => {});
    followPinch(toolbar, signal);
    this.mover = new Mover(toolbar, layer, () => this.panel?.popup.follow());
    this.#picking = new Picking(
      { layer, toolbar, options },
      { onToggle: (isOn) => markers()?.setPassive(isOn), onSpacing: () => this.panel?.update?.() },
    );
    this.#notices = new Notices(client);
    this.#verdicts = new Verdicts(signal);
    this.#verdicts.addEventListener('undone', (event) => this.#returnTo(/** @type {CustomEvent} */ (event).detail));
    toolbar.dock.append(this.#notices.element, new UndoBar(this.#verdicts, { isFloating: true }).element);
    signal.addEventListener('abort', () => this.#picking.cancel());
  }

  get panel() {
    return this.#panel?.popup.signal.aborted ? null : this.#panel;
  }

  update() {
    this.#notices.update();
    this.#loadFinishedIfShown();
    this.#resume();
    this.#tour?.update();
    this.panel?.update?.();
  }

  togglePicking() {
    if (this.#picking.isOn) this.#picking.cancel();
    else if (this.#makeRoom()) {
      const compose = (/** @type {Picked | null} */ picked) =>
        picked && this.#openComposer(composerState(picked, this.#parts.options), picked.element);
      this.#picking.start(compose, { offersMarks: true });
    }
  }

  /**
   * @param {string} id
   * @param {boolean} [reveal] Whether to scroll to its element.
   */
  toggleCard(id, reveal = false) {
    const wasOpen = this.panel instanceof Card && this.panel.id === id;
    if (this.#makeRoom() && !wasOpen) this.#openCard({ kind: 'card', id, form: null, reveal });
  }

  startTour() {
    this.#withTour((tour) => tour.begin());
  }

  toggleConnection() {
    const wasOpen = this.panel instanceof ConnectionPanel;
    if (!this.#makeRoom() || wasOpen) return;
    const { client, layer, toolbar, options } = this.#parts;
    this.#panel = new ConnectionPanel({
      client,
      layer,
      options,
      opener: toolbar.connection,
      openPopup: this.#openPopup,
    });
  }

  toggleList() {
    const wasOpen = this.panel instanceof List;
    if (!this.#makeRoom() || wasOpen) return;
    const { client, layer, toolbar } = this.#parts;
    this.#panel = new List(
      { client, layer, opener: toolbar.list, openPopup: this.#openPopup, markerOf: this.#markerOf },
      {
        onDisplay: () => {
          this.#loadFinishedIfShown();
          this.#parts.markers()?.place();
        },
        onOpen: (id) => this.toggleCard(id, true),
        onLeave: (id) => this.#expectCard(id),
      },
    );
  }

  #loadFinishedIfShown() {
    const { client } = this.#parts;
    if (client.omitted && chosenMarkers.read() === 'all') client.loadOmitted();
  }

  /** @type {OpenPopup} */
  #openPopup = (content) => {
    const { layer, toolbar, options, signal, openPanel } = this.#parts;
    const popup = new Popup({ layer, toolbar, options, signal, forget: () => openPanel.write(null) }, content);
    // Pins keep clear of a fix while its card is open.
    const placePins = () => queueMicrotask(() => this.#parts.markers()?.place());
    popup.signal.addEventListener('abort', placePins);
    placePins();
    return popup;
  };

  /** @param {(tour: Tour) => void} work */
  async #withTour(work) {
    const { client, layer, toolbar, options, signal } = this.#parts;
    // A browser remembers a module that failed to load, so none is asked of a server that is known to be down.
    if (!this.#tour && client.link.state === 'offline') return toolbar.showLoadFailure(true);
    const module = await import('./tour/tour.js').catch(() => toolbar.showLoadFailure(false));
    if (!module || signal.aborted || !this.#makeRoom()) return;
    this.#tour = new module.Tour({
      client,
      layer,
      toolbar,
      options,
      verdicts: this.#verdicts,
      markerOf: this.#markerOf,
      openPopup: this.#openPopup,
      remember: this.#remember,
      openCard: (state, parts) => this.#openCard(state, parts),
    });
    work(this.#tour);
  }

  /** @param {string} id */
  #markerOf = (id) => this.#parts.markers()?.get(id);

  /** @param {OpenPanel} state */
  #remember = (state) => this.#parts.openPanel.write(state);

  /** @param {string} id Its card opens when its page shows, with or without a reload. */
  #expectCard(id) {
    this.#interrupted = { kind: 'card', id, form: null, reveal: true };
    this.#remember(this.#interrupted);
  }

  /** @param {Held} undone */
  #returnTo({ entry }) {
    this.#parts.layer.announce('Undone.');
    /** @type {CardState} */
    const state = { kind: 'card', id: entry.annotationId, form: formOf(entry.body) };
    if (this.panel?.popup.objects()) return;
    if (this.#tour && !this.#tour.isOver) this.#tour.resume(state);
    else if (this.#makeRoom()) this.#openCard(state);
  }

  /** Ends whatever is going on, unless that would throw away typed text. */
  #makeRoom() {
    this.#picking.cancel();
    if (this.panel?.popup.dismiss() === false) return false;
    this.#tour?.end();
    this.#interrupted = null;
    return true;
  }

  /**
   * @param {ComposerState} state
   * @param {Element | null} element
   * @param {Way} [way]
   */
  #openComposer(state, element, way) {
    const { client, layer, options } = this.#parts;
    const parts = {
      client,
      layer,
      options,
      camera: this.camera,
      picking: this.#picking,
      reopen: this.#openComposer.bind(this),
      onApplied: (/** @type {string} */ id) => this.#expectCard(id),
      openPopup: this.#openPopup,
      remember: this.#remember,
    };
    this.#panel = new Composer(parts, state, element, way);
  }

  /**
   * @param {CardState} state
   * @param {Partial<CardParts>} [otherParts]
   */
  #openCard(state, otherParts) {
    const { client, options } = this.#parts;
    const view = client.view(state.id);
    if (!view) return;
    const parts = {
      client,
      verdicts: this.#verdicts,
      qualityGate: options.qualityGate,
      camera: this.camera,
      markerOf: this.#markerOf,
      openPopup: this.#openPopup,
      remember: this.#remember,
    };
    const card = new Card({ ...parts, ...otherParts }, view, state);
    this.#panel = card;
    return card;
  }

  #resume() {
    const state = this.#interrupted;
    const { client, isOnRoute } = this.#parts;
    if (!state) return;
    if (state.kind === 'card') {
      if (!client.view(state.id)) client.loadOmitted();
      // Typed text comes back on any page. So does the tour. Any other card waits for its own.
      const fitsAnyPage = state.form?.text || state.tour;
      const isReady = isOnRoute(state.id) ? this.#markerOf(state.id) : fitsAnyPage && client.view(state.id);
      if (!isReady) return;
    }
    this.#interrupted = null;
    if (state.kind !== 'card') this.#openComposer(state, null);
    else if (state.tour) this.#withTour((tour) => tour.resume(state));
    else this.#openCard(state);
  }
}
