/** @import { Cascade as Recorded } from './types.js' */
import { Cascade } from './cascade.js';
import { findingsOf, textHolder } from './findings.js';
import { isCustom } from './properties.js';
import { Recorder } from './record.js';
import { tokensOf } from './tokens.js';
import { confirmed } from './unreadable.js';
import { utilitiesOf } from './utilities.js';

/** In bytes. Twenty elements must fit one request. */
const [ROOM, ROOM_FOR_TOKENS] = [7000, 2000];

/**
 * The fingerprint's `cascade`: the rules that win on an element, at rest and under the pointer or the focus, wherever
 * those are at the moment.
 * @param {Element} element
 * @returns {Recorded | undefined} Nothing when the page's styles defy reading; a comment does not depend on them.
 */
export function readCascade(element) {
  try {
    return element.isConnected ? read(element) : undefined;
  } catch (error) {
    console.debug('remarq could not read the styles of', element, error);
    return undefined;
  }
}

/** @param {Element} element */
function read(element) {
  const cascade = new Cascade(textHolder(element));
  const winners = findingsOf(cascade, element);
  const all = [...winners, ...tokensOf(cascade, winners)];
  const isPartlyHidden = [...cascade.sheets.values()].some((sheets) => sheets.hasUnreadable);
  const findings = isPartlyHidden ? confirmed(all) : all;

  const recorder = new Recorder(cascade);
  const definitions = findings.filter(({ longhand }) => isCustom(longhand));
  const tokens = recorder.record(definitions, ROOM_FOR_TOKENS);
  const declarations = findings.filter(({ longhand }) => !isCustom(longhand));
  const rules = recorder.record(declarations, ROOM - JSON.stringify(tokens).length);
  return { sheets: recorder.sheets, rules, tokens, utilities: utilitiesOf(cascade, element) };
}
