// Tells an element that was taken out of the page from one whose part of the page is not there at all.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
import { likeness, textOf } from '../fingerprint/text.js';
import { allRoots } from '../shell/page-tree.js';
import { isSurvey } from './changes.js';
import { placeOf } from './place.js';

const SAME_SURROUNDINGS = 0.75;
/** These come and go by themselves. */
const TRANSIENT = /dialog|menu|listbox|tooltip|alert|status/;

/**
 * The element that held a missing one, if it is on show with the text that was around it.
 * @param {Fingerprint} fingerprint
 * @param {Reader} reader
 */
export function formerHolder({ surroundings, domPath, within, role, tagName, textContent, edition }, reader) {
  const around = surroundings?.around;
  if (!around || TRANSIENT.test(role ?? tagName)) return null;
  const steps = domPath.split(' > ').slice(0, -1);
  const tags = ['body', ...steps.map((step) => CSS.escape(step.split('.')[0]))].join();
  const candidates = (within?.length ? allRoots() : [document]).flatMap((root) => [...root.querySelectorAll(tags)]);
  const wasAncestor = (/** @type {Element} */ element) =>
    steps.length ? steps.includes(reader.path(element).split(' > ').at(-1) ?? '') : element.localName === 'body';
  const holders = candidates.filter((element) => wasAncestor(element) && element.checkVisibility());
  const holder = holders.findLast(
    (element) => likeness(textOf(element, undefined, edition ?? 1), around) >= SAME_SURROUNDINGS,
  );
  // Its words, where they were not before, mean that it is still there in some other form.
  const lingers = holder && textContent && !around.includes(textContent) && textOf(holder).includes(textContent);
  return lingers ? null : (holder ?? null);
}

/**
 * Where an element was, from the corner of one that held it.
 * @param {Fingerprint} fingerprint
 * @param {Element} holder
 */
export function vacancyIn({ survey, box }, holder) {
  if (!isSurvey(survey) || !box) return undefined;
  const { place } = placeOf(holder);
  return new DOMRect(survey.place.x - place.x, survey.place.y - place.y, box.width, box.height);
}
