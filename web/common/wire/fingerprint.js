// What a page records of an element and its surroundings. Only the type checker reads this file.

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

export {};
