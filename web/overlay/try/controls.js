/** @import { Choice } from './scale.js' */
/** @import { Values } from './values.js' */
import { isComposing, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { KINDS, meantBy, SIDES } from './properties.js';
import { TEXT_LIMIT } from './text-run.js';

const [MOST_LENGTHS, MOST_COLOURS] = [7, 22];
const ARROWS = { top: '↑', right: '→', bottom: '↓', left: '←' };

/** @typedef {[label: string, mark: string, ...properties: string[]]} FieldName */

/** The fields in which values are tried, and under them what the project offers for the one in use. */
export class Controls {
  element = h('div', { class: 'try-controls' });
  #offered = h('div', { class: 'offered', role: 'group', 'aria-label': 'Values of this project' });
  /** @type {Map<HTMLInputElement, string[]>} */
  #fields = new Map();
  /** @type {HTMLInputElement | null} */
  #active = null;
  #values;
  #listener;

  /**
   * @param {Values} values
   * @param {{onChange: () => void, onDone: () => void}} listener
   */
  constructor(values, listener) {
    this.#values = values;
    this.#listener = listener;
    const { display, borderWidth } = getComputedStyle(values.element);
    const hasType = Boolean(values.element.textContent?.trim()) || values.element.matches('input, textarea, svg');
    /** @type {(FieldName | false)[]} */
    const colours = [
      hasType && ['Text colour', 'A', 'color'],
      ['Fill', '', 'background-color'],
      borderWidth !== '0px' && ['Border colour', '', 'border-color'],
    ];
    fill(
      this.element,
      values.run && this.#row('Text', ['Text', '', 'text']),
      this.#sidesRow('Padding'),
      this.#sidesRow('Margin'),
      /flex|grid/.test(display) && this.#row('Gap', ['Row gap', '↕', 'row-gap'], ['Column gap', '↔', 'column-gap']),
      this.#row('Box', ['Width', 'W', 'width'], ['Height', 'H', 'height'], ['Radius', '╭', 'border-radius']),
      hasType &&
        this.#row(
          'Type',
          ['Font size', 'Aa', 'font-size'],
          ['Font weight', 'B', 'font-weight'],
          ['Line height', '≡', 'line-height'],
        ),
      this.#row('Colour', ...colours.filter((name) => name !== false)),
      this.#offered,
    );
    this.#offered.addEventListener('mousedown', (event) => event.preventDefault());
    this.refresh();
  }

  /** @param {HTMLInputElement} [typedIn] It keeps what was typed. */
  refresh(typedIn) {
    for (const [input, [property]] of this.#fields) {
      const wanted = this.#values.wanted.get(property);
      const computed = property === 'text' ? '' : this.#values.computed(property);
      if (input !== typedIn) {
        input.value = property === 'text' ? (wanted ?? this.#values.from('text')) : short(wanted ?? computed);
        input.ariaInvalid = null;
      }
      input.parentElement?.classList.toggle('tried', wanted !== undefined);
      input.parentElement?.style.setProperty('--colour', computed);
    }
    this.#offer();
  }

  /** On a phone, what appears below the fields can leave little room for them. */
  keepInView() {
    if (this.#active?.matches(':focus')) this.#active.scrollIntoView({ block: 'nearest' });
  }

  /**
   * @param {string} title
   * @param {FieldName[]} names
   */
  #row(title, ...names) {
    return h('div', { class: 'try-row' }, h('span', {}, title), ...names.map((name) => this.#field(name)));
  }

  /** @param {'Padding' | 'Margin'} title */
  #sidesRow(title) {
    const [top, right, bottom, left] = SIDES.map((side) => `${title.toLowerCase()}-${side}`);
    const isSame = (/** @type {string} */ a, /** @type {string} */ b) =>
      this.#values.computed(a) === this.#values.computed(b);
    const axes = this.#row(
      title,
      [`${title} top and bottom`, '↕', top, bottom],
      [`${title} left and right`, '↔', left, right],
    );
    const each = Object.entries(ARROWS).map(
      /** @returns {FieldName} */ ([side, arrow]) => [`${title} ${side}`, arrow, `${title.toLowerCase()}-${side}`],
    );
    const sides = this.#row(title, ...each);
    const split = () => {
      axes.replaceWith(sides);
      sides.querySelector('input')?.focus({ preventScroll: true });
    };
    axes.append(toolButton('sides', `${title} for each side`, split));
    return isSame(top, bottom) && isSame(left, right) ? axes : sides;
  }

  /** @param {FieldName} name */
  #field([label, mark, ...properties]) {
    const [property] = properties;
    const input = h('input', {
      'aria-label': label,
      title: label,
      maxlength: TEXT_LIMIT,
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: 'false',
      dir: 'auto',
    });
    this.#fields.set(input, properties);
    input.addEventListener('focusin', () => {
      this.#active = input;
      if (property !== 'text') input.select();
      this.refresh();
      this.keepInView();
    });
    input.addEventListener('input', () => {
      const value = property === 'text' ? input.value : meantBy(property, input.value);
      input.ariaInvalid = value === null && input.value.trim() ? 'true' : null;
      this.#set(properties, value, input);
    });
    input.addEventListener('keydown', (event) => this.#onKey(event, properties));
    const well = KINDS[property] === 'colour' && this.#colourWell(label, input, properties);
    return h(
      'div',
      { class: 'try-field', 'data-property': property },
      well,
      mark && h('i', { 'aria-hidden': 'true' }, mark),
      input,
    );
  }

  /**
   * @param {string} label
   * @param {HTMLInputElement} field
   * @param {string[]} properties
   */
  #colourWell(label, field, properties) {
    const well = h('input', {
      type: 'color',
      class: 'well',
      'aria-label': `Mix the ${label.toLowerCase()}`,
      tabindex: -1,
    });
    well.addEventListener('pointerdown', () => {
      well.value = /^#[\da-f]{6}/.exec(this.#values.computed(properties[0]))?.[0] ?? '#ffffff';
      this.#active = field;
      this.#offer();
    });
    well.addEventListener('input', () => this.#set(properties, well.value));
    return well;
  }

  /**
   * The arrows go along the project's scale, and with Shift by one.
   * @param {KeyboardEvent} event
   * @param {string[]} properties
   */
  #onKey(event, properties) {
    const [property] = properties;
    const turn = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Enter' && !isComposing(event)) this.#listener.onDone();
    else if (!turn || property === 'text') return;
    else {
      const now = this.#values.computed(property);
      const next = event.shiftKey ? undefined : nextChoice(this.#inOrder(property), now, turn);
      const nudged = `${Math.round(Number.parseFloat(now) || 0) + turn * (KINDS[property] === 'weight' ? 100 : 1)}`;
      const value = next ? chosenValue(next) : KINDS[property] !== 'colour' && meantBy(property, nudged);
      if (value) this.#set(properties, value);
    }
    event.preventDefault();
  }

  /**
   * @param {string[]} properties
   * @param {string | null} value
   * @param {HTMLInputElement} [typedIn]
   */
  #set(properties, value, typedIn) {
    this.#values.set(properties, value);
    this.refresh(typedIn);
    this.#listener.onChange();
  }

  /** @param {string} property */
  #inOrder(property) {
    const choices = this.#values.choices(property);
    return KINDS[property] === 'colour'
      ? choices
      : choices.toSorted((a, b) => amountOf(a.computed) - amountOf(b.computed));
  }

  #offer() {
    const properties = this.#active && this.#fields.get(this.#active);
    const note = (/** @type {string} */ text) => fill(this.#offered, h('p', { class: 'note' }, text));
    if (!properties) return note('Change a value to see it on the page.');
    const [property] = properties;
    if (property === 'text') return note('You can also type on the page itself.');
    const [all, now] = [this.#inOrder(property), this.#values.computed(property)];
    const isColour = KINDS[property] === 'colour';
    const below = all.filter(({ computed }) => amountOf(computed) < amountOf(this.#values.from(property))).length;
    const start = Math.max(0, Math.min(below - 3, all.length - MOST_LENGTHS));
    const chips = (isColour ? all.slice(0, MOST_COLOURS) : all.slice(start, start + MOST_LENGTHS)).map((choice) => {
      const name = choice.name ?? (choice.step && `step ${choice.step}`);
      const label = [short(choice.computed), name].filter(Boolean).join(', ');
      const onclick = () => this.#set(properties, chosenValue(choice));
      const props = {
        type: 'button',
        tabindex: -1,
        'aria-label': label,
        title: label,
        'aria-pressed': String(choice.computed === now),
        onclick,
      };
      const chip = h('button', { ...props, class: isColour ? 'well' : 'step' }, !isColour && short(choice.computed));
      chip.style.setProperty('--colour', choice.computed);
      return chip;
    });
    if (chips.length) fill(this.#offered, ...chips);
    else note('The project has no values for this yet.');
  }
}

/** @param {Choice} choice A step's own value is the framework's business. */
const chosenValue = ({ step, value, computed }) => (step === undefined ? value : computed);

/** @param {string} value */
const amountOf = (value) => Number.parseFloat(value) || 0;

/** @param {string} value */
const short = (value) => value.replace(/^(-?[\d.]+)px$/, '$1').replace(/^var\((--[\w-]+)\)$/, '$1');

/**
 * @param {Choice[]} choices
 * @param {string} now
 * @param {number} turn
 */
function nextChoice(choices, now, turn) {
  const at = choices.findIndex(({ computed }) => computed === now);
  if (at >= 0) return choices[at + turn];
  const isBeyond = (/** @type {Choice} */ { computed }) => (amountOf(computed) - amountOf(now)) * turn >= 0;
  return turn > 0 ? choices.find(isBeyond) : choices.findLast(isBeyond);
}
