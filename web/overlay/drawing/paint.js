// Turns markup into pixels, by way of an SVG image.

/** @import { Tag } from './markup.js' */
import { h } from '../../common/ui/dom.js';
import { SVG, tag, xmlOf } from './markup.js';

/**
 * Rejects with a sentence for the person.
 * @param {Tag[]} boxes
 * @param {Tag[]} head The rules and definitions that they use.
 * @param {{width: number, height: number}} size
 * @param {number} density
 */
export async function paint(boxes, head, { width, height }, density) {
  const size = { width: String(width), height: String(height) };
  const svg = tag('svg', { xmlns: SVG, ...size }, [...head, tag('foreignObject', size, boxes)]);
  const image = new Image();
  // Any other kind of address would taint the canvas.
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(xmlOf(svg))}`;
  await image.decode().catch(() => {
    throw new Error("the browser refused it, perhaps for the page's Content-Security-Policy");
  });
  const canvas = h('canvas', { width: Math.round(width * density), height: Math.round(height * density) });
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
