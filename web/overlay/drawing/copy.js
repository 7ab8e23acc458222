// A styled copy of the part of a page that lies in a region.

/** @import { Gap } from '../../common/review/picture-notes.js' */
/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { Copied, Tag } from './markup.js' */
/** @import { Scene } from './scene.js' */
/** @import { Styles } from './styles.js' */
import { mask } from '../fingerprint/mask.js';
import { HOST_TAG, rootOf } from '../shell/page-tree.js';
import {
  drawnNodes,
  flowing,
  holdsOnlyBoxes,
  isDistorted,
  isMismeasured,
  isOneLine,
  isTurnedInDepth,
  PLACING,
  placed,
  zoomOf,
} from './layout.js';
import { leafOf, missing } from './leaves.js';
import { SVG, tag, XHTML } from './markup.js';
import { placeholderStyles } from './placeholder.js';
import { moved } from './scene.js';
import { declarations, readStyles } from './styles.js';

/**
 * What a parent hands down.
 * @typedef {object} Setting
 * @property {Styles} inherited
 * @property {Point} shift How far the scene scrolls this part.
 * @property {Point | null} corner Where children are placed from. Null where they flow.
 * @property {boolean} isDistorted
 */

export const TOP_LAYER = ':modal, :popover-open';
const MOST_ELEMENTS = 2500;
/** A key that is pressed meanwhile waits no longer than this. */
const SLICE_MS = 6;
/** Tags that lay themselves out in ways that no style says. */
const KEPT_TAGS = ['button', 'table', 'td', 'th', 'fieldset', 'legend', 'br', 'wbr'];
const KEPT_ATTRIBUTES = ['colspan', 'rowspan', 'lang', 'disabled'];
const ROOM_STYLES = ['display', 'box-sizing', 'height', 'margin', 'padding', 'float', 'grid-area', 'vertical-align'];

export class Copy {
  /** @type {Set<Gap>} */
  gaps = new Set();
  /** @type {Set<string>} */
  fontStacks = new Set();
  /** @type {string[]} Those of pseudo-elements. */
  rules = [];
  /** @type {Tag[]} */
  tags = [];
  /** @type {{node: Text, holder: Tag}[]} Each holder is empty, until it is known what of its text is private. */
  texts = [];
  /** @type {{file: string, holder: Tag}[]} */
  images = [];
  /** @type {Set<Element>} What SVG elements refer to, which may stand anywhere on the page. */
  #references = new Set();
  #sliceEnd = performance.now() + SLICE_MS;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /**
   * @param {Element} element The document's, or one in the top layer.
   * @returns {Promise<Tag | null>}
   */
  outermost(element) {
    const origin = { x: 0, y: 0 };
    return this.#element(element, { inherited: {}, shift: origin, corner: origin, isDistorted: false });
  }

  /** All the CSS that it holds. */
  get styles() {
    return [...this.tags.map(({ attributes }) => attributes.style), ...this.rules];
  }

  /** What the copy refers to and does not hold. */
  definitions() {
    const held = new Set(this.tags.map(({ attributes }) => attributes.id));
    return [...this.#references].filter(({ id }) => !held.has(id)).map(definitionOf);
  }

  /**
   * @param {Element} element
   * @param {Setting} setting
   * @returns {Promise<Tag | null>}
   */
  async #element(element, setting) {
    if (performance.now() > this.#sliceEnd) await this.#yield();
    const computed = getComputedStyle(element);
    if (computed.display === 'none') return null;
    if (isMismeasured(element, computed)) this.gaps.add('zoom');
    const box = moved(element.getBoundingClientRect(), setting.shift);
    const isInSvg = element.namespaceURI === SVG && element.parentElement?.namespaceURI === SVG;
    if (!isInSvg && !this.#scene.shows(element, computed, box)) return setting.corner ? null : room(element, computed);

    const isTooMuch = this.tags.length > MOST_ELEMENTS && !this.#scene.holders.has(element);
    if (isTooMuch && isInSvg) return this.#leaveOut('cut');
    const leaf = isTooMuch ? missing('cut') : leafOf(element);
    const isSvg = !leaf && element.namespaceURI === SVG;
    const name = leaf?.name ?? (isSvg || KEPT_TAGS.includes(element.localName) ? element.localName : 'div');
    const isStyledByBrowser = name !== 'div' && !isInSvg;
    const { own, inherited } = readStyles(computed, { isSvg, isStyledByBrowser });
    if (!isInSvg)
      Object.assign(own, setting.corner ? placed(element, computed, box, setting.corner) : flowing(element, computed));
    else if (!own.transform) delete own['transform-origin'];
    if (element.matches(TOP_LAYER)) own.zoom = String(zoomOf(element));
    adjust(element, computed, own);
    if (isTurnedInDepth(computed)) this.gaps.add('depth');

    const copy = tag(name, {
      ...(isSvg ? this.#svgAttributes(element) : htmlAttributes(element)),
      ...leaf?.attributes,
    });
    this.tags.push(copy);
    if (leaf) {
      copy.children = leaf.children ?? [];
      if (leaf.gap) this.gaps.add(leaf.gap);
      if (leaf.file) this.images.push({ file: leaf.file, holder: copy });
      if (copy.attributes.placeholder) this.#addRule(copy, '::placeholder', placeholderStyles(element));
      Object.assign(own, leaf.styles);
    } else {
      if (!isSvg && isOneLine(element, computed)) inherited['text-wrap-mode'] = 'nowrap';
      await this.#fill(copy, element, { computed, box, own }, { ...setting, inherited });
    }
    this.fontStacks.add(computed.fontFamily);
    // The direction of a placing box is not that of its children.
    /** @type {Styles} */
    const known = isStyledByBrowser ? {} : { ...setting.inherited, direction: '' };
    // An attribute such as `fill` beats what is inherited, though not the rule that the page has for it.
    for (const attribute of Object.keys(copy.attributes)) delete known[attribute];
    copy.attributes.style = declarations(inherited, known) + declarations(own);
    return copy;
  }

  /**
   * @param {Tag} copy
   * @param {Element} element
   * @param {{computed: CSSStyleDeclaration, box: DOMRect, own: Styles}} looks `own` gains what placing needs.
   * @param {Setting} outer
   */
  async #fill(copy, element, { computed, box, own }, outer) {
    const isSvg = element.namespaceURI === SVG;
    const pseudos = isSvg ? [] : ['::before', '::after', '::marker'].map((name) => this.#pseudo(element, name, copy));
    const children = childrenOf(element);
    const distorted = outer.isDistorted || isDistorted(computed);
    const canPlace = !isSvg && !distorted && !pseudos.includes('flows') && holdsOnlyBoxes(computed, children);
    const scroll = this.#scene.scrolls.get(element) ?? { x: 0, y: 0 };
    const shift = { x: outer.shift.x + scroll.x, y: outer.shift.y + scroll.y };
    const zoom = zoomOf(element);
    const border = [computed.borderLeftWidth, computed.borderTopWidth].map((width) => Number.parseFloat(width) * zoom);
    const corner = canPlace ? { x: box.x + border[0], y: box.y + border[1] } : null;
    if (canPlace) {
      const display = computed.display.startsWith('inline') ? 'inline-grid' : 'grid';
      const size = outer.corner
        ? {}
        : { 'box-sizing': 'border-box', width: `${box.width / zoom}px`, height: `${box.height / zoom}px` };
      Object.assign(own, PLACING, { display }, size);
    }

    const setting = { inherited: outer.inherited, shift, corner, isDistorted: distorted };
    for (const node of children) {
      const isText = node.nodeType === Node.TEXT_NODE;
      if (isText && canPlace) continue;
      const child = isText
        ? this.#text(/** @type {Text} */ (node), isSvg)
        : await this.#element(/** @type {Element} */ (node), setting);
      if (child) copy.children.push(child);
    }
    const [left, top] = [scroll.x - element.scrollLeft, scroll.y - element.scrollTop];
    if (canPlace || !(left || top) || element === element.ownerDocument.scrollingElement) return;
    const style = `all:inherit;position:relative;inset:${top}px auto auto ${left}px;margin:0;padding:0;border:0;
      width:100%;height:100%;overflow:visible;background:none;box-shadow:none;opacity:1;transform:none;translate:none`;
    copy.children = [tag('div', { style }, copy.children)];
  }

  /**
   * @param {Text} node
   * @param {boolean} isInSvg
   * @returns {Copied}
   */
  #text(node, isInSvg) {
    if (!node.data.trim()) return { text: node.data };
    const holder = tag(isInSvg ? 'tspan' : 'span', { style: isInSvg ? '' : 'display:contents' });
    this.texts.push({ node, holder });
    return holder;
  }

  /**
   * @param {Element} element
   * @param {string} name
   * @param {Tag} copy
   * @returns {'flows' | null} Whether it takes room among the element's children.
   */
  #pseudo(element, name, copy) {
    if (name === '::marker' && !getComputedStyle(element).display.includes('list-item')) return null;
    const computed = getComputedStyle(element, name);
    const isGenerated = name === '::before' || name === '::after';
    if (isGenerated && (/^(?:none|normal)$/.test(computed.content) || computed.display === 'none')) return null;
    const isClearing = /^" ?"$/.test(computed.content) && computed.height === '0px' && computed.borderWidth === '0px';
    if (isGenerated && isClearing && computed.clear !== 'none') return null;
    // Counters count elements that the copy leaves out.
    if (/counters?\(/.test(computed.content)) this.gaps.add('counter');

    const { own, inherited } = readStyles(computed);
    const content = computed.content.includes('url(') ? computed.content : mask(computed.content);
    const styles = isGenerated
      ? { ...inherited, ...own, content, flex: 'none' }
      : { ...inherited, content, opacity: own.opacity };
    this.#addRule(copy, name, styles);
    return /absolute|fixed/.test(computed.position) ? null : 'flows';
  }

  /**
   * @param {Tag} copy
   * @param {string} pseudo
   * @param {Styles} styles
   */
  #addRule(copy, pseudo, styles) {
    copy.attributes['data-copy'] ??= String(this.rules.length);
    this.rules.push(`[data-copy="${copy.attributes['data-copy']}"]${pseudo}{${declarations(styles)}}`);
    this.fontStacks.add(styles['font-family'] ?? '');
  }

  /** @param {Element} element */
  #svgAttributes(element) {
    const attributes = { ...plainAttributes(element), xmlns: SVG };
    const { fill, stroke, clipPath, filter, maskImage } = getComputedStyle(element);
    const { href = '' } = plainAttributes(element);
    if (href && !/^(?:#|data:)/.test(href) && element.localName !== 'a') this.gaps.add('image');
    for (const [, id] of [href, fill, stroke, clipPath, filter, maskImage].join(' ').matchAll(/(?:^|")#([^" ]+)/g)) {
      const referred = rootOf(element).getElementById(id);
      if (referred?.namespaceURI === SVG) this.#references.add(referred);
    }
    return attributes;
  }

  /** @param {Gap} gap */
  #leaveOut(gap) {
    this.gaps.add(gap);
    return null;
  }

  async #yield() {
    // A hidden tab's timers are slow, and its messages are not.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    this.#sliceEnd = performance.now() + SLICE_MS;
  }
}

/**
 * A definition takes its styles from where it is used, so only a gradient's colours are copied.
 * @param {Element} element
 * @returns {Tag}
 */
function definitionOf(element) {
  const stop = element.localName === 'stop' && { style: declarations(readStyles(getComputedStyle(element)).own) };
  return tag(element.localName, { ...plainAttributes(element), ...stop }, [...element.children].map(definitionOf));
}

/** @param {Element} element */
function childrenOf(element) {
  return drawnNodes(element).filter((node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE;
    const child = /** @type {Element} */ (node);
    return !child.matches(`${HOST_TAG}, script, style, noscript, symbol, ${TOP_LAYER}`);
  });
}

/**
 * @param {Element} element
 * @returns {Record<string, string>}
 */
function plainAttributes(element) {
  const plain = [...element.attributes].filter(({ localName }) => /^(?!on|xmlns)[a-z][\w-]*$/i.test(localName));
  return Object.fromEntries(plain.map(({ localName, value }) => [localName, value]));
}

/** @param {Element} element */
function htmlAttributes(element) {
  const kept = KEPT_ATTRIBUTES.filter((name) => element.hasAttribute(name));
  const pairs = kept.map((name) => [name, element.getAttribute(name) ?? '']);
  return { ...Object.fromEntries(pairs), xmlns: XHTML };
}

/**
 * An empty box that keeps the room of one that is out of view.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 */
function room(element, computed) {
  const styles = Object.fromEntries(ROOM_STYLES.map((name) => [name, computed.getPropertyValue(name)]));
  const name = element.matches('td, th') ? 'td' : 'canvas';
  const style = declarations({ ...styles, ...flowing(element, computed) });
  return tag(computed.display === 'table-row' ? 'div' : name, { ...htmlAttributes(element), style });
}

/**
 * What would come out wrong if it were copied as computed.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 * @param {Styles} own
 */
function adjust(element, computed, own) {
  // The overflow of `html` and `body` belongs to the window, and a copy has no scroll bars.
  if (element.matches('html, body')) own.overflow = 'visible';
  else if (own.overflow) own.overflow = own.overflow.replace(/auto|scroll/g, 'hidden');
  if (element.matches('ol > li')) own['counter-set'] = `list-item ${numberOf(/** @type {HTMLLIElement} */ (element))}`;
  // Naming a control's border or background, even as it is, takes its native looks away.
  const isNative = computed.appearance !== 'none' && /^(?:in|out)set$/.test(computed.borderStyle);
  if (!isNative || !element.matches('button, input')) return;
  for (const property of Object.keys(own)) if (/^(?:border|background)/.test(property)) delete own[property];
}

/** @param {HTMLLIElement} item */
function numberOf(item) {
  const list = /** @type {HTMLOListElement} */ (item.parentElement);
  const items = [...list.children].filter(({ localName }) => localName === 'li');
  const first = list.reversed && !list.hasAttribute('start') ? items.length : list.start;
  return item.value || first + items.indexOf(item) * (list.reversed ? -1 : 1);
}
