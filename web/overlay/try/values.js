/** @import { Fingerprint, Point, Tried } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Choice } from './scale.js' */
import { triedOf } from '../../common/review/tried.js';
import { shownValue } from '../evidence/asked.js';
import { textIn, textRuns } from '../fingerprint/words.js';
import { Cascade } from '../origins/cascade.js';
import { rootOf } from '../shell/page-tree.js';
import { baselinesOf } from './baseline.js';
import { Scale } from './scale.js';
import { runAt } from './text-run.js';
import { Trial } from './trial.js';
import { classesFor } from './utility.js';

/** The values that are tried on one element. It keeps the page and the fingerprint's `tried` in step with them. */
export class Values {
  /** @type {Map<string, string>} By property, and the text under `text`. */
  wanted = new Map();
  /** @type {Map<string, Choice[]>} */
  #choices = new Map();
  #fingerprint;
  #trial;
  #scale;

  /**
   * Must be made while the element is at rest.
   * @param {{layer: Layer, signal: AbortSignal, others: () => Element[]}} parts
   * @param {Fingerprint} fingerprint
   * @param {Element} element
   * @param {Point} point Where it was clicked.
   */
  constructor({ layer, signal, others }, fingerprint, element, point) {
    const cascade = new Cascade(element);
    this.element = element;
    this.run = runAt(element, point);
    this.baselines = baselinesOf(element, cascade);
    this.#fingerprint = fingerprint;
    this.#scale = new Scale(layer, element, cascade, signal);
    this.#trial = new Trial(element, this.run, others);
    signal.addEventListener('abort', () => this.#trial.end());
    for (const { property, to } of triedOf(fingerprint)) {
      if (this.baselines.has(property) || (property === 'text' && this.run)) this.wanted.set(property, to);
    }
  }

  /** @param {string} property */
  from(property) {
    return (property === 'text' ? this.run?.words.text : this.baselines.get(property)?.from) ?? '';
  }

  /** @param {string} property */
  choices(property) {
    const known =
      this.#choices.get(property) ?? this.#scale.choices(property, this.baselines.get(property)?.utility ?? null);
    this.#choices.set(property, known);
    return known;
  }

  /** @param {string} property What it comes to now, such as `20px` for a token. */
  computed(property) {
    const value = this.wanted.get(property);
    return value ? this.#scale.computed(property, value) || value : this.from(property);
  }

  /**
   * @param {string[]} properties
   * @param {string | null} value Null goes back to the code's.
   */
  set(properties, value) {
    for (const property of properties) {
      if (value === null) this.wanted.delete(property);
      else this.wanted.set(property, value);
    }
    const styles = new Map([...this.wanted].filter(([property]) => property !== 'text'));
    this.#trial.set(styles, this.wanted.get('text') ?? null, () => {
      const tried = [...this.wanted].flatMap(([property, to]) => this.#describe(property, to) ?? []);
      this.#fingerprint.tried = tried.length ? this.#withClasses(tried) : undefined;
    });
  }

  /**
   * How many elements of the page an edit of the old value's line would change, whether that is only a bound, and
   * under which query.
   * @param {Tried} tried
   * @param {boolean} isInTag
   */
  reachOf({ property, classes, words }, isInTag) {
    const rule = this.baselines.get(property)?.cascade?.rules[0];
    const own = words ? (this.run?.holder ?? this.element) : this.element;
    const stamp = own.getAttribute('data-remarq-source');
    if (!words && !classes && !rule?.stamp) return { count: rule?.matches ?? 1, isBound: false, when: rule?.when };
    const showsIt = (/** @type {Element} */ other) =>
      textRuns(other).some((run) => textIn(run).replace(/\s+/g, ' ').trim() === words?.text);
    const shares = (/** @type {Element} */ other) => {
      const isSameTag = other.getAttribute('data-remarq-source') === stamp;
      if (words) return (isSameTag || !isInTag) && showsIt(other);
      return isSameTag && (!classes || other.classList.contains(classes.from));
    };
    const others = [...rootOf(own).querySelectorAll('*')].filter((other) => other !== own && shares(other));
    const count = Math.max(1 + others.length, classes ? 1 : (rule?.matches ?? 1));
    return { count, isBound: count > 1 && !(isInTag && stamp), when: rule?.when };
  }

  /**
   * @param {string} property
   * @param {string} value
   * @returns {Tried | null} Null when it is the old value after all.
   */
  #describe(property, value) {
    const from = this.from(property);
    if (property === 'text') {
      const to = value.replace(/\s+/g, ' ').trim();
      return to === from ? null : { property, from, to, words: this.run?.words };
    }
    const { isUniform, cascade } = this.baselines.get(property) ?? {};
    const shown = shownValue(this.element, property);
    // A token in place of its own value is a wish too.
    return shown === from && !value.includes('var(') ? null : { property, from, to: value, shown, isUniform, cascade };
  }

  /** @param {Tried[]} all */
  #withClasses(all) {
    const utilityOf = (/** @type {Tried} */ { property }) => this.baselines.get(property)?.utility;
    return all.map((tried) => {
      const utility = utilityOf(tried);
      if (!utility) return tried;
      const together = all.filter((other) => utilityOf(other)?.name === utility.name);
      const wanted = together.map(({ property, to }) => {
        const step = this.choices(property).find(({ computed }) => computed === this.computed(property))?.step;
        return /** @type {const} */ ([property, { value: to, step }]);
      });
      const to = classesFor(utility, new Map(wanted), this.#scale);
      return to ? { ...tried, classes: { from: utility.name, to } } : tried;
    });
  }
}
