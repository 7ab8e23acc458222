import { allRoots, lineage } from '../shell/page-tree.js';

/** What ends sooner is left to end, or an element that is fading in would stay half there. */
const BRIEF_MS = 1000;

/** Stops animations and videos where they are, and lets them go on from there. */
export class Motion {
  /** @type {Map<object, {element: Element | null, resume: () => void}>} */
  #stopped = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    for (const root of allRoots()) {
      this.#stopIn(root);
      // Until something is stopped, the page does not count as held, and is left alone.
      const stopNew = () => this.#stopped.size && this.#stopAnimations(root);
      root.addEventListener('animationstart', stopNew, { capture: true, signal });
    }
    signal.addEventListener('abort', () => {
      for (const { resume } of this.#stopped.values()) resume();
    });
  }

  get hasStopped() {
    return this.#stopped.size > 0;
  }

  /** @param {Element} picked Whether something was stopped in it or around it. */
  bearsOn(picked) {
    const holders = lineage(picked);
    const bears = (/** @type {Element} */ element) => holders.includes(element) || picked.contains(element);
    return [...this.#stopped.values()].some(({ element }) => element && bears(element));
  }

  /** @param {Document | ShadowRoot} root */
  #stopIn(root) {
    this.#stopAnimations(root);
    for (const video of root.querySelectorAll('video')) {
      if (video.paused) continue;
      video.pause();
      // A browser may refuse, and then the video's own controls are left.
      this.#stopped.set(video, { element: video, resume: () => video.isConnected && video.play().catch(() => {}) });
    }
    for (const svg of root.querySelectorAll('svg')) {
      if (!svg.querySelector('animate, animateTransform, animateMotion') || svg.animationsPaused()) continue;
      svg.pauseAnimations();
      this.#stopped.set(svg, { element: svg, resume: () => svg.unpauseAnimations() });
    }
  }

  /**
   * By their rate, since after `pause()` an animation no longer obeys the page's `animation-play-state`.
   * @param {Document | ShadowRoot} root
   */
  #stopAnimations(root) {
    for (const animation of root.getAnimations().filter(isLasting)) {
      const { playbackRate, effect } = animation;
      animation.playbackRate = 0;
      const resume = () => {
        if (animation.playbackRate === 0) animation.playbackRate = playbackRate;
      };
      this.#stopped.set(animation, { element: /** @type {KeyframeEffect} */ (effect).target, resume });
    }
  }
}

/** @param {Animation} animation */
function isLasting(animation) {
  const { playState, playbackRate, effect, currentTime } = animation;
  // One that follows the scroll has a share for its time. A transition is finished when an element is read.
  if (playState !== 'running' || !playbackRate || typeof currentTime !== 'number') return false;
  return !('transitionProperty' in animation) && Number(effect?.getComputedTiming().endTime) - currentTime > BRIEF_MS;
}
