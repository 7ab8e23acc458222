// How a picture was made. Its id says so, since every release's store keeps an id as sent:
// `before-<digest>.drawn-<device>.no-font`. One without `drawn` is the browser's capture of the tab.

/** @import { Picture } from '../wire/types.js' */

const GAPS = {
  font: 'a font (another stands in)',
  image: 'an image',
  frame: 'embedded content',
  canvas: 'a canvas',
  video: 'a video',
  counter: 'CSS counters',
  backdrop: 'a blur or tint behind a box',
  depth: 'a turn in 3D',
  zoom: 'CSS zoom',
  cut: 'part of the element',
};

/** @typedef {keyof typeof GAPS} Gap What a picture lacks. */

/**
 * @param {string} name
 * @param {string} device
 * @param {Gap[]} gaps
 */
export const drawnId = (name, device, gaps) => [name, `drawn-${device}`, ...gaps.map((gap) => `no-${gap}`)].join('.');

/** @param {Picture} picture Two devices draw the same page differently. */
export const deviceOf = ({ id }) => /\.drawn-(\w+)/.exec(id)?.[1];

/** @param {Picture} picture */
export const gapsOf = ({ id }) => /** @type {Gap[]} */ (Object.keys(GAPS)).filter((gap) => id.includes(`.no-${gap}`));

/** @param {Picture[]} pictures */
export function gapNote(...pictures) {
  const gaps = [...new Set(pictures.flatMap(gapsOf))];
  return gaps.length ? `Not drawn: ${gaps.map((gap) => GAPS[gap]).join(', ')}.` : '';
}
