/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation, OutboxEntry, Picture } from '../../common/wire/types.js' */

import { MOST_REFERENCES, referenceFrom } from '../../common/review/image-files.js';
import { isMarked } from '../../common/review/marks.js';
import { gapNote } from '../../common/review/picture-notes.js';
import { picture } from '../../common/review/pictures.js';
import { button, note, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { newOperationId } from '../../common/wire/ids.js';
import { Outbox } from '../../common/wire/outbox.js';

const THUMBNAIL_PX = 640;
/** A tab that closes in the middle of a comment leaves its images behind. */
const ABANDONED_MS = 7 * 24 * 3_600_000;

/** Images of comments that are not sent yet. They outlive a reload, as the text does. */
const shelf = new Outbox('remarq-attachments');

/** @param {Picture} image */
const isOfPage = (image) => image.kind === 'before' || isMarked(image);

/** The images of the comment that is being written. */
export class Attachments {
  element = h('div', { class: 'pictures' });
  /** The person wants to draw on the picture. Throws a sentence for them. */
  onDraw = () => {};
  /** @type {OutboxEntry[]} */
  #entries = [];
  /** @type {Promise<unknown>} */
  #work;
  #id;
  #onRemoveBefore;
  #problem = note();
  #draw = button('Draw', () => this.#askToDraw(), 'quiet');

  /**
   * @param {string} id The annotation's.
   * @param {() => void} onRemoveBefore
   */
  constructor(id, onRemoveBefore) {
    this.#id = id;
    this.#onRemoveBefore = onRemoveBefore;
    this.#draw.prepend(toolIcon('pencil'));
    this.#work = this.#show();
  }

  /** Whether the person has attached any. */
  get hasReferences() {
    return this.#images.some((image) => image.kind === 'reference' && !isMarked(image));
  }

  get hasMarked() {
    return this.#images.some(isMarked);
  }

  get hasBefore() {
    return this.#images.some(({ kind }) => kind === 'before');
  }

  /**
   * The buttons below must not move away from under the pointer when the picture arrives.
   * @param {string} [problem] Why there will be none.
   */
  keepRoom(problem = '') {
    this.element.classList.add('kept');
    this.#problem.textContent = problem;
    if (problem) this.element.append(this.#problem);
  }

  /** @param {File[]} files Rejects at the first that cannot be attached. */
  async addFiles(files) {
    for (const file of files) await this.add(() => referenceFrom(file, this.#images));
  }

  /** @param {() => Promise<Picture | null>} make */
  add(make) {
    return this.#inTurn(async () => {
      const image = await make();
      if (!image) return;
      if (image.kind === 'before') await this.#remove(({ body }) => body.image?.kind === 'before');
      await shelf.add({
        operationId: newOperationId(),
        projectId: null,
        annotationId: this.#id,
        body: { action: 'attach', image },
      });
    });
  }

  /** @param {(() => Promise<Picture>) | null} make The picture with the marks on it, in place of the last. */
  setMarked(make) {
    return this.add(async () => {
      await this.#remove(({ body }) => body.image !== undefined && isMarked(body.image));
      const fail = (/** @type {Error} */ error) => this.keepRoom(`No picture could be drawn: ${error.message}.`);
      return (await make?.().catch(fail)) ?? null;
    });
  }

  /**
   * Resolves once every image that is still being made is there.
   * @returns {Promise<unknown>}
   */
  ready() {
    return this.#work;
  }

  /**
   * Sends the comment with its images. It is a draft until the person's own and the marked one have arrived, so no
   * agent gets it without them. Nothing waits for its picture from before.
   * @param {Client} client
   * @param {NewAnnotation} annotation
   * @param {string} operationId
   * @param {Promise<Picture | null> | null} late A picture that follows, in place of the one that is here.
   * @param {string} [basis] With it, the server is asked to apply the tried values.
   */
  async sendWith(client, annotation, operationId, late, basis) {
    const isAwaited = this.#images.some(({ kind }) => kind === 'reference');
    const isHeld = annotation.status === 'pending' && isAwaited;
    const action = basis && !isHeld ? 'apply' : 'create';
    /** @type {Pick<OutboxEntry, 'body' | 'operationId'>[]} */
    const actions = [
      {
        body: { action, basis, annotation: isHeld || basis ? { ...annotation, status: 'draft' } : annotation },
        operationId,
      },
      ...this.#entries.filter(({ body }) => !late || body.image?.kind !== 'before'),
    ];
    if (isHeld) actions.push({ body: { action: basis ? 'apply' : 'submit', basis, endsHold: true }, operationId });
    await client.actInOrder(this.#id, actions);
    late?.then((image) => image && client.act(this.#id, { action: 'attach', image }));
  }

  /** The person's own images stay. */
  removePictures() {
    return this.#inTurn(() => this.#remove(({ body }) => body.image !== undefined && isOfPage(body.image)));
  }

  clear() {
    return this.#inTurn(() => this.#remove(() => true));
  }

  get #images() {
    return this.#entries.flatMap(({ body }) => body.image ?? []);
  }

  #askToDraw() {
    const attached = this.#images.filter((image) => image.kind === 'reference' && !isMarked(image));
    try {
      if (attached.length >= MOST_REFERENCES) throw new Error(`A drawing is one of up to ${MOST_REFERENCES} images.`);
      this.onDraw();
    } catch (error) {
      this.keepRoom(/** @type {Error} */ (error).message);
    }
  }

  /** @param {() => Promise<unknown>} change */
  #inTurn(change) {
    const done = this.#work.then(change).then(() => this.#show());
    this.#work = done.catch(() => {});
    return done;
  }

  /** @param {(entry: OutboxEntry) => boolean} test */
  async #remove(test) {
    for (const entry of this.#entries.filter(test)) await shelf.remove(entry);
  }

  async #show() {
    const all = await shelf.list();
    for (const entry of all) {
      if (Date.now() - Number(entry.annotationId.split('-')[1]) > ABANDONED_MS) await shelf.remove(entry);
    }
    this.#entries = all.filter((entry) => entry.annotationId === this.#id);
    // To the person there is one picture, with or without marks.
    const ofPage = this.#images.find(isMarked) ?? this.#images.find(isOfPage);
    const shown = [...(ofPage ? [ofPage] : []), ...this.#images.filter((image) => !isOfPage(image))];
    const thumbnails = shown.map((image) => {
      const isBefore = image === ofPage;
      const remove = () => {
        if (!isBefore) return this.#inTurn(() => this.#remove((entry) => entry.body.image?.id === image.id));
        this.element.classList.remove('kept');
        this.#onRemoveBefore();
        return this.removePictures();
      };
      const drawn = image.blob && picture(image, image.blob, THUMBNAIL_PX);
      return h(
        'div',
        { class: 'removable' },
        drawn,
        toolButton('close', isBefore ? 'Remove picture' : 'Remove image', remove),
      );
    });
    const gaps = gapNote(...shown);
    const hadFocus = this.#draw.matches(':focus');
    fill(
      this.element,
      ...thumbnails,
      ofPage && this.#draw,
      gaps && note(gaps),
      this.#problem.textContent && this.#problem,
    );
    if (hadFocus) this.#draw.focus({ preventScroll: true });
  }
}
