/** @import { View } from '../common/types.js' */
/** @import { Options } from './api.js' */
/** @import { Markers } from './markers.js' */
/** @import { OpenPanel, Workspace } from './workspace.js' */
import { Client } from '../common/client.js';
import { StoredValue } from '../common/storage.js';
import { Layer } from './layer.js';
import { allWindows } from './page-tree.js';
import { showChangedFiles } from './reload.js';
import { currentRouteTest, watchRoute } from './route.js';
import { Toolbar } from './toolbar.js';

/** What every page pays for: the toolbar and the connection. Markers and the workspace load when first needed. */
export class Overlay {
  /** @type {View[]} The annotations of the current route. */
  views = [];
  /** @type {Markers | null} */
  markers = null;
  /** @type {StoredValue<OpenPanel>} An agent's edit can reload the page at any moment. */
  openPanel = new StoredValue('sessionStorage', 'panel');
  /** @type {Workspace | null} */
  #workspace = null;
  #life = new AbortController();
  signal = this.#life.signal;

  /**
   * @param {string} base
   * @param {Options} options
   */
  constructor(base, options) {
    this.options = options;
    this.layer = new Layer(this.signal);
    this.layer.setTheme(options.theme);
    this.toolbar = new Toolbar(this.layer, options, {
      onAnnotate: () => this.#inWorkspace((workspace) => workspace.togglePicking()),
      onConnection: () => this.#inWorkspace((workspace) => workspace.toggleConnection()),
      onSubmitDrafts: () => this.submitDrafts(),
    });

    const { signal } = this;
    this.client = new Client(base, signal);
    this.client.addEventListener('change', () => this.#render(), { signal });
    this.client.addEventListener('reload', (event) => showChangedFiles(/** @type {CustomEvent} */ (event).detail));
    watchRoute(() => this.#render(), signal);
    if (options.shortcuts) this.#listenForShortcut();

    this.#render();
    if (this.openPanel.read()) this.#inWorkspace((workspace) => workspace.update());
  }

  async submitDrafts() {
    for (const { annotation } of this.#drafts()) await this.client.act(annotation.id, { action: 'submit' });
  }

  destroy() {
    this.#life.abort();
  }

  #drafts() {
    return this.views.filter((view) => view.actions.includes('submit'));
  }

  #render() {
    const isHere = currentRouteTest();
    this.views = this.client.views.filter((view) => isHere(view.annotation.route));
    this.toolbar.update(this.client, this.#drafts().length);
    this.markers?.show(this.views);
    this.#workspace?.update();

    if (!this.markers && this.views.length) this.#loadMarkers();
    if (!this.#workspace && this.client.refused.length) {
      this.#inWorkspace((workspace) => workspace.update());
    }
  }

  async #loadMarkers() {
    const module = await this.#load(import('./markers.js'));
    if (!module || this.markers) return;
    this.markers = new module.Markers(this, (id) => this.#inWorkspace((workspace) => workspace.toggleCard(id)));
    this.#render();
  }

  /** @param {(workspace: Workspace) => void} work */
  async #inWorkspace(work) {
    const module = await this.#load(import('./workspace.js'));
    if (!module) return;
    this.#workspace ??= new module.Workspace(this);
    work(this.#workspace);
  }

  /**
   * @template Module
   * @param {Promise<Module>} importing
   * @returns {Promise<Module | null>}
   */
  async #load(importing) {
    const module = await importing.catch((error) => {
      console.error('remarq could not load part of its overlay.', error);
      this.toolbar.showLoadFailure();
      return null;
    });
    return this.signal.aborted ? null : module;
  }

  #listenForShortcut() {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.code !== 'KeyA' || !event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
      // On a Mac, Option+A types a letter.
      const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
      if (event.key !== 'a' && target.matches?.(':read-write')) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#inWorkspace((workspace) => workspace.togglePicking());
    };
    const options = { capture: true, signal: this.signal };
    const listenIn = (/** @type {Window} */ view) => view.addEventListener('keydown', onKey, options);
    listenIn(window);
    this.layer.element.addEventListener('keydown', onKey, options);
    // The window blurs when focus moves into a frame, whose keys never reach it.
    addEventListener('blur', () => allWindows().forEach(listenIn), { signal: this.signal });
  }
}
