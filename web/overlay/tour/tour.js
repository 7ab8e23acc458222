/** @import { Form } from '../../common/review/forms.js' */
/** @import { Verdicts } from '../../common/review/verdicts.js' */
/** @import { Client } from '../../common/wire/client.js' */
/** @import { Annotation, View } from '../../common/wire/types.js' */
/** @import { Card, CardParts, CardState } from '../panels/card.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Toolbar } from '../shell/toolbar.js' */
import { pageName, pageUrl } from '../../common/review/places.js';
import { schemeOf } from '../fingerprint/page.js';
import { clamp } from '../shell/boxes.js';
import { pathOf } from '../shell/route.js';
import { isSameApp } from '../shell/same-app.js';
import { barStyles, TourBar } from './bar.js';
import { pickedScheme, Stage } from './stage.js';

const PHONE = { width: 390, height: 844 };
const WIDEST_PHONE = 440;
const [LEAST_SIDE, MOST_SIDE] = [200, 5120];

/**
 * @typedef {object} TourParts
 * @property {Client} client
 * @property {Layer} layer
 * @property {Toolbar} toolbar
 * @property {Options} options
 * @property {Verdicts} verdicts
 * @property {CardParts['markerOf']} markerOf
 * @property {CardParts['openPopup']} openPopup
 * @property {CardParts['remember']} remember
 * @property {(state: CardState, parts: Partial<CardParts>) => Card | undefined} openCard
 */

/** Steps through the fixes that await a verdict, showing each as it was picked. It ends when its card is closed. */
export class Tour {
  #life = new AbortController();
  #bar = new TourBar({ onStep: (step) => this.#step(step), onPhone: () => this.#togglePhone() });
  /** @type {string[]} Every fix met so far, so that the count stands still as they are judged. */
  #ids = [];
  #id = '';
  /** @type {Form | null} */
  #form = null;
  /** @type {Card | undefined} */
  #card;
  /** @type {Stage | undefined} */
  #stage;
  /** @type {ReturnType<CardParts['markerOf']>} The one that the card was opened with. */
  #marker;
  #hasItsScheme = true;
  #isPhone = false;
  #isFrameRefused = false;
  /** @type {'none' | 'given' | 'waiting'} What has become of this fix's verdict. */
  #verdict = 'none';
  #parts;

  /** @param {TourParts} parts */
  constructor(parts) {
    const { client, layer, verdicts } = parts;
    this.#parts = parts;
    layer.adopt(barStyles);
    const listening = { signal: this.#life.signal };
    const noteVerdict = () => {
      if (this.#verdict === 'none' && verdicts.latest?.entry.annotationId === this.#id) this.#verdict = 'given';
    };
    verdicts.addEventListener('change', noteVerdict, listening);
    client.addEventListener('reload', () => this.#stage?.reload(), listening);
    addEventListener('resize', () => this.update(), listening);
  }

  get isOver() {
    return this.#life.signal.aborted;
  }

  begin() {
    this.#gather();
    if (this.#ids.length) this.#goTo(this.#ids[0]);
    else this.end();
  }

  /** @param {CardState} state One that a reload or a change of page interrupted, or that Undo brought back. */
  resume({ id, form, tour }) {
    this.#ids = tour?.ids ?? this.#ids;
    this.#isPhone = tour?.isPhone ?? false;
    this.#gather();
    this.#turnTo(id, form);
    this.#show();
  }

  end() {
    this.#life.abort();
    this.#stage?.remove();
  }

  update() {
    const view = this.#parts.client.view(this.#id);
    if (this.isOver || !this.#card) return;
    this.#gather();
    if (!view) this.#step(1);
    else if (this.#verdict !== 'none' && !awaitsVerdict(view)) this.#moveOn();
    else if (this.#isMisplaced(view.annotation)) this.#show();
    this.#describe();
  }

  /** This page's fixes come first, and each other page is visited once. */
  #gather() {
    const { client, markerOf } = this.#parts;
    const known = new Set(this.#ids);
    /** @type {Map<string, string[]>} */
    const byPage = new Map([['', []]]);
    for (const { annotation } of client.views.filter(awaitsVerdict)) {
      if (known.has(annotation.id)) continue;
      const page = markerOf(annotation.id) ? '' : pageUrl(annotation, location.origin).href;
      byPage.set(page, [...(byPage.get(page) ?? []), annotation.id]);
    }
    this.#ids = [...this.#ids, ...[...byPage.values()].flat()];
  }

  /** @param {1 | -1} step */
  #neighbour(step) {
    const at = this.#ids.indexOf(this.#id);
    const others = [...this.#ids.slice(at + 1), ...this.#ids.slice(0, Math.max(at, 0))];
    const waiting = others.flatMap((id) => this.#parts.client.view(id) ?? []).filter(awaitsVerdict);
    return waiting.at(step > 0 ? 0 : -1)?.annotation;
  }

  /** @param {1 | -1} step */
  #step(step) {
    const next = this.#neighbour(step);
    if (next && !this.#card?.popup.objects()) this.#goTo(next.id);
  }

  /** Leaving the page would send the verdict at once, so that waits until Undo has run out. */
  #moveOn() {
    const next = this.#neighbour(1);
    const isWriting = this.#verdict === 'waiting' && this.#form !== null;
    this.#verdict = 'waiting';
    if (!next || isWriting || (this.#parts.verdicts.latest && this.#isWorthVisit(next))) return;
    this.#goTo(next.id);
  }

  #togglePhone() {
    this.#isPhone = !this.#isPhone;
    this.#show();
  }

  /**
   * @param {string} id
   * @param {Form | null} form
   */
  #turnTo(id, form) {
    this.#id = id;
    this.#form = form;
    this.#verdict = 'none';
  }

  /** @param {string} id */
  #goTo(id) {
    const annotation = this.#parts.client.view(id)?.annotation;
    this.#turnTo(id, null);
    this.#isPhone = false;
    if (!annotation || !this.#isWorthVisit(annotation)) return this.#show();

    this.#clear();
    this.#remember(null);
    const url = pageUrl(annotation, location.origin);
    const staysInDocument = url.hash !== '' && url.href.split('#')[0] === location.href.split('#')[0];
    location.assign(url);
    if (staysInDocument) this.#show();
  }

  /** @param {Annotation} annotation A frame can show any page without leaving this one. */
  #isWorthVisit(annotation) {
    if (this.#isOfOtherApp(annotation)) return false;
    const isAway = !this.#parts.markerOf(annotation.id) && pageUrl(annotation, location.origin).href !== location.href;
    return isAway && (this.#isFrameRefused || (sizeOf(annotation).width === innerWidth && hasItsScheme(annotation)));
  }

  /** @param {Annotation} annotation */
  #needsFrame(annotation) {
    if (this.#isOfOtherApp(annotation)) return false;
    const isAsPicked = this.#hasItsScheme && sizeOf(annotation).width === innerWidth;
    return !this.#isFrameRefused && (this.#isPhone || !isAsPicked || !this.#parts.markerOf(annotation.id));
  }

  /** @param {Annotation} annotation Its address would show this app's page, which says nothing about it. */
  #isOfOtherApp(annotation) {
    const { serving } = this.#parts.client;
    if (pathOf(annotation.route) === pathOf(location.pathname)) return !isSameApp(annotation, serving);
    const { appFolder } = annotation.fingerprint;
    return typeof appFolder === 'string' && typeof serving.appFolder === 'string' && appFolder !== serving.appFolder;
  }

  /** @param {Annotation} annotation */
  #caveat(annotation) {
    const { upstream, page } = annotation.fingerprint;
    if (this.#isOfOtherApp(annotation)) return `It was made in another app, at ${upstream ?? page?.origin}.`;
    return this.#isFrameRefused ? 'This site allows no frames, so it is shown as this window has it.' : '';
  }

  /** @param {Annotation} annotation */
  #isMisplaced(annotation) {
    if (this.#needsFrame(annotation)) return !this.#stage;
    return this.#stage !== undefined || this.#marker !== this.#parts.markerOf(annotation.id);
  }

  #show() {
    const { client, layer, toolbar, options, markerOf, openPopup, openCard } = this.#parts;
    const annotation = client.view(this.#id)?.annotation;
    const pressed = /** @type {HTMLElement | null} */ (this.#bar.element.querySelector(':focus'));
    this.#clear();
    if (!annotation) return this.end();

    this.#hasItsScheme = hasItsScheme(annotation);
    if (this.#needsFrame(annotation)) {
      const size = this.#isPhone ? PHONE : sizeOf(annotation);
      this.#stage = new Stage({ client, layer, options, corner: toolbar.corner }, annotation, size, () =>
        this.#giveUpFrames(),
      );
    } else this.#marker = markerOf(this.#id);

    const card = openCard(
      { kind: 'card', id: this.#id, form: this.#form, reveal: true },
      {
        staysOpen: true,
        markerOf: () => this.#marker,
        openPopup: (content) => openPopup({ ...content, allowsPage: true }),
        remember: ({ form }) => this.#remember(form),
      },
    );
    this.#card = card;
    card?.popup.element.prepend(this.#bar.element);
    card?.popup.signal.addEventListener('abort', () => card === this.#card && this.end());
    this.#describe();
    pressed?.focus({ preventScroll: true });
    layer.announce(`${this.#place}: ${annotation.comment.slice(0, 200)}`);
  }

  #clear() {
    const card = this.#card;
    this.#stage?.remove();
    this.#card = this.#stage = this.#marker = undefined;
    card?.popup.close();
  }

  #giveUpFrames() {
    this.#isFrameRefused = true;
    this.#isPhone = false;
    if (this.#form) this.#show();
    else this.#goTo(this.#id);
  }

  /** @param {Form | null} form */
  #remember(form) {
    this.#form = form;
    return this.#parts.remember({ kind: 'card', id: this.#id, form, tour: { ids: this.#ids, isPhone: this.#isPhone } });
  }

  get #place() {
    return `Fix ${this.#ids.indexOf(this.#id) + 1} of ${this.#ids.length}`;
  }

  #describe() {
    const view = this.#parts.client.view(this.#id);
    if (!view) return;
    const next = this.#neighbour(1);
    const onward = next ? `Next: ${pageName(next)}` : 'That was the last fix.';
    const canFrame = !this.#isFrameRefused && !this.#isOfOtherApp(view.annotation);
    this.#bar.update({
      place: this.#place,
      note: awaitsVerdict(view) ? this.#caveat(view.annotation) : onward,
      hasOthers: next !== undefined,
      offersPhone: canFrame && sizeOf(view.annotation).width > WIDEST_PHONE,
      isPhone: this.#isPhone,
    });
  }
}

/** @param {View} view */
const awaitsVerdict = (view) => view.actions.includes('reject');

/** @param {Annotation} annotation */
const hasItsScheme = (annotation) => [undefined, schemeOf(document)].includes(pickedScheme(annotation));

/** @param {Annotation} annotation The size of its window. An imported one may name any, or none. */
function sizeOf({ viewport }) {
  const [width, height] = viewport.split('x').map((side) => Number.parseInt(side, 10));
  const bounded = (/** @type {number} */ side) => clamp(side, LEAST_SIDE, MOST_SIDE);
  return { width: width ? bounded(width) : innerWidth, height: height ? bounded(height) : innerHeight };
}
