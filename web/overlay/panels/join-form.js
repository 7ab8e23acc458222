/** @import { Link } from '../../common/wire/types.js' */
import { button, labelled } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { chosenName } from '../../common/wire/storage.js';

/** On a statically hosted site, takes a reviewer's name and the project key. */
export class JoinForm {
  #name = h('input', { class: 'field', maxlength: 200, autocomplete: 'name', value: chosenName.read() ?? '' });
  #key = h('input', { class: 'field', type: 'password', placeholder: 'pk_…', autocomplete: 'off' });
  #problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  #link;
  #onJoined;

  /**
   * @param {Link} link
   * @param {() => void} onJoined
   */
  constructor(link, onJoined) {
    this.#link = link;
    this.#onJoined = onJoined;
    const join = button('Join', () => this.#join(), 'primary');
    const fields = [labelled('Your name', this.#name), labelled('Project key', this.#key)];
    this.element = h('div', { class: 'stack' }, ...fields, this.#problem, h('div', { class: 'row end' }, join));
    for (const field of [this.#name, this.#key]) {
      field.addEventListener('keydown', (event) => event.key === 'Enter' && !event.isComposing && this.#join());
    }
  }

  /** @param {FocusOptions} options */
  focus(options) {
    (this.#name.value ? this.#key : this.#name).focus(options);
  }

  async #join() {
    const name = this.#name.value.trim();
    if (!name) return this.#refuse('Give your name, so that the team knows who is asking.', this.#name);
    chosenName.write(name);
    if (!this.#key.value.trim()) return this.#refuse('Paste the project key.', this.#key);
    this.#problem.hidden = true;
    if (await this.#link.pair(this.#key.value)) this.#onJoined();
    else if (this.#link.state === 'unpaired') this.#refuse('No project has that key.', this.#key);
  }

  /**
   * @param {string} problem
   * @param {HTMLInputElement} field
   */
  #refuse(problem, field) {
    this.#problem.textContent = problem;
    this.#problem.hidden = false;
    field.focus({ preventScroll: true });
  }
}
