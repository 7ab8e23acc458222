/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation, OutboxEntry, Picture } from '../../common/wire/types.js' */

import { referenceFrom } from '../../common/review/image-files.js';
import { gapNote } from '../../common/review/picture-notes.js';
import { picture } from '../../common/review/pictures.js';
import { toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { newOperationId } from '../../common/wire/ids.js';
import { Outbox } from '../../common/wire/outbox.js';

const THUMBNAIL_PX = 640;
/** A tab that closes in the middle of a comment leaves its images behind. */
const ABANDONED_MS = 7 * 24 * 3_600_000;

/** Images of comments that are not sent yet. They outlive a reload, as the text does. */
const shelf = new Outbox('remarq-attachments');

/** The images of the comment that is being written. */
export class Attachments {
  element = h('div', { class: 'pictures' });
  /** @type {OutboxEntry[]} */
  #entries = [];
  /** @type {Promise<unknown>} */
  #work;
  #id;
  #onRemoveBefore;
  #problem = h('p', { class: 'note' });

  /**
   * @param {string} id The annotation's.
   * @param {() => void} onRemoveBefore
   */
  constructor(id, onRemoveBefore) {
    this.#id = id;
    this.#onRemoveBefore = onRemoveBefore;
    this.#work = this.#show();
  }

  get hasReferences() {
    return this.#images.some(({ kind }) => kind === 'reference');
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

  /**
   * Resolves once every image that is still being made is there.
   * @returns {Promise<unknown>}
   */
  ready() {
    return this.#work;
  }

  /**
   * Sends the comment with its images. It is a draft until the person's own have arrived, so no agent gets it without
   * them. Nothing waits for its picture.
   * @param {Client} client
   * @param {NewAnnotation} annotation
   * @param {string} operationId
   * @param {Promise<Picture | null> | null} late A picture that follows, in place of the one that is here.
   * @param {string} [basis] With it, the server is asked to apply the tried values.
   */
  async sendWith(client, annotation, operationId, late, basis) {
    const isHeld = annotation.status === 'pending' && (this.hasReferences || basis !== undefined);
    /** @type {Pick<OutboxEntry, 'body' | 'operationId'>[]} */
    const actions = [
      { body: { action: 'create', annotation: isHeld ? { ...annotation, status: 'draft' } : annotation }, operationId },
      ...this.#entries.filter(({ body }) => !late || body.image?.kind !== 'before'),
    ];
    if (isHeld) actions.push({ body: { action: basis ? 'apply' : 'submit', basis, endsHold: true }, operationId });
    await client.actInOrder(this.#id, actions);
    late?.then((image) => image && client.act(this.#id, { action: 'attach', image }));
  }

  clear() {
    return this.#inTurn(() => this.#remove(() => true));
  }

  get #images() {
    return this.#entries.flatMap(({ body }) => body.image ?? []);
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
    const thumbnails = this.#images.map((image) => {
      const isBefore = image.kind === 'before';
      const remove = () => {
        if (isBefore) {
          this.element.classList.remove('kept');
          this.#onRemoveBefore();
        }
        this.#inTurn(() => this.#remove((entry) => entry.body.image?.id === image.id));
      };
      const drawn = image.blob && picture(image, image.blob, THUMBNAIL_PX);
      return h(
        'div',
        { class: 'attachment' },
        drawn,
        toolButton('close', isBefore ? 'Remove picture' : 'Remove image', remove),
      );
    });
    const gaps = gapNote(...this.#images);
    fill(
      this.element,
      ...thumbnails,
      gaps && h('p', { class: 'note' }, gaps),
      this.#problem.textContent && this.#problem,
    );
  }
}
