// What a person is asked before some of the actions.

/** @import { Action } from '../wire/types.js' */
import { COMMENT_LIMIT } from '../ui/controls.js';

export const REASON = { label: 'Reason', limit: 2000 };

/** The actions that ask something first. */
export const FORMS = {
  edit: { confirm: 'Save', field: { label: 'Comment', limit: COMMENT_LIMIT, placeholder: 'What should change?' } },
  reply: { confirm: 'Send reply', field: { label: 'Reply', limit: COMMENT_LIMIT, placeholder: '' } },
  reject: { confirm: 'Reject', field: { ...REASON, placeholder: 'What is still wrong?' } },
  dismiss: { confirm: 'Dismiss', field: { ...REASON, placeholder: 'Why is no change needed?' } },
  delete: { confirm: 'Delete for good', field: null },
};

/**
 * `rev` and `previous` are what the person saw when they began, which the server checks the action against.
 * @typedef {{action: keyof typeof FORMS, text: string, rev: number, previous: string, undo?: boolean}} Form
 */

/**
 * The form that a verdict came from, so that Undo gives its words back.
 * @param {Action} verdict
 * @returns {Form | null}
 */
export function formOf({ action, reason, rev = 0, undo }) {
  if (!reason) return null;
  return {
    action: action === 'reject' || action === 'dismiss' ? action : 'reply',
    text: reason,
    rev,
    previous: '',
    undo,
  };
}
