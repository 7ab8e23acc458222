/** @import { Client } from '../../common/wire/client.js' */
/** @import { ConnectionState } from '../../common/wire/types.js' */
/** @import { Layer } from './layer.js' */
/** @import { Options } from './options.js' */
import { h, stylesheet } from '../../common/ui/dom.js';
import { icon } from '../../common/ui/icons.js';
import { StoredValue } from '../../common/wire/storage.js';

/** @type {Record<Exclude<ConnectionState, 'connected'>, string>} */
const TROUBLES = {
  connecting: 'Connecting',
  offline: 'Offline',
  unreachable: 'Offline',
  unpaired: 'Not paired',
  forbidden: 'Origin not allowed',
  incompatible: 'Incompatible server',
  'other-project': 'Different project',
  'store-failed': 'Store failed',
};
const AGENTS = { waiting: 'Agent waiting', connected: 'Agent connected', none: 'No agent' };

const styles = stylesheet(`
.dock { position: fixed; z-index: 2; display: flex; flex-direction: column; gap: 10px; max-width: calc(100vw - 32px);
  pointer-events: none; }
.dock > * { pointer-events: auto; }
.dock[data-position^=top] { top: 16px; }
.dock[data-position^=bottom] { bottom: max(16px, env(safe-area-inset-bottom)); flex-direction: column-reverse; }
.dock[data-position$=left] { left: 16px; align-items: start; }
.dock[data-position$=right] { right: 16px; align-items: end; }
.toolbar { color-scheme: dark; display: flex; max-width: 100%; padding: 4px; border-radius: 24px;
  background: #17171c; color: var(--text); box-shadow: var(--shadow); -webkit-user-select: none; user-select: none; }
.toolbar button { flex: none; gap: 7px; height: 32px; padding: 0 12px; border-radius: 20px; outline-offset: 0; }
.toolbar button:hover, .toolbar [aria-expanded=true] { background: #ffffff1a; }
.toolbar .annotate { padding-left: 10px; }
.toolbar button[aria-pressed=true] { background: var(--accent); color: #fff; }
.toolbar .grip { width: 24px; padding: 0 0 0 3px; color: #8a8a96; cursor: grab; touch-action: none; }
.grip svg { stroke-width: 2; }
.toolbar .all { gap: 5px; padding: 0 9px; font-size: 12px; }
.count { min-width: 18px; padding: 0 5px; border-radius: 9px; background: var(--accent); font-size: 11px;
  line-height: 18px; }
.toolbar .connection { flex: initial; min-width: 0; padding: 0 9px 0 7px; color: var(--muted); font-size: 12px; }
.connection span { overflow: hidden; text-overflow: ellipsis; }
.connection::before { content: ""; flex: none; width: 8px; height: 8px; border: 1.5px solid #4cd28a; border-radius: 50%; }
.connection[data-tone=ready]::before { background: #4cd28a; box-shadow: 0 0 0 3px #4cd28a2e; }
.connection[data-tone=unknown]::before { border-color: currentColor; }
.toolbar .connection[data-tone=trouble] { color: #ffc670; }
.connection[data-tone=trouble]::before { border: 0; border-radius: 2px; background: currentColor; rotate: 45deg; }
.load-failure { max-width: 280px; padding: 10px 14px; border-radius: 14px; background: var(--surface);
  box-shadow: var(--shadow); }
@media (pointer: coarse) { .toolbar button { height: 40px; } }
@media (max-width: 400px) {
  .dock { max-width: calc(100vw - 16px); margin: 0 -8px; }
  .toolbar .annotate { gap: 5px; padding: 0 9px 0 7px; }
  .toolbar .all { padding: 0 5px; }
  .toolbar .connection { gap: 5px; padding: 0 4px; line-height: 13px; text-align: left; white-space: normal; }
}
`);

/** The pill in the corner. */
export class Toolbar {
  /** @type {StoredValue<Options['position']>} */
  #corner = new StoredValue('localStorage', 'position');
  #draftCount = h('span', { class: 'count', 'aria-hidden': 'true' });
  #fixCount = h('span', { class: 'count', 'aria-hidden': 'true' });
  #openCount = h('span');
  #summary = h('span');
  #failure = h('p', { class: 'load-failure', role: 'alert', hidden: true });
  #failureIsPassing = false;
  #submit;
  #tour;
  #layer;

  /**
   * @param {Layer} layer
   * @param {Options} options
   * @param {Record<'onAnnotate' | 'onSubmitDrafts' | 'onTour' | 'onConnection' | 'onList' | 'onMove', () => void>} handlers
   */
  constructor(layer, { position, shortcuts }, { onAnnotate, onSubmitDrafts, onTour, onConnection, onList, onMove }) {
    this.#layer = layer;
    const shortcut = shortcuts && { title: 'Alt+A', 'aria-keyshortcuts': 'Alt+A' };
    this.annotate = h(
      'button',
      { type: 'button', class: 'annotate', 'aria-pressed': 'false', ...shortcut, onclick: onAnnotate },
      icon('annotate'),
      'Annotate',
    );
    const submit = h('button', { type: 'button', onclick: onSubmitDrafts }, 'Submit drafts', this.#draftCount);
    const named = (/** @type {string} */ name) => ({ type: 'button', 'aria-label': name, title: name });
    this.grip = h('button', { ...named('Move toolbar'), class: 'grip', onclick: onMove }, icon('grip'));
    this.list = h(
      'button',
      { ...named('All annotations'), class: 'all', 'aria-haspopup': 'dialog', onclick: onList },
      icon('list'),
      this.#openCount,
    );
    this.connection = h(
      'button',
      { type: 'button', class: 'connection', 'aria-haspopup': 'dialog', onclick: onConnection },
      this.#summary,
    );
    // The page keeps its focus, and with it any menu that closes on blur.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const buttons = [this.grip, this.connection, this.list, this.annotate];
    const pill = h('div', { class: 'toolbar', role: 'group', 'aria-label': 'remarq', onmousedown }, ...buttons);
    this.#submit = h('div', { class: 'toolbar', onmousedown }, submit);
    const tour = h('button', { type: 'button', onclick: onTour }, 'Review fixes', this.#fixCount);
    this.#tour = h('div', { class: 'toolbar start-tour', onmousedown }, tour);
    /** The toolbar's corner, where other things can stack. */
    this.dock = h(
      'div',
      { class: 'dock', 'data-position': this.#corner.read() ?? position },
      pill,
      this.#submit,
      this.#tour,
      this.#failure,
    );
    layer.adopt(styles);
    layer.element.append(this.dock);
  }

  get corner() {
    return /** @type {Options['position']} */ (this.dock.dataset.position);
  }

  set corner(corner) {
    this.dock.dataset.position = corner;
    this.#corner.write(corner);
  }

  /** @param {boolean} picking */
  showPicking(picking) {
    this.annotate.setAttribute('aria-pressed', String(picking));
  }

  /** @param {boolean} passing Whether it ends when the server is back. */
  showLoadFailure(passing) {
    this.#failure.textContent = `The rest of remarq cannot load. Start its server${passing ? '' : ', then reload'}.`;
    this.#failure.hidden = false;
    this.#failureIsPassing = passing;
  }

  /**
   * @param {Client} client
   * @param {{drafts: number, fixes: number, open: number}} counts
   */
  update(client, { drafts, fixes, open }) {
    this.#openCount.hidden = !open;
    this.#openCount.textContent = String(open);
    this.list.setAttribute('aria-label', open ? `All annotations, ${open} open` : 'All annotations');
    if (this.#failureIsPassing && client.link.state !== 'offline') this.#failure.hidden = true;
    const focused = this.#layer.root.activeElement;
    if ((!drafts && this.#submit.contains(focused)) || (!fixes && this.#tour.contains(focused))) this.annotate.focus();
    this.#tour.hidden = !fixes;
    this.#fixCount.textContent = String(fixes);
    this.#submit.hidden = !drafts;
    this.#draftCount.textContent = String(drafts);

    const { text, tone } = connectionSummary(client);
    if (text === this.#summary.textContent) return;
    if (tone === 'trouble' || this.connection.dataset.tone === 'trouble') this.#layer.announce(`remarq: ${text}`);
    this.#summary.textContent = text;
    this.connection.dataset.tone = tone;
    this.connection.setAttribute('aria-label', `Connection: ${text}`);
  }
}

/** @param {Client} client */
export function connectionSummary({ link: { state, isDirect }, agent, unsent, sendFailure }) {
  if (state === 'connected' && !sendFailure) {
    if (isDirect) return { text: 'Connected', tone: 'ready' };
    return { text: AGENTS[agent], tone: agent === 'none' ? 'alone' : 'ready' };
  }
  const trouble = state === 'connected' ? 'Not saving' : TROUBLES[state];
  const text = unsent.length ? `${trouble}, ${unsent.length} unsent` : trouble;
  return { text, tone: state === 'connecting' ? 'unknown' : 'trouble' };
}
