// What every framework's reader gives. Only the type checker reads this file.

/**
 * A place in source, as the framework names it. The server decides whether it is one of the project's.
 * @typedef {{file: string, line?: number, column?: number, id?: string, view?: object}} Place `id` comes from a stamp,
 *   and `view` from Angular.
 */

/**
 * A tag of the app's markup in a fingerprint: the use of a `component`, or the element `tag`.
 * @typedef {Place & SiteDetails} Site
 * @typedef {object} SiteDetails
 * @property {string} [component]
 * @property {string} [tag]
 * @property {string[]} [classes] This, `given` and `text` tell it from others in its file, when no line does.
 * @property {Record<string, string | null>} [given]
 * @property {string} [text]
 * @property {string} [layout]
 * @property {number} [repeated]
 */

/**
 * One use of a component.
 * @typedef {object} Component
 * @property {object} key The same whenever this use is met.
 * @property {string} [name]
 * @property {boolean} isOwn Whether its tag is in the app's code, and not in a library's.
 * @property {boolean} [isBare] Whether its tag passes nothing at all.
 * @property {Record<string, unknown>} [given] What its tag passes, where the framework names no lines.
 * @property {() => object} [props]
 * @property {() => object} [state]
 * @property {unknown[]} [functions] Those that its code is in.
 * @property {() => Promise<Place | null>} usedAt
 * @property {() => Component | null} writer The component whose code holds its tag.
 * @property {() => number} count How many its tag draws on the page.
 */

/**
 * @typedef {object} Inspection
 * @property {() => Promise<Place | null>} writtenAt
 * @property {boolean} isOwn
 * @property {Record<string, unknown>} [given]
 * @property {string} [writerName] For when nothing uses the component whose code holds it.
 * @property {() => Component[]} around All that it is drawn inside, nearest first, whoever wrote it.
 * @property {() => number} count
 * @property {boolean} [isDirect] Whether a tag in its file drew it, and not `v-html` or a script.
 * @property {Component[]} owners The component whose code holds the element, then the one that uses it, and so on.
 */

/**
 * What an agent asks about one tag in the source.
 * @typedef {object} Question
 * @property {string} file From the project's root.
 * @property {number} line
 * @property {number} column
 * @property {string} tagName
 * @property {string} dataDs
 * @property {boolean} isUsage Whether the tag is a component.
 * @property {boolean} isAlone Whether its file has no other such tag.
 */

export {};

/** @typedef {any} Fiber React's fiber, or the record that stands for a server component. */
