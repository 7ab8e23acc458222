// The shapes that cross the wire. Only the type checker reads this file.

/** @typedef {'draft' | 'pending' | 'in_progress' | 'fixed_unverified' | 'verified' | 'dismissed'} Status */
/** @typedef {'edit' | 'delete' | 'submit' | 'dismiss' | 'release' | 'reopen' | 'verify' | 'reject'} ActionName */

/**
 * The text near an element, which tells it from its look-alikes.
 * @typedef {object} Surroundings
 * @property {string} before
 * @property {string} after
 * @property {string} around The rest of the text in the nearest ancestor that has any.
 */

/**
 * Records from web-remarq's widget have none of the keys from `dataDs` on.
 * @typedef {object} Fingerprint
 * @property {string} tagName
 * @property {string} domPath
 * @property {number} siblingIndex
 * @property {string[]} stableClasses
 * @property {string[]} [rawClasses]
 * @property {{raw: string, moduleHint: string, localName: string}[]} [cssModules]
 * @property {string | null} [dataAnnotate]
 * @property {string | null} [dataTestId]
 * @property {string | null} [id]
 * @property {string | null} [textContent]
 * @property {string | null} [role]
 * @property {string | null} [ariaLabel]
 * @property {string | null} [parentAnchor]
 * @property {string | null} [sourceLocation]
 * @property {string | null} [componentName]
 * @property {string | null} [detectedSource]
 * @property {string | null} [dataDs]
 * @property {Record<string, string>} [attributes]
 * @property {Surroundings} [surroundings]
 * @property {Rivals} [rivals]
 * @property {Fingerprint[]} [within] The shadow hosts and frames that hold the element, outermost first.
 * @property {Point} [pin] Where the person clicked, as fractions of the element's box.
 * @property {{origin: string, search: string, title: string}} [page]
 */

/**
 * How closely other elements resembled this one at the pick. Evidence that they shared proves nothing later.
 * @typedef {object} Rivals
 * @property {boolean} anchor Another had the same id, test id or annotation name.
 * @property {boolean} content Another had the same text and attributes.
 * @property {number} around The closest match of the text around another, from 0 to 1.
 */

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} LifecycleEvent
 * @property {string} type
 * @property {'designer' | 'agent' | 'developer' | null} actor
 * @property {number} timestamp
 * @property {string} [actorName]
 * @property {string} [reason]
 */

/**
 * @typedef {object} NewAnnotation
 * @property {string} comment
 * @property {Fingerprint} fingerprint
 * @property {string} route
 * @property {string} viewport
 * @property {number} timestamp
 * @property {Status} status
 */

/** @typedef {NewAnnotation & {id: string, rev: number, lifecycle: LifecycleEvent[]}} Annotation */

/**
 * @typedef {object} View
 * @property {Annotation} annotation
 * @property {ActionName[]} actions What the server lets a person do now.
 * @property {boolean} [unsent] Set by the page while an action on it waits in the outbox.
 */

/**
 * @typedef {object} Action
 * @property {ActionName | 'create'} action
 * @property {NewAnnotation} [annotation]
 * @property {string} [comment]
 * @property {string} [previous]
 * @property {string} [reason]
 * @property {number} [rev]
 */

/**
 * @typedef {object} OutboxEntry
 * @property {number} [position] Its key in IndexedDB. Absent when the browser would not store it.
 * @property {string} operationId
 * @property {string | null} projectId Null until the page has been paired once.
 * @property {string} annotationId
 * @property {Action} body
 * @property {{code: string, message: string}} [refusal] Set when the server said no; kept until the person has seen it.
 */

/**
 * @typedef {{type: 'hello', protocol: number, projectId: string, user: string | null}
 *   | {type: 'snapshot', views: View[], last: boolean}
 *   | {type: 'changes', views: View[], deleted: string[]}
 *   | {type: 'agents', connected: number, waiting: number}
 *   | {type: 'reload', paths: string[]}} ServerMessage
 */

/**
 * @typedef {'connecting' | 'connected' | 'offline' | 'unpaired' | 'forbidden' | 'incompatible' | 'other-project'
 *   | 'store-failed'} ConnectionState
 */

export {};
