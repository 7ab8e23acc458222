/** @import { Cascade as Recorded, Finding } from './types.js' */
import { Cascade } from './cascade.js';
import { containerFindingsOf, findingsOf, textHolder } from './findings.js';
import { isCustom } from './properties.js';
import { Recorder } from './record.js';
import { tokensOf } from './tokens.js';
import { confirmed } from './unreadable.js';
import { utilitiesOf } from './utilities.js';

/** In bytes. Twenty elements must fit one request. */
const [ROOM, ROOM_FOR_CONTAINER] = [7000, 2100];
const SHARE_OF_TOKENS = 2 / 7;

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
  const recorder = new Recorder(cascade);

  const record = (/** @type {Finding[]} */ winners, /** @type {number} */ room) => {
    const all = [...winners, ...tokensOf(cascade, winners)];
    const findings = cascade.isPartlyHidden ? confirmed(all) : all;
    const definitions = findings.filter(({ longhand }) => isCustom(longhand));
    const tokens = recorder.record(definitions, room * SHARE_OF_TOKENS);
    const declarations = findings.filter(({ longhand }) => !isCustom(longhand));
    return [recorder.record(declarations, room - JSON.stringify(tokens).length), tokens];
  };
  const [rules, tokens] = record(findingsOf(cascade, element), ROOM);
  const [containerRules, containerTokens] = record(containerFindingsOf(cascade, element), ROOM_FOR_CONTAINER);
  const utilities = utilitiesOf(cascade, element);
  return { sheets: recorder.sheets, rules, tokens, containerRules, containerTokens, utilities };
}
