/** @import { Client } from '../../common/wire/client.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { OpenPopup } from './popup.js' */
import { button, labelled, note, prose, select, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { preferences } from '../../common/ui/preferences.js';
import { chosenPictures, wantsPictures } from '../evidence/pictures.js';
import { connectionSummary } from '../shell/toolbar.js';
import { JoinForm } from './join-form.js';

const KEPT = 'What you write waits in this browser and is sent later.';
/** @type {['on' | 'off', string][]} */
const PICTURE_CHOICES = [
  ['on', 'With every comment and fix'],
  ['off', 'Off'],
];

/** Says what the connection's state means and what to do about it, and takes the token when one is needed. */
export class ConnectionPanel {
  #title = h('h2');
  #advice = note();
  #token = h('input', {
    class: 'field',
    'aria-label': 'Token',
    placeholder: 'Token',
    autocomplete: 'off',
    spellcheck: 'false',
  });
  #problem = h('p', { class: 'problem', role: 'alert', hidden: true }, 'The server did not accept that token.');
  #pairing = h('div', { class: 'stack' });
  #preferences;
  #client;

  /** @param {{client: Client, layer: Layer, options: Options, opener: HTMLElement, openPopup: OpenPopup}} parts */
  constructor({ client, layer, options, opener, openPopup }) {
    this.#client = client;
    this.popup = openPopup({ label: 'Connection', opener });
    this.#token.addEventListener('keydown', (event) => event.key === 'Enter' && this.#pair());
    const pair = button('Pair', () => this.#pair(), 'primary');
    const close = h(
      'div',
      { class: 'tools' },
      toolButton('close', 'Close', () => this.popup.close()),
    );
    this.#preferences = h('div', { class: 'preferences' }, ...preferences(this.#client.link, layer.element));
    if (options.pictures !== false) this.#preferences.append(picturesSwitch(client, options));
    fill(this.popup.element, h('div', { class: 'row' }, this.#title, close), this.#advice, this.#preferences);
    const { link } = this.#client;
    const join = link.isDirect ? new JoinForm(link, () => this.popup.close()) : null;
    if (join) this.#pairing = join.element;
    else fill(this.#pairing, this.#token, this.#problem, h('div', { class: 'row end' }, pair));
    this.update();
    (this.#pairing.isConnected ? (join ?? this.#token) : this.popup.element).focus({ preventScroll: true });
  }

  update() {
    this.#title.textContent = connectionSummary(this.#client).text;
    fill(this.#advice, ...prose(advice(this.#client)));
    const { state, isDirect, wantsToken = state === 'unpaired' } = this.#client.link;
    // The form for joining asks for the name itself.
    this.#preferences.hidden = Boolean(isDirect) && state === 'unpaired';
    if (!wantsToken) this.#pairing.remove();
    else if (!this.#pairing.isConnected) this.#advice.after(this.#pairing);
  }

  async #pair() {
    if (!this.#token.value.trim()) return;
    this.#problem.hidden = await this.#client.link.pair(this.#token.value);
    if (this.#problem.hidden) this.popup.close();
  }
}

/**
 * @param {Client} client
 * @param {Options} options
 */
function picturesSwitch(client, options) {
  const chosen = wantsPictures(client, options) ? 'on' : 'off';
  const field = select(PICTURE_CHOICES, chosen, (choice) => chosenPictures.write(choice === 'on'));
  return h('div', { class: 'wide' }, labelled('Pictures', field));
}

/** @param {Client} client */
function advice({ link, agent, sendFailure }) {
  const { host } = new URL(link.base);
  switch (link.state) {
    case 'connecting':
      return `Looking for ${link.isDirect ? "the team's database" : 'remarq'} at \`${host}\`.`;
    case 'offline':
      return `remarq does not answer at \`${host}\`. Start it again and this page will reconnect. ${KEPT}`;
    case 'unreachable':
      return `The team's database at \`${host}\` does not answer. ${KEPT}`;
    case 'unpaired':
      if (link.isDirect) return 'To comment on this site, paste the project key that your team gave you.';
      return 'Run `remarq pair-token` in your project, and paste what it prints. On a phone, scan the new QR code that `remarq preview --lan` shows.';
    case 'forbidden':
      return `Add \`${location.origin}\` to \`allowedOrigins\` in \`.remarq/config.json\`. ${KEPT}`;
    case 'incompatible':
      return `The server at \`${host}\` does not speak this overlay's protocol. Run remarq there, then reload.`;
    case 'other-project':
      return `Another project now answers at \`${host}\`, and this page sends it nothing. Start this page's project again, or ${link.wantsToken ? "paste the other's token" : 'reload'} to work on that one.`;
    case 'store-failed':
      if (link.isDirect) return `The team's database refuses this page: ${link.cause}. ${KEPT}`;
      return `The server cannot use its store: ${link.cause}. ${KEPT}`;
    case 'connected':
      if (sendFailure) return `Saving failed: ${sendFailure}. ${KEPT}`;
      if (link.isDirect) return "Comments go to your team's queue, where its agents take them.";
      if (agent === 'waiting') return 'An agent is on duty, and gets each comment as you send it.';
      if (agent === 'connected')
        return 'Comments are saved. Give your agent the `watch` prompt to have it take them as they come.';
      return 'Comments are saved, and wait for an agent. Add `remarq serve-mcp` to your editor as an MCP server.';
  }
}
