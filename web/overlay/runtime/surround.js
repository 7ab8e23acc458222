// The elements and components that an element is drawn inside, and which of those components put anything there.

/** @import { Component, Inspection } from './types.js' */
import { lineage } from '../shell/page-tree.js';
import { inspect } from './inspect.js';

const MOST_LEVELS = 40;

/**
 * @typedef {object} Level
 * @property {Element} element
 * @property {Inspection | null} inspection
 * @property {boolean} isOwn Whether the app's own markup holds its tag.
 * @property {Component[]} uses The components of which it is outermost, nearest first.
 */

export class Surround {
  /** @type {Level[]} The element, then its ancestors. */
  levels;
  /** @type {Set<object>} */
  #drawing = new Set();
  /** @type {Component[]} */
  #around;

  /** @param {Element} element */
  constructor(element) {
    const elements = lineage(element).slice(0, MOST_LEVELS);
    const inspections = elements.map(inspect);
    const arounds = inspections.map((inspection) => inspection?.around() ?? []);
    const seen = new Set();
    this.levels = elements.map((link, index) => {
      const inspection = inspections[index];
      // A script may have put an element of its own between two of the framework's.
      const outer = arounds.find((_, other) => other > index && inspections[other]) ?? [];
      const shared = new Set(outer.map(({ key }) => key));
      const uses = arounds[index].filter(({ key }) => !shared.has(key) && !seen.has(key));
      for (const { key } of uses) seen.add(key);
      const isOwn = link.hasAttribute('data-remarq-source') || Boolean(inspection?.isOwn);
      return { element: link, inspection, isOwn, uses };
    });
    this.#around = this.levels.flatMap(({ uses }) => uses);
    for (const level of this.levels) this.#credit(level);
  }

  /**
   * Whether the app's markup uses the component, and it is no router or provider.
   * @param {Component} component
   */
  isWorthNaming(component) {
    return this.#drawing.has(component.key) && component.isOwn && !this.#onlyRoutes(component);
  }

  /** @param {Component} component */
  outermostOf({ key }) {
    return this.levels.find(({ uses }) => uses.some((use) => use.key === key))?.element;
  }

  /**
   * Each component that led to an element draws it. A library that calls back into the app only chose what to show.
   * @param {Level} level
   */
  #credit({ inspection, isOwn }) {
    let isInApp = isOwn;
    for (const owner of inspection?.owners ?? []) {
      this.#drawing.add(owner.key);
      if (isInApp && !owner.isOwn) return;
      isInApp = owner.isOwn;
    }
  }

  /**
   * Such as `App`, when it holds nothing but providers, a router and the pages that it switches between.
   * @param {Component} component
   */
  #onlyRoutes({ key }) {
    if (this.levels.some(({ inspection }) => inspection?.owners[0]?.key === key)) return false;
    const written = this.#around.filter((other) => other.writer()?.key === key);
    const drawn = written.filter((other) => this.#drawing.has(other.key));
    return drawn.length < written.length && drawn.every((other) => other.isBare);
  }
}
