// A tag of the app's markup, with what the server needs to find it in the files.

/** @import { Level } from './surround.js' */
/** @import { Component, Place, Site } from './types.js' */
/** @import { FormValues } from './form-values.js' */
import { mask } from '../fingerprint/mask.js';
import { textOf } from '../fingerprint/text.js';
import { isSecret } from './snapshot.js';

const MOST_NAMES = 16;
const VALUE_LIMIT = 40;
const NAME_LIMIT = 64;
const MOST_CLASSES = 6;

/** @param {Place | null | undefined} place */
export const isOwnCode = (place) => Boolean(place?.file) && !place?.file.includes('node_modules/');

/**
 * Where a component is used.
 * @param {Component} component
 * @param {Element | undefined} drawn Its outermost element.
 * @param {FormValues} formValues
 * @returns {Promise<Site | null>}
 */
export async function siteOfUse({ name, given, usedAt }, drawn, formValues) {
  const place = await usedAt();
  if (!place || !isOwnCode(place)) return null;
  const site = { ...place, component: name?.slice(0, NAME_LIMIT) || undefined };
  if (place.line || !given) return site;
  const text = drawn && textOf(drawn).slice(0, VALUE_LIMIT * 2);
  return { ...site, given: spelledOut(given, formValues), text: text && !formValues.holds(text) ? text : undefined };
}

/**
 * Where an element is written. With neither a stamp nor a framework, only its tag and classes tell.
 * @param {Level} level
 * @param {FormValues} formValues
 * @returns {Promise<Site | null>}
 */
export async function siteOfElement({ element, inspection }, formValues) {
  const tag = element.localName.slice(0, NAME_LIMIT);
  const [, file, line, column] = /^(.+):(\d+):(\d+)$/.exec(element.getAttribute('data-remarq-source') ?? '') ?? [];
  if (file) {
    const id = element.getAttribute('data-ds') ?? undefined;
    return { file, line: Number(line), column: Number(column), id, tag };
  }
  const classes = [...element.classList].slice(0, MOST_CLASSES).map((name) => name.slice(0, VALUE_LIMIT));
  if (!inspection) return { file: '', tag, classes };
  const place = await inspection.writtenAt();
  if (!place || !isOwnCode(place)) return null;
  if (place.line) return { ...place, tag };
  return { ...place, tag, classes, given: inspection.given && spelledOut(inspection.given, formValues) };
}

/**
 * The names that a tag passes, each with its value if that could be a literal and is safe to tell.
 * @param {Record<string, unknown>} given
 * @param {FormValues} formValues
 */
function spelledOut(given, formValues) {
  const passed = Object.entries(given);
  if (passed.length > MOST_NAMES) return undefined;
  const told = passed.map(([name, value]) => {
    const isLiteral = typeof value === 'string' && value.length <= VALUE_LIMIT;
    const isSafe = isLiteral && !isSecret(name) && mask(value) === value && !formValues.holds(value);
    return [name.slice(0, NAME_LIMIT), isSafe ? value : null];
  });
  return Object.fromEntries(told);
}
