// What every framework's reader gives. Only the type checker reads this file.

/**
 * A place in source, as the framework names it. The server decides whether it is one of the project's.
 * @typedef {{file: string, line?: number, column?: number}} Place
 */

/**
 * @typedef {object} Component
 * @property {string} [name]
 * @property {unknown} [props]
 * @property {unknown} [state]
 * @property {unknown[]} [functions] Those that its code is in.
 * @property {() => Promise<Place | null>} usedAt
 */

/**
 * @typedef {object} Inspection
 * @property {() => Promise<Place | null>} writtenAt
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
