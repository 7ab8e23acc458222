/** @import { Root } from '../shell/page-tree.js' */
import { finishTransitions, isEndless } from '../evidence/rest.js';
import { ownSheets } from '../origins/sheets.js';
import { rootOf } from '../shell/page-tree.js';

export const PIN_ATTRIBUTE = 'data-remarq-held';

/** Keeps styles at the values that they have now. The page's own rules and `style` attributes are not touched. */
export class Pins {
  /** @type {Element[]} */
  #elements = [];
  /** @type {Map<Root, CSSStyleSheet>} */
  #sheets = new Map();

  /**
   * @param {Element} element
   * @param {string[]} properties
   * @param {string} [pseudo]
   */
  add(element, properties, pseudo = '') {
    finishTransitions([element]);
    const computed = getComputedStyle(element, pseudo);
    const values = properties.map((property) => computed.getPropertyValue(property));
    if (!this.#elements.includes(element)) element.setAttribute(PIN_ATTRIBUTE, String(this.#elements.push(element)));
    const sheet = this.#sheetOf(rootOf(element));
    // In a layer, since an important rule there outranks the page's important ones outside any.
    const index = sheet.insertRule(
      `@layer { [${PIN_ATTRIBUTE}="${element.getAttribute(PIN_ATTRIBUTE)}"]${pseudo} {} }`,
    );
    const [rule] = /** @type {CSSLayerBlockRule} */ (sheet.cssRules[index]).cssRules;
    const { style } = /** @type {CSSStyleRule} */ (rule) ?? {};
    for (const [place, property] of properties.entries()) style?.setProperty(property, values[place], 'important');
  }

  /** @param {() => void} read Sees the page without them. No frame is painted meanwhile. */
  without(read) {
    this.#switch(false);
    try {
      read();
    } finally {
      const known = new Set(this.#animations);
      this.#switch(true);
      // What is displayed again would fade in again.
      for (const animation of this.#animations) if (!known.has(animation) && !isEndless(animation)) animation.finish();
    }
  }

  remove() {
    for (const [root, sheet] of this.#sheets) {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    }
    for (const element of this.#elements.splice(0)) element.removeAttribute(PIN_ATTRIBUTE);
    this.#sheets.clear();
  }

  get #animations() {
    return this.#elements.flatMap((element) => element.getAnimations({ subtree: true }));
  }

  /** @param {boolean} isOn */
  #switch(isOn) {
    for (const sheet of this.#sheets.values()) sheet.disabled = !isOn;
    finishTransitions(this.#elements);
  }

  /** @param {Root} root */
  #sheetOf(root) {
    const known = this.#sheets.get(root);
    if (known) return known;
    // A frame adopts only sheets of its own realm.
    const sheet = new ((root.ownerDocument ?? root).defaultView ?? window).CSSStyleSheet();
    ownSheets.add(sheet);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    this.#sheets.set(root, sheet);
    return sheet;
  }
}
