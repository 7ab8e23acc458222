/** @import { Fingerprint, Surroundings } from '../../common/wire/fingerprint.js' */
/** @import { Options } from '../shell/options.js' */
import { HOST_TAG } from '../shell/page-tree.js';
import { stableClass } from './classes.js';
import { digestOf } from './digest.js';
import { EDITION, piecesOf, surroundingsOf, TEXT_LIMIT, textOf, tidy } from './text.js';

/** Attributes that say which element this is. `value` is not one: it holds what a person typed. */
const TELLING_ATTRIBUTES = ['name', 'type', 'href', 'src', 'alt', 'title', 'placeholder', 'for'];
/** Ids that React, Radix and their like number anew on each render. */
const GENERATED_ID = /[:«]|^_r_|^(?:radix|headlessui|react-aria|mui|ember)[-\d]/i;
const MOST_CLASSES = 60;
const PATH_DEPTH = 6;
const MOST_ICON_PARTS = 8;

/** @typedef {Pick<Fingerprint, 'textContent' | 'ariaLabel' | 'attributes'>} Content */

/** Reads elements the same way for capturing and for finding. It caches, so each serves one state of the page. */
export class Reader {
  #options;
  /** @type {Reader | undefined} */
  #firstEdition;

  /** @param {Pick<Options, 'dataAttribute' | 'classFilter'>} options */
  constructor(options, edition = EDITION) {
    this.#options = options;
    this.edition = edition;
  }

  /**
   * The reader that sees the page as the one did that made the fingerprint.
   * @param {Fingerprint} fingerprint
   */
  suitedTo({ edition }) {
    if (edition) return this;
    this.#firstEdition ??= new Reader(this.#options, 1);
    return this.#firstEdition;
  }

  /**
   * @param {Element} element
   * @param {string} name
   */
  attribute(element, name) {
    return tidy(element.getAttribute(name) ?? '', TEXT_LIMIT, this.edition) || null;
  }

  /** The names that a developer gave the element. */
  anchors = cached((element) => ({
    dataAnnotate: this.attribute(element, this.#options.dataAttribute),
    dataTestId: this.attribute(element, 'data-testid'),
    id: GENERATED_ID.test(element.getAttribute('id') ?? '') ? null : this.attribute(element, 'id'),
  }));

  /** @type {(element: Element) => Required<Content>} */
  content = cached((element) => ({
    textContent: textOf(element, undefined, this.edition) || null,
    ariaLabel: this.attribute(element, 'aria-label'),
    attributes: Object.fromEntries(
      TELLING_ATTRIBUTES.flatMap((name) => {
        const value = this.attribute(element, name);
        return value && !(name === 'for' && GENERATED_ID.test(value)) ? [[name, value]] : [];
      }),
    ),
  }));

  /** @type {(element: Element) => string} What tells one without words from the next: its label, and its icon. */
  face = cached((element) => {
    const parts = [element, ...element.querySelectorAll('*')].slice(0, MOST_ICON_PARTS);
    const icon = parts.map((part) => [
      this.classes(part),
      ...['d', 'href', 'src'].map((name) => part.getAttribute(name)),
    ]);
    return digestOf(JSON.stringify([this.content(element), icon]));
  });

  /** @type {(element: Element) => Surroundings} */
  surroundings = cached((element) => surroundingsOf(element, this.edition));

  pieces = cached((element) => piecesOf(element, undefined, this.edition));

  /** @type {(element: Element) => string[]} */
  classes = cached((element) =>
    rawClasses(element)
      .filter((name) => this.#keeps(name))
      .flatMap((name) => stableClass(name) ?? []),
  );

  /** @type {(element: Element) => string} */
  path = cached((element) => {
    const steps = [];
    for (let /** @type {Element | null} */ step = element; step; step = step.parentElement) {
      if (steps.length === PATH_DEPTH || (step !== element && step.localName === 'body')) break;
      steps.unshift([step.localName, ...this.classes(step).slice(0, 2)].join('.'));
    }
    return steps.join(' > ');
  });

  /** @param {string} name */
  #keeps(name) {
    try {
      return this.#options.classFilter(name);
    } catch {
      // A fault in the project's filter must not stop a comment.
      return true;
    }
  }

  /** @param {Element} element */
  parentAnchor(element) {
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      const { dataAnnotate, dataTestId, id } = this.anchors(parent);
      const anchor = dataAnnotate ?? dataTestId ?? id;
      if (anchor) return anchor;
    }
    return null;
  }
}

/** @param {Element} element */
export const rawClasses = (element) =>
  [...element.classList].filter((name) => name.length <= 256).slice(0, MOST_CLASSES);

/** @param {Element} element */
export function siblingIndex(element) {
  let index = 0;
  for (let sibling = element.previousElementSibling; sibling; sibling = sibling.previousElementSibling) {
    if (sibling.localName !== HOST_TAG) index++;
  }
  return index;
}

/**
 * @template T
 * @param {(element: Element) => T} read
 * @returns {(element: Element) => T}
 */
function cached(read) {
  /** @type {Map<Element, T>} */
  const results = new Map();
  return (element) => {
    if (!results.has(element)) results.set(element, read(element));
    return /** @type {T} */ (results.get(element));
  };
}
