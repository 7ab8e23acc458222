// The board's shapes. Only the type checker reads this file.

/** @import { Status } from '../../common/wire/types.js' */

/** @typedef {'local' | 'supabase'} Platform */

/**
 * @typedef {object} Source
 * @property {'search' | 'status' | 'question' | 'route' | 'file' | 'user'} kind
 * @property {Platform} [platform]
 * @property {string} [query]
 * @property {'Latest' | 'Top'} [order]
 * @property {Status | Status[]} [status]
 * @property {string} [route]
 * @property {string} [file]
 * @property {string} [name]
 */

/** @typedef {{id: string, title: string, connectionId: string, source: Source}} Column */
/** @typedef {{id: string, title: string, columns: Column[]}} Deck */

/** @typedef {{deck: Deck, revision: number | null}} HeldDeck A temporary deck has no revision. */

/**
 * @typedef {object} DeckChange
 * @property {string} title
 * @property {(Omit<Column, 'id'> & {id?: string})[]} columns
 * @property {string} [deckId]
 * @property {number} [expectedRevision]
 */

/**
 * @typedef {object} StoreInfo
 * @property {string} id
 * @property {Platform} platform
 * @property {string | null} origin
 * @property {string} accountId
 * @property {string | null} displayName
 * @property {'connected' | 'connecting' | 'error'} state
 */

/**
 * @typedef {object} Site
 * @property {StoreInfo[]} connections
 * @property {string[]} allowedOrigins
 * @property {string} root The project's folder.
 * @property {boolean} servesPages Whether the project's pages are on the board's own origin.
 */

export {};
