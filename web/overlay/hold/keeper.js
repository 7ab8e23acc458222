/** @import { Passing } from './passing.js' */
/** @import { Pins } from './pins.js' */
import { rootOf } from '../shell/page-tree.js';
import { currentRoute } from '../shell/route.js';
import { PIN_ATTRIBUTE } from './pins.js';

const HIDING = ['display', 'visibility', 'opacity'];
/** A toast slides out. A menu is placed by these, and has to follow its button. */
const LEAVING = ['transform', 'translate', 'scale'];

/**
 * Keeps a box on the page after the page has hidden or removed it. A timer that was set before the pick cannot be
 * stopped, so the page goes on believing that the box has gone.
 */
export class Keeper {
  /** Whether the page has touched it, so that its styles may be those of leaving. */
  isDisturbed = false;
  /** @type {Set<Element>} What the page has removed. */
  #restored = new Set();
  #observer = new MutationObserver((records) => this.#restore(records));
  #route = currentRoute();
  #chain;

  /**
   * @param {Passing} passing
   * @param {Pins} pins
   */
  constructor({ chain, kind }, pins) {
    this.#chain = chain;
    for (const link of chain) {
      // Its entrance is taken as over, or it would stay half there.
      for (const animation of link.getAnimations()) if (isBrief(animation)) animation.finish();
      pins.add(link, kind === 'popup' ? HIDING : [...HIDING, ...LEAVING]);
      this.#observer.observe(link, { attributes: true });
    }
    for (const root of new Set(chain.map(rootOf))) this.#observer.observe(root, { childList: true, subtree: true });
  }

  end() {
    this.#restore(this.#observer.takeRecords());
    this.#observer.disconnect();
    for (const element of this.#restored) element.remove();
  }

  /** @param {MutationRecord[]} records */
  #restore(records) {
    this.isDisturbed ||= records.some(({ attributeName }) => attributeName && attributeName !== PIN_ATTRIBUTE);
    const added = records.flatMap((record) => [...record.addedNodes]);
    // The page has shown it again by itself.
    for (const link of this.#chain) if (added.includes(link)) this.#restored.delete(link);
    for (const { target, removedNodes, nextSibling } of records) {
      for (const link of this.#chain.filter((one) => !one.parentNode && [...removedNodes].includes(one))) {
        const isRedrawn = added.some((node) => node.isConnected && node.textContent === link.textContent);
        if (isRedrawn || currentRoute() !== this.#route) continue;
        target.insertBefore(link, nextSibling?.parentNode === target ? nextSibling : null);
        this.#restored.add(link);
        this.isDisturbed = true;
      }
    }
    this.#observer.takeRecords();
  }
}

/** @param {Animation} animation */
const isBrief = ({ effect, playbackRate }) => playbackRate !== 0 && Number(effect?.getComputedTiming().endTime) <= 1000;
