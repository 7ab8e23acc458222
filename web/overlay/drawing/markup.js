// A copy is written as text, since a page's CSP may forbid style attributes on its own nodes.

/**
 * @typedef {object} Tag
 * @property {string} name
 * @property {Record<string, string>} attributes
 * @property {Copied[]} children
 */
/** @typedef {Tag | {text: string}} Copied */

export const XHTML = 'http://www.w3.org/1999/xhtml';
export const SVG = 'http://www.w3.org/2000/svg';
/** What XML cannot hold, even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * @param {string} name
 * @param {Tag['attributes']} [attributes]
 * @param {Copied[]} [children]
 * @returns {Tag}
 */
export const tag = (name, attributes = {}, children = []) => ({ name, attributes, children });

/** @param {string} text */
const escaped = (text) => text.replace(FORBIDDEN, '').replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {Copied} copied
 * @returns {string}
 */
export function xmlOf(copied) {
  if ('text' in copied) return escaped(copied.text);
  const attributes = Object.entries(copied.attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${copied.name}${attributes.join('')}>${copied.children.map(xmlOf).join('')}</${copied.name}>`;
}
