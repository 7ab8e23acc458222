/** @import { Link, SourceLine, View } from '../../common/wire/types.js' */
/** @import { Site } from '../model/types.js' */

import { changeList } from '../../common/review/evidence.js';
import { caption, certainLocation, statusChip } from '../../common/review/labels.js';
import { picture } from '../../common/review/pictures.js';
import { pageName } from '../../common/review/places.js';
import { statusLook } from '../../common/review/status.js';
import { age, ageInWords, lastFix, summaryOf } from '../../common/review/timeline.js';
import { fill, h } from '../../common/ui/dom.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { authorOf } from '../model/brief.js';
import { pageLink } from '../model/links.js';

const EXCERPT = 300;
const MOST_CHANGES = 2;
const THUMBNAIL_SIDE = 160;

/** Thumbnails are fetched when they come into view. */
const unseen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    unseen.unobserve(target);
    target.dispatchEvent(new Event('seen'));
  }
});

/** One annotation in a column. */
export class AnnotationCard {
  #header = h('div', { class: 'row' });
  #text = h('span', { class: 'clamped', dir: 'auto' });
  #thumbnail = h('div', { class: 'thumbnail' });
  #news = h('div', { class: 'news' });
  #footer = h('div', { class: 'row' });
  #shown = '';
  #imageId = '';
  #link;
  #site;

  /**
   * @param {string} id
   * @param {Link} link
   * @param {Site} site
   * @param {() => void} onOpen
   */
  constructor(id, link, site, onOpen) {
    this.id = id;
    this.#link = link;
    this.#site = site;
    this.opener = h('button', { type: 'button', class: 'opener', onclick: onOpen }, this.#text);
    const body = h('div', { class: 'annotation-body' }, this.opener, this.#thumbnail);
    this.element = h('li', { class: 'annotation' }, this.#header, body, this.#news, this.#footer);
  }

  /**
   * @param {View} view
   * @param {SourceLine | null | undefined} source
   */
  update(view, source) {
    const { annotation, images } = view;
    const look = statusLook(view);
    const shown = JSON.stringify([annotation.rev, look.label, ageInWords(annotation.timestamp), source]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    this.element.dataset.status = look.name;
    fill(
      this.#header,
      statusChip(view),
      h('span', { class: 'byline' }, h('span', {}, authorOf(annotation)), age(annotation.timestamp)),
    );
    this.#text.textContent = annotation.comment.slice(0, EXCERPT).trim() || 'No comment';
    fill(this.#news, ...news(view));
    const href = pageLink(annotation, this.#site);
    const route = h('span', {}, pageName(annotation));
    const page = href
      ? h(
          'a',
          { class: 'route', href, target: '_blank', 'aria-label': `Open page ${pageName(annotation)}` },
          route,
          toolIcon('outward'),
        )
      : h('span', { class: 'route' }, route);
    fill(this.#footer, caption(annotation.fingerprint, certainLocation(source)), page);
    this.#showThumbnail(
      images.find(({ kind }) => kind === 'after') ?? images.find(({ kind }) => kind === 'reference') ?? images[0],
    );
  }

  /** @param {View['images'][number] | undefined} image */
  #showThumbnail(image) {
    if ((image?.id ?? '') === this.#imageId) return;
    this.#imageId = image?.id ?? '';
    if (!image) return fill(this.#thumbnail);
    const frame = h('div');
    const load = () => fill(frame, picture(image, image.blob ?? this.#link.image(this.id, image.id), THUMBNAIL_SIDE));
    frame.addEventListener('seen', load);
    fill(this.#thumbnail, frame);
    unseen.observe(frame);
  }
}

/**
 * What the agent last said that the person has to act on.
 * @param {View} view
 */
function news({ annotation, awaitingAnswer, failed, thread, comparison }) {
  const isToJudge = annotation.status === 'fixed_unverified';
  const question = awaitingAnswer && thread.findLast((reply) => reply.question)?.message;
  const failure = failed && annotation.lifecycle.at(-1)?.reason;
  const words = question || failure || (isToJudge && summaryOf(lastFix(annotation.lifecycle)));
  const changes = isToJudge && comparison?.changes;
  return [
    words && h('p', { class: 'clamped', dir: 'auto' }, words.slice(0, EXCERPT)),
    ...(changes ? changeList(changes, MOST_CHANGES) : []),
  ];
}
