/** @import { Component } from './types.js' */

const MAX_OWNERS = 48;

/**
 * A component, then the one whose code uses it, and so on.
 * @param {Component | null | undefined} first
 */
export function withWriters(first) {
  const chain = [];
  for (let link = first; link && chain.length < MAX_OWNERS; link = link.writer()) chain.push(link);
  return chain;
}
