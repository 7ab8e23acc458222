/** @import { Client } from '../../common/wire/client.js' */
/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Values } from './values.js' */
import { editorLink } from '../../common/review/editor.js';
import { button, note, once, prose } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';

const TYPING_PAUSE_MS = 150;
const HOW_TO_SWITCH_ON = 'Apply is off. At a terminal, run `remarq init --apply`, or start `preview` with `--apply`.';

/**
 * @typedef {object} PlannedLine
 * @property {string} file
 * @property {number} line
 * @property {[before: string, gone: string, come: string, after: string]} parts
 * @property {number} tried
 * @property {boolean} isInTag
 */

/** @typedef {{why: string} | {lines: PlannedLine[], basis: string, isOn: boolean, root: string}} Plan */

/** The lines that the tried values would change, and Apply. */
export class Offer {
  element = h('div', { class: 'stack offer', role: 'group', 'aria-label': 'Without an agent' });
  #asked = 0;
  #timer = 0;
  #parts;

  /**
   * @param {object} parts
   * @param {Client} parts.client
   * @param {Fingerprint} parts.fingerprint
   * @param {Values} parts.values
   * @param {(basis: string) => void} parts.onApply
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** What is shown stays until the answer is there, but cannot be applied. */
  refresh() {
    const asked = ++this.#asked;
    clearTimeout(this.#timer);
    this.element.querySelector('button')?.setAttribute('disabled', '');
    const { client, fingerprint } = this.#parts;
    if (!fingerprint.tried || !client.link.request) return fill(this.element);
    this.#timer = setTimeout(async () => {
      const answer = client.link.request?.('POST', '/plan', { fingerprint }).then((response) => response.json());
      const plan = await answer?.catch(() => ({ why: 'the server cannot be asked right now' }));
      if (asked === this.#asked) this.#show(plan);
    }, TYPING_PAUSE_MS);
  }

  /** @param {Plan} plan */
  #show(plan) {
    const { fingerprint, values, onApply } = this.#parts;
    const forAgent = (/** @type {string} */ why) => note(...prose(`This needs an agent: ${why}.`));
    if ('why' in plan) return fill(this.element, forAgent(plan.why));

    const reaches = plan.lines.map(({ tried, isInTag }) => values.reachOf((fingerprint.tried ?? [])[tried], isInTag));
    const conflict = conflictWith(
      fingerprint.scope,
      reaches.map(({ count }) => count),
    );
    const apply = button('Apply', () => onApply(plan.basis), 'primary');
    const action = plan.isOn
      ? h('div', { class: 'row' }, h('span', { class: 'lead note' }, 'Can be undone'), apply)
      : note(...prose(HOW_TO_SWITCH_ON));
    fill(
      this.element,
      ...plan.lines.map((line, index) => lineOf(line, reaches[index], plan)),
      conflict ? forAgent(conflict) : action,
    );
  }
}

/**
 * @param {Fingerprint['scope']} scope
 * @param {number[]} counts
 */
function conflictWith(scope, counts) {
  if (scope?.choice === 'one' && counts.some((count) => count > 1)) return 'the line reaches more than this one';
  if (scope?.choice === 'all' && counts.some((count) => count < scope.count))
    return 'the line does not reach all like it';
  return '';
}

/**
 * @param {PlannedLine} planned
 * @param {{count: number, isBound: boolean, when?: string}} reach
 * @param {{root: string}} project
 */
function lineOf(planned, { count, isBound, when }, project) {
  const [before, gone, come, after] = planned.parts;
  const href = editorLink(planned, project) ?? undefined;
  const place = `${planned.file.replace(/^.*\//, '')}:${planned.line}`;
  const reach = `${isBound ? 'up to ' : ''}${count} element${count === 1 ? '' : 's'} on this page`;
  return h(
    'div',
    { class: 'planned' },
    h(
      'p',
      { class: 'row note' },
      h('a', { href, title: planned.file, onclick: href && once(() => location.assign(href)) }, place),
      h('span', { class: count > 1 && 'wide' }, reach),
    ),
    h('samp', {}, before, h('del', {}, gone), h('ins', {}, come), after),
    when && note(`Only where ${when}`),
  );
}
