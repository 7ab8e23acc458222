// Draws part of the page without asking anyone: a styled copy of its DOM, shown as an SVG image.

/** @import { Gap } from '../../common/review/picture-notes.js' */
/** @import { Copied, Tag } from './markup.js' */
/** @import { Subject } from './scene.js' */
import { HOST_TAG } from '../shell/page-tree.js';
import { Copy, TOP_LAYER } from './copy.js';
import { fontRules } from './fonts.js';
import { embedImages } from './images.js';
import { PLACING } from './layout.js';
import { tag, XHTML } from './markup.js';
import { paint } from './paint.js';
import { allowsDataImages } from './policy.js';
import { boxesOfSpan, privateSpans } from './privacy.js';
import { proveDrawing } from './proof.js';
import { Scene } from './scene.js';
import { declarations } from './styles.js';

const MOST_DENSITY = 2;
const MOST_TRIES = 3;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

/**
 * Rejects with a sentence for the person.
 * @param {Subject} subject
 * @param {() => void} [onRead] Called once the page may change without changing the picture.
 * @returns {Promise<{canvas: HTMLCanvasElement, gaps: Gap[], region: DOMRect, corner: DOMRect}>}
 */
export async function draw(subject, onRead) {
  const isAllowed = allowsDataImages();
  const { scene, copy, layers } = await read(subject).finally(onRead);
  if (!(await isAllowed)) throw new Error("this page's Content-Security-Policy forbids data: images");
  if (scene.isCut) copy.gaps.add('cut');
  const [fonts, primers, { drawsBackdrops }] = await Promise.all([
    fontRules(scene.page, copy.fontStacks, copy.gaps),
    embedImages(copy),
    proveDrawing(),
  ]);
  if (!drawsBackdrops && copy.styles.some((style) => /backdrop-filter:(?!none)/.test(style))) copy.gaps.add('backdrop');

  const { region } = scene;
  const { innerWidth, innerHeight } = scene.page.defaultView ?? window;
  // The transform also makes this box the window of whatever is fixed.
  const place = {
    width: `${innerWidth}px`,
    height: `${innerHeight}px`,
    transform: `translate(${-region.x}px, ${-region.y}px)`,
  };
  const view = tag('div', { style: declarations({ ...PLACING, ...place }) }, layers);
  const backdrop = tag('div', { xmlns: XHTML, style: backdropOf(scene.page) }, [view]);
  const head = [tag('style', {}, [{ text: fonts + copy.rules.join('') }]), tag('defs', {}, copy.definitions())];
  const canvas = await paint([...primers, backdrop], head, region, Math.min(devicePixelRatio, MOST_DENSITY));
  return { canvas, gaps: [...copy.gaps].sort(), region, corner: scene.corner };
}

/**
 * The page is read in slices, so it can scroll in between.
 * @param {Subject} subject
 */
async function read(subject) {
  const place = () => JSON.stringify(subject.elements[0].getBoundingClientRect());
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const start = place();
    const scene = new Scene(subject);
    if (scene.region.width < 1 || scene.region.height < 1) throw new Error('the element is outside the page');
    const copy = new Copy(scene);
    const layers = await layersOf(scene, copy);
    writeTexts(copy);
    const isMoving = [...scene.holders].some((holder) => holder.getAnimations().length);
    if (place() === start || (isMoving && subject.elements[0].isConnected)) return { scene, copy, layers };
  }
  throw new Error('the element kept moving');
}

/**
 * The document, then each dialog and popover over its backdrop.
 * @param {Scene} scene
 * @param {Copy} copy
 */
async function layersOf({ page, holders }, copy) {
  const raised = [...page.querySelectorAll(TOP_LAYER), ...holders].filter((element) => element.matches(TOP_LAYER));
  const own = [...new Set(raised)].filter((element) => element.ownerDocument === page && !element.closest(HOST_TAG));
  // One that opened over the element since would only hide it.
  const shown = own.some((element) => holders.has(element)) ? own : [];
  /** @type {Tag[]} */
  const layers = [];
  for (const element of [page.documentElement, ...shown]) {
    const shade = element.matches(':modal') ? getComputedStyle(element, '::backdrop').backgroundColor : TRANSPARENT;
    const style = declarations({
      ...PLACING,
      position: 'absolute',
      inset: '0',
      isolation: 'isolate',
      background: shade,
    });
    const copied = await copy.outermost(element);
    if (copied) layers.push(tag('div', { style }, [copied]));
  }
  return layers;
}

/**
 * Private text becomes a bar of its width, and never enters the copy.
 * @param {Copy} copy
 */
function writeTexts({ texts }) {
  const spans = privateSpans(texts.map(({ node }) => node));
  texts.forEach(({ node, holder }, index) => {
    let written = 0;
    for (const span of spans[index]) {
      const bars = boxesOfSpan(node, span).flatMap(({ width }) => barOf(width, holder));
      holder.children.push({ text: node.data.slice(written, span[0]) }, ...bars);
      written = span[1];
    }
    holder.children.push({ text: node.data.slice(written) });
  });
}

/**
 * @param {number} width
 * @param {Tag} holder
 * @returns {Copied[]}
 */
function barOf(width, holder) {
  if (holder.name === 'tspan') return [{ text: '•••' }];
  const style = `display:inline-block;width:${width}px;height:.8em;border-radius:3px;background:#8886`;
  return [tag('span', { style })];
}

/**
 * The background of `html` or `body` fills the window, however small their boxes are.
 * @param {Document} page
 */
function backdropOf(page) {
  const styles = [page.documentElement, page.body ?? page.documentElement].map((element) => getComputedStyle(element));
  const color = styles.find(({ backgroundColor }) => backgroundColor !== TRANSPARENT)?.backgroundColor ?? TRANSPARENT;
  const { colorScheme } = styles[0];
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const isDark = colorScheme.includes('dark') && (prefersDark || !colorScheme.includes('light'));
  const background = `linear-gradient(${color}, ${color}) Canvas`;
  return declarations({ height: '100%', overflow: 'hidden', 'color-scheme': isDark ? 'dark' : 'light', background });
}
