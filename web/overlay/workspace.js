/** @import { Overlay } from './app.js' */
/** @import { CardState } from './panels/card.js' */
/** @import { ComposerState } from './panels/composer.js' */
/** @import { Popup } from './panels/popup.js' */
/** @import { Picked } from './pick/picker.js' */

import { Notices } from '../common/review/notices.js';
import { reviewStyles } from '../common/review/review.js';
import { h } from '../common/ui/dom.js';
import { icon } from '../common/ui/icons.js';
import { Camera } from './evidence/camera.js';
// These come along, so that a comment gets its pin even if the server stops while it is being typed.
import './evidence/comparer.js';
import './track/markers.js';
import { Card } from './panels/card.js';
import { Composer } from './panels/composer.js';
import { ConnectionPanel } from './panels/connection-panel.js';
import { List } from './panels/list.js';
import { panelStyles } from './panels/styles.js';
import { Picker } from './pick/picker.js';
import { Mover } from './shell/mover.js';

/** @typedef {ComposerState | CardState} OpenPanel */

/**
 * @typedef {object} Panel
 * @property {Popup} popup
 * @property {() => void} [update] Called when the annotations, their elements or the connection changed.
 */

/** Everything that follows a click: the picker, and the one panel that is open. */
export class Workspace {
  showsSpacing = false;
  /** @type {Picker | null} */
  #picker = null;
  /** @type {Panel | null} */
  #panel = null;
  /** @type {OpenPanel | null} What was open before the page reloaded, until it can be shown again. */
  #interrupted;
  #spacing = h(
    'button',
    {
      type: 'button',
      title: 'S',
      'aria-keyshortcuts': 'S',
      'aria-pressed': 'false',
      onclick: () => this.toggleSpacing(),
    },
    icon('spacing'),
    'Spacing',
  );
  #pickingBar = h(
    'div',
    { class: 'toolbar picking', onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    h(
      'span',
      {},
      'Pick an element',
      h('span', { class: 'keys' }, h('kbd', {}, '↑'), h('kbd', {}, '↓'), 'parent, child'),
    ),
    this.#spacing,
  );
  #notices;
  #overlay;

  /** @param {Overlay} overlay */
  constructor(overlay) {
    this.#overlay = overlay;
    this.#interrupted = overlay.openPanel.read();
    overlay.layer.adopt(...reviewStyles, panelStyles);
    this.camera = new Camera(overlay);
    this.mover = new Mover(overlay);
    this.#notices = new Notices(overlay.client);
    overlay.toolbar.dock.append(this.#notices.element);
    overlay.signal.addEventListener('abort', () => this.#picker?.cancel());
  }

  get panel() {
    return this.#panel?.popup.signal.aborted ? null : this.#panel;
  }

  update() {
    this.#notices.update();
    this.#resume();
    this.panel?.update?.();
  }

  togglePicking() {
    if (this.#picker) this.#picker.cancel();
    else if (this.#makeRoom()) {
      this.pick((picked) => {
        if (picked) this.#panel = Composer.begin(this.#overlay, this, picked);
      });
    }
  }

  /** @param {(picked: Picked | null) => void} onEnd */
  pick(onEnd) {
    const end = (/** @type {Picked | null} */ picked) => {
      this.#picker = null;
      this.#showPicking(false);
      onEnd(picked);
    };
    this.#picker = new Picker(this.#overlay, { onPick: end, onCancel: () => end(null) });
    this.#showPicking(true);
    this.#overlay.layer.announce('Click an element, or choose one with the arrow keys and Enter. Escape cancels.');
  }

  toggleSpacing() {
    this.showsSpacing = !this.showsSpacing;
    this.#spacing.setAttribute('aria-pressed', String(this.showsSpacing));
    this.#picker?.draw();
    this.panel?.update?.();
  }

  /**
   * @param {string} id
   * @param {boolean} [reveal] Whether to scroll to its element.
   */
  toggleCard(id, reveal = false) {
    const wasOpen = this.panel instanceof Card && this.panel.id === id;
    if (this.#makeRoom() && !wasOpen) this.#openCard({ kind: 'card', id, form: null, reveal });
  }

  /** @param {CardState} state Opens when its page shows, with or without a reload. */
  expect(state) {
    this.#interrupted = state;
    this.#overlay.openPanel.write(state);
  }

  toggleConnection() {
    const wasOpen = this.panel instanceof ConnectionPanel;
    if (this.#makeRoom() && !wasOpen) this.#panel = new ConnectionPanel(this.#overlay);
  }

  toggleList() {
    const wasOpen = this.panel instanceof List;
    if (this.#makeRoom() && !wasOpen) this.#panel = new List(this.#overlay, (id) => this.toggleCard(id, true));
  }

  /** @param {boolean} picking */
  #showPicking(picking) {
    const { toolbar, markers } = this.#overlay;
    toolbar.showPicking(picking);
    markers?.setPassive(picking);
    if (picking) toolbar.dock.firstChild?.after(this.#pickingBar);
    else this.#pickingBar.remove();
  }

  /** Ends whatever is going on, unless that would throw away typed text. */
  #makeRoom() {
    this.#picker?.cancel();
    if (this.panel?.popup.dismiss() === false) return false;
    this.#interrupted = null;
    return true;
  }

  /** @param {CardState} state */
  #openCard(state) {
    const view = this.#overlay.client.view(state.id);
    if (view) this.#panel = new Card(this.#overlay, this.camera, view, state);
  }

  #resume() {
    const state = this.#interrupted;
    const { client, markers, views } = this.#overlay;
    if (!state) return;
    if (state.kind === 'card') {
      // Typed text comes back on any page. A card without any waits for its own.
      const isHere = views.some((view) => view.annotation.id === state.id);
      if (isHere ? !markers?.get(state.id) : !(state.form?.text && client.view(state.id))) return;
    }
    this.#interrupted = null;
    if (state.kind === 'card') this.#openCard(state);
    else this.#panel = new Composer(this.#overlay, this, state, null);
  }
}
