/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation, OutboxEntry, Picture } from '../../common/wire/types.js' */

import { referenceFrom } from '../../common/review/image-files.js';
import { picture } from '../../common/review/pictures.js';
import { toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { Outbox } from '../../common/wire/outbox.js';

const THUMBNAIL_PX = 256;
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

  /** @param {string} id The annotation's. */
  constructor(id) {
    this.#id = id;
    this.#work = this.#show();
  }

  get hasReferences() {
    return this.#images.some(({ kind }) => kind === 'reference');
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
        operationId: image.id,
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
   * Sends the comment with its images. It is a draft until the last has arrived, so no agent gets it without them.
   * @param {Client} client
   * @param {NewAnnotation} annotation
   * @param {string} operationId
   */
  sendWith(client, annotation, operationId) {
    const isHeld = annotation.status === 'pending' && this.#entries.length > 0;
    /** @type {Pick<OutboxEntry, 'body' | 'operationId'>[]} */
    const actions = [
      { body: { action: 'create', annotation: isHeld ? { ...annotation, status: 'draft' } : annotation }, operationId },
      ...this.#entries,
    ];
    if (isHeld) actions.push({ body: { action: 'submit', endsHold: true }, operationId });
    return client.actInOrder(this.#id, actions);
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
      const remove = () => this.#inTurn(() => this.#remove((entry) => entry.operationId === image.id));
      const drawn = image.blob && picture(image, image.blob, THUMBNAIL_PX);
      return h('div', { class: 'attachment' }, drawn, toolButton('close', 'Remove image', remove));
    });
    fill(this.element, ...thumbnails);
  }
}
