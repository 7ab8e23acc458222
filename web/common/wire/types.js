// The shapes that cross the wire. Only the type checker reads this file.

/** @typedef {'draft' | 'pending' | 'in_progress' | 'fixed_unverified' | 'verified' | 'dismissed'} Status */
/**
 * @typedef {'edit' | 'detach' | 'delete' | 'reply' | 'retry' | 'submit' | 'dismiss' | 'release' | 'reopen' | 'verify' | 'reject'}
 *   ActionName
 */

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
 * @property {string | null} [detectedComponent]
 * @property {string | null} [dataDs]
 * @property {Record<string, string>} [attributes]
 * @property {Surroundings} [surroundings]
 * @property {Rivals} [rivals]
 * @property {{up: number, size: number, marks: string[]}} [item] Its row or card: how many levels up that is, how many
 *   pieces of text it has, and those that no row beside it had.
 * @property {Fingerprint[]} [within] The shadow hosts and frames that hold the element, outermost first.
 * @property {Point} [pin] Where the person clicked, as fractions of the element's box.
 * @property {Page} [page]
 * @property {string} [appFolder] This and the next are the server's `Serving` at the pick.
 * @property {string} [upstream]
 * @property {Enclosure | null} [enclosure] Absent when the client did not look.
 * @property {Lineup} [lineup]
 * @property {Point & {width: number, height: number}} [pageBox] In the top document, measured together with `also`.
 * @property {string[]} [openedBy] The names of the controls that opened its dialog or menu, in the order of pressing.
 * @property {Words[]} [words]
 * @property {{name: string, isWhole: boolean}} [drawnBy] Its component, and whether it is that one's outermost element.
 * @property {{at: number, steps: object[]}} [trail] The app's tags that place it, nearest first, and when they were read.
 * @property {Outline} [outline]
 * @property {number} [edition] How the page was read. Absent for the first.
 * @property {string} [selection] The text that the person selected.
 * @property {Record<string, string>} [spacing] The spacing inspector's figures, when it was on.
 * @property {Record<string, string>} [styles] The computed styles that matter most, without defaults.
 * @property {Record<string, string>} [otherStyles] Those that did not fit in `styles`. Only comparisons use them.
 * @property {Point & {width: number, height: number}} [box] Its size, and its offset in its parent.
 * @property {'over' | 'away'} [pointer] Where the pointer was when the styles were read, if that affects them.
 * @property {Survey} [survey]
 * @property {boolean} [withoutPictures] The person removed its picture.
 * @property {object} [cascade] The style rules that win on it, from which the server finds their lines.
 * @property {Fingerprint[]} [also] Further elements of the same comment.
 * @property {{choice: 'one' | 'all', count: number, by?: 'source' | 'look'}} [scope] Whether the person means only this
 *   one or all like it, and what makes them alike.
 * @property {Held} [held]
 * @property {Tried[]} [tried]
 * @property {Mark} [mark] What the person pointed at. The element is then only its container.
 * @property {Standing} [stands] Of a further element that a mark brought in.
 * @property {Stroke[]} [strokes]
 */

/**
 * In pixels from the corner of its container's content. A spot has no size, and a page's is the window's.
 * @typedef {object} Mark
 * @property {'area' | 'spot' | 'page'} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string} size The container's.
 * @property {number} [more] How many of its elements are not in `also`.
 */

/** @typedef {'inside' | 'partly' | 'under' | 'above' | 'below' | 'left' | 'right'} Standing */

/**
 * @typedef {object} Outline The page around an element, from which the server finds its template.
 * @property {([string, Record<string, string | null>] | string | 0 | null)[]} parts In order: a tag with its
 *   attributes, a text, 0 for an end tag, and null for what is left out.
 * @property {number} at Which of them starts the element.
 */

/**
 * @typedef {object} Stroke
 * @property {'arrow' | 'pen'} kind
 * @property {number[][]} points From the corner of the element's content.
 * @property {string} [from] This and the next say what its ends lie on.
 * @property {string} [to]
 */

/**
 * The state in which the page was held while the comment was written.
 * @typedef {object} Held
 * @property {'hover' | 'focus' | 'popup' | 'toast'} [inside] What the element was in.
 * @property {Held['inside']} [beside] What showed with it.
 * @property {boolean} [isPaused] Whether an animation or a video was stopped in it or around it.
 */

/**
 * A value that the person tried on the element, and wants.
 * @typedef {object} Tried
 * @property {string} property As CSS names it, or `text`.
 * @property {string} from
 * @property {string} to
 * @property {string} [shown] What the browser computed from `to`.
 * @property {{from: string, to: string[]}} [classes] The utility class that gave the old value, and those for the new.
 * @property {boolean} [isUniform] Whether all sides had the old value.
 * @property {Words} [words] For a text.
 * @property {object} [cascade] Only the rule that gave the old value.
 */

/**
 * @typedef {object} Page
 * @property {string} origin
 * @property {string} search Masked.
 * @property {number} [digest] Of the query, when `search` lacks something that selects content.
 * @property {boolean} [isAnchor] Whether the route's hash, if any, only scrolled.
 * @property {string} [entry] The stamped file that the document came from.
 * @property {{id: string, title?: string, name?: string, file?: string}} [story] In Storybook.
 * @property {string} title
 * @property {string} [lang]
 * @property {'light' | 'dark'} [colorScheme]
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

/** @typedef {{kind: 'dialog' | 'menu' | 'popover' | 'tab' | 'section', name: string}} Enclosure */

/**
 * A stamped element among those with its path.
 * @typedef {object} Lineup
 * @property {(string | null)[]} ids The stamp ids of them all, in order.
 * @property {[location: string | null, id: string | null]} [previous] The stamp of its previous sibling.
 */

/**
 * What only comparisons use. Its parts are the element and those inside it, parents first.
 * @typedef {object} Survey
 * @property {number[]} window Its width and height.
 * @property {string} [device] A digest of the kind of browser and screen.
 * @property {{isScrolled: boolean, classes: string}} [bar] Of a box that stays put, and what in it holds the element.
 * @property {Holder[]} [holders] The nearest boxes around it, innermost first.
 * @property {string} [rules] A digest of all that style rules declare for it, in force or not.
 * @property {string} queries A digest of the media queries that held.
 * @property {Point} place On the page, if nothing were scrolled.
 * @property {Point} scroll
 * @property {string} [text] When `textContent` has only its start.
 * @property {string} textDigest
 * @property {string} shape A digest of the parts' tags.
 * @property {string} layout A digest of the parts' boxes.
 * @property {Record<string, string>[]} looks Of as many parts as fit.
 * @property {string[]} digests Of each part's looks.
 * @property {boolean} [isPartial] It had too many parts, or a sheet could not be read.
 */

/**
 * @typedef {object} Holder
 * @property {string} tag
 * @property {Point} place
 * @property {Record<string, string>} looks
 * @property {boolean} [isStirred] The pointer or the focus was restyling it.
 */

/**
 * How closely other elements resembled this one at the pick. Evidence that they shared proves nothing later.
 * @typedef {object} Rivals
 * @property {boolean} anchor Another had the same id, test id or annotation name.
 * @property {boolean} content Another had the same text and attributes.
 * @property {string[]} [faces] Digests of those that stood beside it, where no words part them.
 * @property {boolean} kin Its parent or item had another of the same tag and classes.
 */

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Words
 * @property {string} text
 * @property {'text' | 'label' | 'placeholder' | 'alt' | 'title' | 'value'} as
 * @property {boolean} [inner] Whether they are a descendant's. The next two are its stamp.
 * @property {string} [sourceLocation]
 * @property {string} [dataDs]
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
