// The shapes that cross the wire. Only the type checker reads this file.

/** @import { Fingerprint } from './fingerprint.js' */

/** @typedef {'draft' | 'pending' | 'in_progress' | 'fixed_unverified' | 'verified' | 'dismissed'} Status */
/**
 * @typedef {'edit' | 'detach' | 'delete' | 'reply' | 'retry' | 'submit' | 'dismiss' | 'release' | 'reopen' | 'verify' | 'reject'}
 *   ActionName
 */

/**
 * What a server knows of the app behind its pages.
 * @typedef {object} Serving
 * @property {string | null} [appFolder] Where its dev server was started, when that is below the project's root.
 * @property {string | null} [upstream] The origin of the dev server behind a preview.
 * @property {string} [projectId] Absent until the server has answered.
 * @property {boolean} [isShared] Its store is a team's.
 * @property {boolean} [watchesFiles] It tells the page of edits to its files.
 */

/**
 * @typedef {object} LifecycleEvent
 * @property {string} type
 * @property {'designer' | 'agent' | 'developer' | null} actor
 * @property {number} timestamp
 * @property {string} [actorName]
 * @property {string} [reason]
 * @property {string} [opId]
 * @property {unknown} [label]
 * @property {unknown} [summary] What the agent says of its fix.
 * @property {unknown} [changed] How many files and lines a fix changed.
 * @property {unknown} [released] Tells a release from a reopening.
 */

/**
 * @typedef {object} Reply
 * @property {LifecycleEvent['actor']} actor
 * @property {string} [actorName]
 * @property {string} message
 * @property {boolean} [question]
 * @property {number} events How long the history was with this reply.
 * @property {string} [opId]
 * @property {number} timestamp
 */

/**
 * What a person did that is neither a step nor a reply.
 * @typedef {{kind: string, actorName?: string, events: number, timestamp: number}} Amendment
 */

/**
 * @typedef {object} QualityCheck
 * @property {'clear' | 'ambiguous' | 'unactionable'} score
 * @property {string[]} issues
 * @property {string[]} clarifyingQuestions
 * @property {string} [suggestedRewrite]
 * @property {'designer' | 'auto'} refinedBy
 * @property {number} timestamp
 */

/** @typedef {{property: string, before: string, after: string}} Change */

/**
 * `blob` is set while the image is still in this browser.
 * @typedef {{id: string, kind: 'reference' | 'before' | 'after', blob?: Blob}} Picture
 */

/**
 * @typedef {object} NewAnnotation
 * @property {string} comment
 * @property {Fingerprint} fingerprint
 * @property {string} route
 * @property {string} viewport
 * @property {number} timestamp
 * @property {Status} status
 * @property {QualityCheck} [qualityCheck]
 */

/** @typedef {NewAnnotation & {id: string, rev: number, lifecycle: LifecycleEvent[]}} Annotation */

/**
 * @typedef {object} View
 * @property {Annotation} annotation
 * @property {ActionName[]} actions What the server lets a person do now.
 * @property {Reply[]} thread
 * @property {Picture[]} images
 * @property {{changes: Change[]} | null} comparison What the last fix changed.
 * @property {boolean} [awaitingAnswer]
 * @property {boolean} [stalled]
 * @property {boolean} [failed] An agent gave up, and no person has answered that.
 * @property {Amendment[]} [amendments]
 * @property {boolean} [unsent] Set by the page while an action on it waits in the outbox.
 * @property {boolean} [held] That action is a verdict, and waits on purpose.
 */

/**
 * @typedef {object} Action
 * @property {ActionName | 'create' | 'compare' | 'attach' | 'apply'} action
 * @property {NewAnnotation} [annotation]
 * @property {string} [comment]
 * @property {string} [previous]
 * @property {string} [reason]
 * @property {string} [message]
 * @property {number} [rev]
 * @property {QualityCheck} [qualityCheck]
 * @property {Change[]} [changes]
 * @property {Picture} [image] For `attach`.
 * @property {string} [imageId] For `detach`.
 * @property {boolean} [undo] For `reject`: also take the fix out of the files.
 * @property {string} [basis] For `apply`: names the edit that the person was shown.
 * @property {boolean} [endsHold] For the `submit` of a comment that only waited for its images.
 * @property {string} [actorName]
 */

/**
 * @typedef {object} OutboxEntry
 * @property {number} [position] Its key in IndexedDB. Absent when the browser would not store it.
 * @property {string} operationId
 * @property {string | null} projectId Null until the page has been paired once.
 * @property {string} [store] Which of the project's stores, when not its usual one.
 * @property {string} annotationId
 * @property {Action} body
 * @property {string} [about] How its annotation's comment began.
 * @property {number} [heldUntil] A verdict is not sent before then, unless the person leaves the page.
 * @property {Refusal} [refusal] Set when the server said no; kept until the person has seen it.
 */

/**
 * @typedef {{type: 'hello', protocol: number, projectId: string, user: string | null} & Serving
 *   | {type: 'snapshot', views: View[], last: boolean, omitted?: number}
 *   | {type: 'changes', views: View[], deleted: string[]}
 *   | {type: 'agents', connected: number, waiting: number}
 *   | {type: 'ask', id: string, question: object}
 *   | {type: 'reload', paths: string[]}} ServerMessage
 */

/**
 * @typedef {'connecting' | 'connected' | 'offline' | 'unpaired' | 'forbidden' | 'incompatible' | 'other-project'
 *   | 'store-failed' | 'unreachable'} ConnectionState `offline` is remarq's server, which also serves the overlay's
 *   files; `unreachable` is a team's database.
 */

/**
 * A line of the project's files that makes an element what it is.
 * @typedef {object} Origin
 * @property {'source' | 'within' | 'style' | 'class' | 'token' | 'text'} kind
 * @property {string} file From `root`.
 * @property {number} line
 * @property {string} label
 * @property {boolean} [unsure]
 */

/** @typedef {{file: string, line: number, column: number, stale?: boolean}} SourceLine */
/** @typedef {{picked: string, now: string}} OtherBranch */
/** @typedef {{line: number, lines: string[]}} Hunk Each of its lines starts with a space, `-` or `+`. */

/**
 * @typedef {object} FileDiff
 * @property {string} file
 * @property {string} [from] Its name before a rename.
 * @property {'added' | 'deleted' | 'renamed' | 'mode' | 'edited'} kind
 * @property {number} added
 * @property {number} removed
 * @property {boolean} binary
 * @property {boolean} [tooLarge]
 * @property {boolean} isCut
 * @property {Hunk[]} hunks
 */

/**
 * @typedef {object} CodeDiff
 * @property {string} root The folder that the files are in.
 * @property {FileDiff[]} files
 * @property {string} [shared] Why it may hold other work.
 * @property {boolean} undone
 * @property {string} [redo] The command that brings it back.
 */

/** @typedef {{root: string, places: Origin[], branch?: OtherBranch | null}} Origins */

/**
 * Where the server finds an annotation's elements now.
 * @typedef {Origins & {source: SourceLine | null, furtherSources: (SourceLine | null)[]}} Whereabouts
 */

/** @typedef {{code: string, message: string}} Refusal */
/** @typedef {'json' | 'md' | 'agent'} ExportFormat */
/** @typedef {{added: number, updated: number, unchanged: number, skipped: unknown[]}} ImportReport */
/** @typedef {{onState: () => void, onMessage: (message: ServerMessage) => void}} LinkListener */
/** @typedef {(listener: LinkListener, signal: AbortSignal) => Link} OpenLink */

/**
 * All that a client knows of the way to its store.
 * @typedef {object} Link
 * @property {string} base The address to name when it does not answer.
 * @property {boolean} [wantsToken] Whether a token from a person is what the page lacks.
 * @property {boolean} [isDirect] It goes straight to a team's database, so there is no board, no export and no word of
 *   agents.
 * @property {ConnectionState} state
 * @property {string} cause The server's own words, when its store failed.
 * @property {string | null} projectId
 * @property {string} [store]
 * @property {string | null} user The name that actions carry unless the person gave another.
 * @property {() => Promise<boolean>} connect
 * @property {(token: string) => Promise<boolean>} pair
 * @property {(entry: OutboxEntry) => Promise<{view: View | null} | {refusal: Refusal}>} deliver Rejects when the same
 *   entry may succeed later.
 * @property {() => void} [askForAllFinished] Only a link that omits some has these two.
 * @property {() => Annotation[]} [readStore]
 * @property {(id: string, answer: unknown) => void} [answer] Only a link that can be asked has it.
 * @property {(method: string, path: string, content?: object) => Promise<Response>} [request] Only a link to a
 *   server has it.
 * @property {(annotationId: string, imageId: string) => Promise<Blob>} image
 * @property {(format: ExportFormat) => Promise<string>} export
 * @property {(file: Blob) => Promise<ImportReport>} import
 */

export {};
