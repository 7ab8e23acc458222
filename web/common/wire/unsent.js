/** @import { ActionName, OutboxEntry, View } from './types.js' */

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
  const { action, annotation, comment, qualityCheck, message, image, actorName } = entry.body;
  if (annotation && !view) {
    const actions = ALWAYS_ALLOWED.concat(annotation.status === 'draft' ? ['submit'] : []);
    const record = { ...annotation, id: entry.annotationId, rev: 0, lifecycle: [] };
    return { annotation: record, actions, thread: [], images: [], comparison: null, unsent: true };
  }
  if (!view || action === 'delete') return undefined;
  if (annotation || isAutomatic(entry)) return view;

  const next = { ...view, unsent: true };
  if (action === 'submit') next.annotation = { ...view.annotation, status: 'pending' };
  if (comment) next.annotation = { ...view.annotation, comment, qualityCheck };
  else if (image) next.images = [...view.images.filter(({ id }) => id !== image.id), image];
  else if (!message) next.actions = ALWAYS_ALLOWED;
  else if (!view.thread.some((reply) => reply.opId === entry.operationId)) {
    next.thread = [...view.thread, { actor: 'designer', actorName, message, timestamp: Date.now(), events: Infinity }];
  }
  return next;
}
