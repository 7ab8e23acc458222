// What a deck is, and which ones the board accepts.

/** @import { Status } from '../../common/wire/types.js' */
/** @import { Schema } from './schema.js' */
/** @import { Column, Deck, DeckChange, Source, StoreInfo } from './types.js' */
import { LOOKS } from '../../common/review/status.js';
import { newId } from '../../common/wire/ids.js';
import { check, InvalidInput, object, text } from './schema.js';

export const MOST_COLUMNS = 6;
export const TITLE_LIMIT = 200;
export const FIELD_LIMIT = 2048;
export const ID_LIMIT = 128;
/** @type {Status[]} */
export const STATUSES = ['draft', 'pending', 'in_progress', 'fixed_unverified', 'verified', 'dismissed'];

/** @type {Record<Source['kind'], (keyof Source)[]>} Each kind's fields. The first is required. */
const FIELDS = {
  search: ['query', 'order'],
  status: ['status'],
  question: [],
  route: ['route'],
  file: ['file'],
  user: ['name'],
};

/** @type {Schema} */
const STATUS = { type: 'string', enum: STATUSES };
/** @type {Record<keyof Source, Schema>} */
const SOURCE_FIELDS = {
  kind: { type: 'string', enum: Object.keys(FIELDS), description: '`question` lists those that await an answer.' },
  platform: { type: 'string', enum: ['local', 'supabase'], description: "When given, it must be the connection's." },
  query: text(FIELD_LIMIT, 'For `search`: words to find.'),
  order: { type: 'string', enum: ['Latest', 'Top'], description: 'For `search`. Top is the best match first.' },
  status: { anyOf: [STATUS, { type: 'array', items: STATUS, minItems: 1, maxItems: 6 }], description: 'For `status`.' },
  route: text(FIELD_LIMIT, 'For `route`: a path with its query and hash, or a full URL.'),
  file: text(FIELD_LIMIT, 'For `file`: part of the path of a source file.'),
  name: text(FIELD_LIMIT, "For `user`: the author's name."),
};
const COLUMN = object(
  {
    id: text(ID_LIMIT, 'Keep it for a column that stays. Leave it out for a new one.'),
    title: text(TITLE_LIMIT, "The column's heading."),
    connectionId: text(ID_LIMIT, 'From list_connections.'),
    source: object(SOURCE_FIELDS, ['kind']),
  },
  ['title', 'connectionId', 'source'],
);

/** @type {Record<string, Schema>} */
export const DECK_FIELDS = {
  title: text(TITLE_LIMIT, "The deck's name."),
  columns: { type: 'array', items: COLUMN, maxItems: MOST_COLUMNS, description: 'The whole list, from left to right.' },
};

/**
 * @param {DeckChange} change
 * @param {StoreInfo[]} connections
 * @returns {Deck}
 */
export function deckFrom({ deckId, title, columns }, connections) {
  check({ title, columns }, object(DECK_FIELDS, ['title', 'columns']));
  for (const [index, { id, connectionId, source }] of columns.entries()) {
    const path = `columns[${index}]`;
    const fields = FIELDS[source.kind];
    const ofKind = ['kind', 'platform', ...fields].map((key) => [
      key,
      SOURCE_FIELDS[/** @type {keyof Source} */ (key)],
    ]);
    check(source, object(Object.fromEntries(ofKind), fields.slice(0, 1)), `${path}.source`);
    checkConnection(connections, connectionId, source, path);
    if (id && columns.findIndex((other) => other.id === id) < index) {
      throw new InvalidInput(`${path}.id is already the id of another column.`);
    }
  }
  return {
    id: deckId ?? newId('deck'),
    title,
    columns: columns.map(({ id = newId('column'), title, connectionId, source }) => ({
      id,
      title,
      connectionId,
      source: { ...source },
    })),
  };
}

/**
 * @param {StoreInfo[]} connections
 * @param {string} id
 * @param {Source} source
 * @param {string} path
 */
function checkConnection(connections, id, { platform }, path) {
  const connection = connections.find((candidate) => candidate.id === id);
  if (!connection) {
    const known = connections.map((candidate) => candidate.id).join(', ');
    throw new InvalidInput(`${path}.connectionId is "${id}", but this project has only: ${known}.`);
  }
  if (platform && platform !== connection.platform) {
    throw new InvalidInput(`${path}.source.platform must be ${connection.platform}, as its connection's is.`);
  }
  if (connection.state !== 'connected') throw new InvalidInput(`The ${id} store is not connected.`);
}

/** @param {string} title */
export function titleOfCopy(title) {
  const suffix = ' (copy)';
  const start = title.slice(0, TITLE_LIMIT - suffix.length).replace(/\p{Surrogate}/gu, '');
  return start + suffix;
}

/** @returns {Deck} */
export const blankDeck = () => ({ id: newId('deck'), title: 'Untitled deck', columns: [] });

/**
 * @param {string} connectionId
 * @returns {Deck}
 */
export function starterDeck(connectionId) {
  /** @type {Source[]} */
  const sources = [
    { kind: 'status', status: 'pending' },
    { kind: 'status', status: 'in_progress' },
    { kind: 'question' },
    { kind: 'status', status: 'fixed_unverified' },
  ];
  const columns = sources.map((source) => ({ id: newId('column'), title: inWords(source), connectionId, source }));
  return { id: newId('deck'), title: 'Review', columns };
}

/** @param {Source} source */
export function inWords({ kind, query, order, status = [], route, file, name }) {
  switch (kind) {
    case 'search':
      return `${order === 'Top' ? 'Best matches for' : 'Search for'} “${query}”`;
    case 'status':
      return [status]
        .flat()
        .map((each) => LOOKS[each].label)
        .join(', ');
    case 'question':
      return LOOKS.question.label;
    case 'route':
      return `On ${route}`;
    case 'file':
      return `In ${file}`;
    case 'user':
      return `By ${name}`;
  }
}

/**
 * Equal for equal content. A store may give keys back in another order.
 * @param {Deck | Column | Omit<Column, 'title'>} value
 */
export const identityOf = (value) =>
  JSON.stringify(value, ['id', 'title', 'columns', 'connectionId', 'source', ...Object.keys(SOURCE_FIELDS)]);
