/** @import { Point } from '../common/types.js' */
/** @import { Overlay } from './app.js' */
/** @import { CardState } from './panels/card.js' */
/** @import { ComposerState } from './panels/composer.js' */
/** @import { Popup } from './panels/popup.js' */
import { historyStyles } from '../common/history.js';
import { newAnnotationId, newOperationId } from '../common/ids.js';
import { capture } from './fingerprint/capture.js';
import { Reader } from './fingerprint/reader.js';
// Markers come along, so that the first comment gets its pin even if the server stops while it is being typed.
import './markers.js';
import { Card } from './panels/card.js';
import { Composer } from './panels/composer.js';
import { ConnectionPanel } from './panels/connection-panel.js';
import { Notices } from './panels/notices.js';
import { panelStyles } from './panels/styles.js';
import { Picker } from './picker.js';
import { currentRoute } from './route.js';

/** @typedef {ComposerState | CardState} OpenPanel */

/**
 * @typedef {object} Panel
 * @property {Popup} popup
 * @property {() => void} [update] Called when the annotations or the connection changed.
 */

/** Everything that follows a click: the picker, and the one panel that is open. */
export class Workspace {
  /** @type {Picker | null} */
  #picker = null;
  /** @type {Panel | null} */
  #panel = null;
  /** @type {OpenPanel | null} What was open before the page reloaded, until it can be shown again. */
  #interrupted;
  #notices;
  #overlay;

  /** @param {Overlay} overlay */
  constructor(overlay) {
    this.#overlay = overlay;
    this.#interrupted = overlay.openPanel.read();
    overlay.layer.adopt(panelStyles, historyStyles);
    this.#notices = new Notices(overlay);
    overlay.signal.addEventListener('abort', () => this.#picker?.cancel());
  }

  update() {
    this.#notices.update();
    this.#resume();
    this.#openPanel?.update?.();
  }

  togglePicking() {
    if (this.#picker) this.#picker.cancel();
    else if (this.#makeRoom()) {
      const { toolbar, layer } = this.#overlay;
      this.#picker = new Picker(this.#overlay, (pick) => {
        this.#picker = null;
        toolbar.showPicking(false);
        if (pick) this.#compose(pick);
      });
      toolbar.showPicking(true);
      layer.announce('Click an element, or choose one with the arrow keys and Enter. Escape cancels.');
    }
  }

  /** @param {string} id */
  toggleCard(id) {
    const wasOpen = this.#openPanel instanceof Card && this.#openPanel.id === id;
    if (this.#makeRoom() && !wasOpen) this.#panel = new Card(this.#overlay, { kind: 'card', id, form: null });
  }

  toggleConnection() {
    const wasOpen = this.#openPanel instanceof ConnectionPanel;
    if (this.#makeRoom() && !wasOpen) this.#panel = new ConnectionPanel(this.#overlay);
  }

  get #openPanel() {
    return this.#panel?.popup.signal.aborted ? null : this.#panel;
  }

  /** Ends whatever is going on, unless that would throw away typed text. */
  #makeRoom() {
    if (this.#openPanel?.popup.dismiss() === false) return false;
    this.#interrupted = null;
    this.#picker?.cancel();
    return true;
  }

  /** @param {{element: Element, point: Point}} pick */
  #compose({ element, point }) {
    /** @type {ComposerState} */
    const state = {
      kind: 'composer',
      id: newAnnotationId(),
      operationId: newOperationId(),
      fingerprint: capture(element, point, new Reader(this.#overlay.options)),
      route: currentRoute(),
      viewport: `${innerWidth}x${innerHeight}`,
      text: '',
    };
    this.#panel = new Composer(this.#overlay, state, element);
  }

  #resume() {
    const state = this.#interrupted;
    if (!state || (state.kind === 'card' && !this.#overlay.markers?.get(state.id))) return;
    this.#interrupted = null;
    if (state.kind === 'card') this.#panel = new Card(this.#overlay, state);
    else this.#panel = new Composer(this.#overlay, state, null);
  }
}
