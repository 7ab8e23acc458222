/** @import { Held } from '../../common/wire/fingerprint.js' */
/** @import { Passing } from './passing.js' */
/** @import { Revealed } from './revealed.js' */
import { HOST_TAG, lineage } from '../shell/page-tree.js';
import { holds } from '../shell/trial-guard.js';
import { Keeper } from './keeper.js';
import { Motion } from './motion.js';
import { hasPopupBeside, passingAround } from './passing.js';
import { Pins } from './pins.js';
import { mutePointer } from './pointer.js';
import { revealedAround } from './revealed.js';

/** @type {Hold | null} */
let current = null;

/** There is one at a time, from a pick until its composer closes. */
export const currentHold = () => current;

/** Keeps the page as it was at a pick, and gives all of it back at the end. */
export class Hold {
  #life = new AbortController();
  signal = this.#life.signal;
  #pins = new Pins();
  /** @type {Revealed[]} */
  #revealed = [];
  /** @type {Passing | null} */
  #passing = null;
  /** @type {Keeper | null} */
  #keeper = null;
  /** @type {Motion | null} */
  #motion = null;
  #hasPopupBeside = false;
  #hovered;

  /**
   * Must be made before the pointer or the focus has left the element.
   * @param {Element} element
   * @param {() => boolean} isPicking Whether a press on the page is one that picks.
   */
  constructor(element, isPicking) {
    current?.end();
    current = this;
    this.#hovered = lineage(element).filter((link) => link.matches(':hover'));
    try {
      this.#begin(element);
      this.#endAtUse(isPicking);
    } catch (error) {
      // A comment does not depend on it.
      console.error('remarq could not hold the page.', error);
      this.end();
    }
  }

  /** Whether the person can tell that the page is held. */
  get isNoticeable() {
    const holdsBox = this.#revealed.length > 0 || Boolean(this.#passing?.kind) || this.#hasPopupBeside;
    return !this.signal.aborted && (holdsBox || Boolean(this.#motion?.hasStopped));
  }

  /**
   * @param {Element} element
   * @returns {Held | undefined}
   */
  stateOf(element) {
    if (this.signal.aborted) return undefined;
    const passing = this.#passing;
    const isInBox = passing?.chain.some((link) => link.contains(element));
    const inside = this.#revealerOf(element)?.kind ?? (isInBox ? passing?.kind : undefined);
    const other = this.#revealed[0]?.kind ?? passing?.kind ?? (this.#hasPopupBeside ? 'popup' : undefined);
    const isPaused = this.#motion?.bearsOn(element) || undefined;
    return inside || other || isPaused ? { inside, beside: inside ? undefined : other, isPaused } : undefined;
  }

  /**
   * Asked within `without`.
   * @param {Element} element
   * @returns {{pointer?: 'over'} | null} How it was picked, when it is no longer there but for the hold.
   */
  lossOf(element) {
    if (this.#revealerOf(element) && !element.checkVisibility({ opacityProperty: true })) return { pointer: 'over' };
    if (!this.#keeper?.isDisturbed || !this.#passing?.chain.some((link) => link.contains(element))) return null;
    return this.#hovered.includes(element) ? { pointer: 'over' } : {};
  }

  /** @param {() => void} read Sees the page's own styles. */
  without(read) {
    this.#pins.without(read);
  }

  end() {
    if (this.signal.aborted) return;
    current = null;
    holds.delete(this);
    this.#keeper?.end();
    this.#pins.remove();
    this.#life.abort();
  }

  /** @param {Element} element */
  #revealerOf(element) {
    const holders = lineage(element);
    return this.#revealed.find((one) => !one.pseudo && holders.includes(one.element));
  }

  /** @param {Element} element */
  #begin(element) {
    this.#revealed = revealedAround(element);
    for (const one of this.#revealed) this.#pins.add(one.element, one.properties, one.pseudo);
    this.#passing = passingAround(element);
    this.#hasPopupBeside = hasPopupBeside(element);
    if (this.#passing?.mayExpire) this.#keeper = new Keeper(this.#passing, this.#pins);
    if (this.#passing || this.#hasPopupBeside || element.closest('[aria-expanded=true]')) {
      mutePointer(element, this.signal);
    }
    this.#motion = new Motion(this.signal);
    if (this.isNoticeable || this.#keeper) holds.add(this);
  }

  /**
   * A person who clicks the page wants it to answer. One who scrolls by touch sends no click.
   * @param {() => boolean} isPicking
   */
  #endAtUse(isPicking) {
    const listening = { capture: true, signal: this.signal };
    let isForPage = false;
    /** @param {PointerEvent} event */
    const onPress = (event) => {
      const isForOverlay = event.composedPath().some((node) => 'localName' in node && node.localName === HOST_TAG);
      isForPage = !isForOverlay && !event.shiftKey && !isPicking();
    };
    addEventListener('pointerdown', onPress, listening);
    addEventListener('click', () => isForPage && this.end(), listening);
  }
}
