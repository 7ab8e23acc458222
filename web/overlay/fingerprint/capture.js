/** @import { Fingerprint, Point } from '../../common/types.js' */
/** @import { Reader } from './reader.js' */
import { boxOf, clamp, ownerOf, rootOf } from '../page-tree.js';
import { cssModule } from './classes.js';
import { sameContent, sharesAnchor } from './locate.js';
import { attribute, rawClasses, siblingIndex } from './reader.js';
import { likeness, tidy } from './text.js';

/**
 * Everything that an agent needs to find the element's source, and the overlay to find the element again.
 * @param {Element} element
 * @param {Point} point Where the person clicked, in the top page's viewport.
 * @param {Reader} reader
 * @returns {Fingerprint}
 */
export function capture(element, point, reader) {
  const within = [];
  for (let owner = ownerOf(rootOf(element)); owner; owner = ownerOf(rootOf(owner))) {
    within.unshift(describe(owner, reader));
  }
  const box = boxOf(element);
  return {
    ...describe(element, reader),
    within,
    pin: { x: fraction(point.x - box.x, box.width), y: fraction(point.y - box.y, box.height) },
    page: { origin: location.origin, search: tidy(location.search, 1000), title: tidy(document.title) },
  };
}

/**
 * @param {Element} element
 * @param {Reader} reader
 * @returns {Fingerprint}
 */
function describe(element, reader) {
  const classes = rawClasses(element);
  const own = {
    tagName: element.localName.slice(0, 64),
    ...reader.anchors(element),
    ...reader.content(element),
    role: attribute(element, 'role'),
    stableClasses: reader.classes(element),
    rawClasses: classes,
    cssModules: classes.flatMap((name) => cssModule(name) ?? []),
    domPath: reader.path(element),
    siblingIndex: siblingIndex(element),
    parentAnchor: reader.parentAnchor(element),
    sourceLocation: element.getAttribute('data-remarq-source'),
    componentName: element.getAttribute('data-remarq-component'),
    dataDs: element.getAttribute('data-ds'),
    surroundings: reader.surroundings(element),
  };

  const others = [...rootOf(element).querySelectorAll(CSS.escape(element.localName))].filter(
    (other) => other !== element,
  );
  const rivals = {
    anchor: others.some((other) => sharesAnchor(own, other, reader)),
    content: others.some((other) => sameContent(own, reader.content(other))),
    around: others
      .filter((other) => reader.path(other) === own.domPath || sameContent(own, reader.content(other)))
      .reduce((most, other) => Math.max(most, likeness(own.surroundings.around, reader.surroundings(other).around)), 0),
  };
  return { ...own, rivals };
}

/**
 * @param {number} offset
 * @param {number} size
 */
const fraction = (offset, size) => Math.round(clamp(offset / size || 0, 0, 1) * 1000) / 1000;
