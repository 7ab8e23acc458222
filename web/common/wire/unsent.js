/** @import { ActionName, OutboxEntry, View } from './types.js' */

/** How long a verdict waits in the outbox. */
export const HOLD_MS = 3000;

/**
 * No hold is longer than that, even when the clock has been set back.
 * @param {OutboxEntry} entry
 */
export const isHeld = ({ heldUntil = 0 }, now = Date.now()) => heldUntil > now && heldUntil <= Date.now() + HOLD_MS;

/** @type {ActionName[]} What a step will allow is the server's to say. These never depend on it. */
const ALWAYS_ALLOWED = ['reply', 'edit', 'delete'];

/**
 * Evidence that the page gathers by itself. Nobody is told when it waits or is refused.
 * @param {OutboxEntry} entry
 */
export const isAutomatic = ({ body }) => body.action === 'compare' || (body.image?.kind ?? 'reference') !== 'reference';

/**
 * An annotation as it is shown while an action on it waits in the outbox.
 * @param {View | undefined} view
 * @param {OutboxEntry} entry
 * @returns {View | undefined}
 */
export function withUnsent(view, entry) {
  const { action, annotation, comment, qualityCheck, message, image, imageId, actorName } = entry.body;
  if (annotation && !view) {
    const status = action === 'apply' ? 'pending' : annotation.status;
    const actions = ALWAYS_ALLOWED.concat(status === 'draft' ? ['submit', 'detach'] : []);
    const record = { ...annotation, status, id: entry.annotationId, rev: 0, lifecycle: [] };
    return { annotation: record, actions, thread: [], images: [], comparison: null, unsent: true };
  }
  if (!view || action === 'delete') return undefined;
  if (annotation || isAutomatic(entry)) return view;
  // A page that was left has sent its verdict already.
  if (entry.heldUntil && view.annotation.lifecycle.some(({ opId }) => opId === entry.operationId)) return view;

  const next = { ...view, unsent: true, held: isHeld(entry) };
  if (action === 'submit' || action === 'apply') next.annotation = { ...view.annotation, status: 'pending' };
  if (comment) next.annotation = { ...view.annotation, comment, qualityCheck };
  else if (image) next.images = [...view.images.filter(({ id }) => id !== image.id), image];
  else if (imageId) next.images = view.images.filter(({ id }) => id !== imageId);
  else if (!message) next.actions = ALWAYS_ALLOWED;
  else if (!view.thread.some((reply) => reply.opId === entry.operationId)) {
    next.thread = [...view.thread, { actor: 'designer', actorName, message, timestamp: Date.now(), events: Infinity }];
  }
  return next;
}
