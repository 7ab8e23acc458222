/** @import { Run } from './text-run.js' */
import { finishTransitions } from '../evidence/rest.js';
import { isTrialShown, noteTrial } from '../shell/trial-guard.js';

/** Shows tried values on an element, and takes them off again without a trace. */
export class Trial {
  /** @type {Map<string, string>} */
  #styles = new Map();
  /** @type {string | null} */
  #text = null;
  /** @type {(() => void)[]} */
  #undoings = [];
  #element;
  #run;
  #others;

  /**
   * @param {Element} element
   * @param {Run | null} run
   * @param {() => Element[]} others They get the styles too.
   */
  constructor(element, run, others) {
    this.#element = element;
    this.#others = others;
    this.#run = run;
    noteTrial(this);
  }

  /**
   * @param {Map<string, string>} styles
   * @param {string | null} text
   * @param {() => void} read Called while they show, even if they are set aside at the moment.
   */
  set(styles, text, read) {
    [this.#styles, this.#text] = [styles, text];
    this.show(true);
    read();
    if (!isTrialShown()) this.show(false);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    for (const undo of this.#undoings.splice(0)) undo();
    const elements = /** @type {HTMLElement[]} */ ([this.#element, ...this.#others()]);
    if (isShown && this.#styles.size) for (const element of elements) this.#showStyles(element);
    if (isShown && this.#text !== null) this.#showText(this.#text);
    finishTransitions(elements);
  }

  end() {
    this.show(false);
    noteTrial(null);
  }

  /**
   * Inline and important, since a utility class can be important too.
   * @param {HTMLElement} element
   */
  #showStyles(element) {
    const [hadAttribute, before] = [element.hasAttribute('style'), element.style.cssText];
    const olds = [...this.#styles].map(([name]) => [
      name,
      element.style.getPropertyValue(name),
      element.style.getPropertyPriority(name),
    ]);
    for (const [name, value] of this.#styles) element.style.setProperty(name, value, 'important');
    const tried = element.style.cssText;
    this.#undoings.push(() => {
      // What the app has set meanwhile stays.
      if (element.style.cssText === tried) element.style.cssText = before;
      else {
        const ours = olds.filter(([name]) => element.style.getPropertyPriority(name));
        for (const [name, value, priority] of ours) element.style.setProperty(name, value, priority);
      }
      if (!hadAttribute && element.getAttribute('style') === '') element.removeAttribute('style');
    });
  }

  /**
   * The nodes stay, since a framework holds on to them.
   * @param {string} text
   */
  #showText(text) {
    const { nodes = [], lead = '', tail = '' } = this.#run ?? {};
    for (const [index, node] of nodes.entries()) {
      const [before, tried] = [node.data, index ? '' : lead + text + tail];
      node.data = tried;
      this.#undoings.push(() => {
        if (node.data === tried) node.data = before;
      });
    }
  }
}
