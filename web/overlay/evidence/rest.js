// At the pick an element is under the pointer, and its hover styles would later pass for a change.

/** @import { Layer } from '../shell/layer.js' */
import { h } from '../../common/ui/dom.js';
import { nextFrame } from '../shell/frames.js';
import { lineage } from '../shell/page-tree.js';
import { partsOf } from './parts.js';
import { States } from './states.js';

const HOVER_WAIT_FRAMES = 12;

/** @param {Element} element */
export const statesOf = (element) => new States(partsOf(element).map((part) => part.element));

/**
 * The animations that bear on an element's looks.
 * @param {Element} element
 */
export function animationsOf(element) {
  const around = lineage(element).flatMap((link) => (link === element ? [] : link.getAnimations()));
  return [...around, ...element.getAnimations({ subtree: true })].filter(({ playState }) => playState === 'running');
}

/** @param {Animation} animation */
export const isEndless = ({ effect, timeline }) =>
  effect?.getComputedTiming().endTime === Infinity || timeline !== document.timeline;

/**
 * Keeps the pointer off the page, and ends the transitions that its leaving starts.
 * @param {Layer} layer
 * @param {Element[]} elements
 * @returns {Promise<() => void>} Lets the pointer back.
 */
export async function keepPointerOff(layer, elements) {
  const cover = h('div', { onmousedown: (/** @type {Event} */ event) => event.preventDefault() });
  // Styled here, since an agent can ask before any panel has brought its styles. The panels stay usable above it.
  Object.assign(cover.style, { position: 'fixed', zIndex: 0, inset: 0, pointerEvents: 'auto' });
  // A hovered row or card can restyle what is in it. A hidden tab draws no frames to wait for.
  const holders = elements.flatMap(lineage).filter((link) => !link.contains(layer.root.host));
  const isHovered = () => !document.hidden && holders.some((link) => link.matches(':hover'));
  if (isHovered()) layer.element.append(cover);
  for (let frame = 0; frame < HOVER_WAIT_FRAMES && isHovered(); frame++) await nextFrame();
  finishTransitions(elements);
  return () => cover.remove();
}

/** @param {Element[]} elements */
export function finishTransitions(elements) {
  // Ending one can start another, on a child that inherits its value.
  for (let round = 0; round < 4; round++) {
    const transitions = elements.flatMap(animationsOf).filter((animation) => 'transitionProperty' in animation);
    if (!transitions.length) return;
    for (const transition of transitions) transition.finish();
  }
}
