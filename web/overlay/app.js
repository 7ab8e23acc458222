/** @import { OpenLink, View } from '../common/wire/types.js' */
/** @import { Comparer } from './evidence/comparer.js' */
/** @import { Options } from './shell/options.js' */
/** @import { Markers } from './track/markers.js' */
/** @import { OpenPanel, Workspace } from './workspace.js' */

import { statusLook } from '../common/review/status.js';
import { Client } from '../common/wire/client.js';
import { StoredValue } from '../common/wire/storage.js';
import { watchFields } from './runtime/fields.js';
import { Layer } from './shell/layer.js';
import { watchPresses } from './shell/presses.js';
import { pathOf, takeRequestedId, verbatimTest, watchRoute } from './shell/route.js';
import { claim } from './shell/shield.js';
import { watchShortcut } from './shell/shortcut.js';
import { Toolbar } from './shell/toolbar.js';
import { whenIdle } from './shell/waiting.js';

/** What every page pays for: the toolbar and the connection. The rest loads once the page is idle, or used. */
export class Overlay {
  /** @type {View[]} The annotations of the current page. */
  views = [];
  /** @type {Markers | null} */
  markers = null;
  /** @type {Comparer | null} */
  comparer = null;
  /** @type {Workspace | null} */
  workspace = null;
  /** @type {StoredValue<OpenPanel>} An agent's edit can reload the page at any moment. */
  openPanel = new StoredValue('sessionStorage', 'panel');
  /** @type {import('./shell/same-page.js').PageFilter | null} */
  #pageFilter = null;
  #isIdle = false;
  #hasAskedForRest = false;
  #life = new AbortController();
  signal = this.#life.signal;

  /**
   * @param {OpenLink} openLink
   * @param {Options} options
   */
  constructor(openLink, options) {
    this.options = options;
    this.layer = new Layer(this.signal);
    this.layer.setTheme(options.theme);
    const togglePicking = () => this.#inWorkspace((workspace) => workspace.togglePicking());
    this.toolbar = new Toolbar(this.layer, options, {
      onAnnotate: togglePicking,
      onConnection: () => this.#inWorkspace((workspace) => workspace.toggleConnection()),
      onList: () => this.#inWorkspace((workspace) => workspace.toggleList()),
      onMove: () => this.#inWorkspace((workspace) => workspace.mover.toNextCorner()),
      onSubmitDrafts: () => this.submitDrafts(),
      onTour: () => this.#inWorkspace((workspace) => workspace.startTour()),
    });

    const { signal } = this;
    this.client = new Client((listener) => openLink(listener, signal), signal);
    this.client.addEventListener('change', () => this.#render(), { signal });
    this.client.addEventListener('reload', (event) => {
      const { paths } = /** @type {CustomEvent} */ (event).detail;
      this.#with(import('./shell/reload.js'), (module) => module.showChangedFiles(paths));
    });
    let wasCutOff = false;
    this.client.addEventListener('change', () => {
      const { link, serving } = this.client;
      if (link.state !== 'connected') wasCutOff ||= link.state !== 'connecting';
      else if (wasCutOff && serving.watchesFiles) {
        wasCutOff = false;
        this.#with(import('./shell/reload.js'), (module) => module.catchUp());
      }
    });
    this.client.addEventListener('ask', (event) => {
      const { id, question } = /** @type {CustomEvent} */ (event).detail;
      this.#with(import('./questions/answer.js'), async ({ answer }) => {
        this.client.link.answer?.(id, await answer(question, this));
      });
    });
    watchRoute(() => this.#render(), signal);
    watchFields(signal);
    watchPresses(signal);
    if (options.shortcuts) watchShortcut(this.layer.element, togglePicking, signal);
    claim(() => this.toolbar.annotate.ariaPressed === 'true', signal);
    this.#loadRest();

    const id = takeRequestedId();
    if (id) this.openPanel.write({ kind: 'card', id, form: null, reveal: true });
    if (this.openPanel.read()) this.#inWorkspace((workspace) => workspace.update());
    this.#render();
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
    const all = this.client.views;
    this.views = this.#onThisPage(all);
    const open = all.filter((view) => !statusLook(view).settled).length;
    const fixes = all.filter((view) => view.actions.includes('reject')).length;
    this.toolbar.update(this.client, { drafts: this.#drafts().length, fixes, open });
    this.markers?.show(this.views);
    this.comparer?.update(this.views);
    this.workspace?.update();

    if (!this.#isIdle && !this.workspace) return;
    if (!this.markers && this.views.length) this.#loadMarkers();
    if (!this.comparer && this.views.some((view) => view.actions.includes('reject'))) this.#loadComparer();
    if (this.#hasAskedForRest || this.client.link.state === 'offline') return;
    this.#hasAskedForRest = true;
    this.#inWorkspace((workspace) => workspace.update());
  }

  /** @param {View[]} views */
  #onThisPage(views) {
    const path = pathOf(location.pathname);
    const near = views.filter((view) => pathOf(view.annotation.route) === path);
    if (this.#pageFilter) return this.#pageFilter.select(near);
    const isVerbatim = verbatimTest(this.client.serving);
    const sure = near.filter((view) => isVerbatim(view.annotation));
    if (this.#isIdle && sure.length < near.length) this.#loadPageFilter();
    return sure;
  }

  #loadPageFilter() {
    this.#with(import('./shell/same-page.js'), ({ PageFilter }) => {
      if (this.#pageFilter) return;
      this.#pageFilter = new PageFilter(this.client, () => this.#render(), this.signal);
      this.#render();
    });
  }

  #loadMarkers() {
    this.#with(import('./track/markers.js'), ({ Markers }) => {
      const { layer, toolbar, options, signal } = this;
      const parts = { layer, dock: toolbar.dock, options, signal };
      this.markers ??= new Markers(parts, {
        onOpen: (id) => this.#inWorkspace((workspace) => workspace.toggleCard(id)),
        onPresence: () => this.workspace?.update(),
      });
      this.#render();
    });
  }

  #loadComparer() {
    this.#with(import('./evidence/comparer.js'), ({ Comparer }) => {
      const { client, layer, options, signal } = this;
      this.comparer ??= new Comparer({ client, layer, options, signal, camera: () => this.workspace?.camera });
      this.comparer.update(this.views);
    });
  }

  /** The rest is fetched before it is needed, so that a person can comment even after the server has stopped. */
  #loadRest() {
    whenIdle().then(() => {
      this.#isIdle = true;
      if (!this.signal.aborted) this.#render();
    });
    const load = () => this.client.link.state === 'offline' || this.workspace || this.#inWorkspace(() => {});
    const options = { capture: true, passive: true, signal: this.signal };
    this.toolbar.dock.addEventListener('pointerover', load, options);
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, load, options);
  }

  /** @param {(workspace: Workspace) => void} work */
  #inWorkspace(work) {
    // At once, or the click that follows Alt+A could get to the page first.
    if (this.workspace) return work(this.workspace);
    // A browser remembers a module that failed to load, so none is asked of a server that is known to be down.
    if (this.client.link.state === 'offline') return this.toolbar.showLoadFailure(true);
    this.#with(import('./workspace.js'), ({ Workspace }) => {
      const { client, layer, toolbar, options, signal, openPanel } = this;
      this.workspace ??= new Workspace({
        client,
        layer,
        toolbar,
        options,
        signal,
        openPanel,
        markers: () => this.markers,
        isOnRoute: (id) => this.views.some((view) => view.annotation.id === id),
        onCameraStart: () => this.comparer?.update(),
      });
      // An open card must not lose its marker while this loads.
      this.#loadPageFilter();
      work(this.workspace);
    });
  }

  /**
   * @template Module
   * @param {Promise<Module>} importing
   * @param {(module: Module) => void} work
   */
  #with(importing, work) {
    importing
      .then(
        (module) => this.signal.aborted || work(module),
        (error) => {
          this.toolbar.showLoadFailure(false);
          throw error;
        },
      )
      .catch((error) => console.error('remarq failed.', error));
  }
}
