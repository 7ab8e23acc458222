-- `record` and `extras` are the truth. The other columns are derived from them, for filtering and ordering.
CREATE TABLE annotations (
    id              TEXT    NOT NULL UNIQUE,
    rev             INTEGER NOT NULL,
    status          TEXT    NOT NULL,
    timestamp       INTEGER NOT NULL,
    viewport_bucket INTEGER NOT NULL,
    route           TEXT    NOT NULL,
    file            TEXT,
    author          TEXT,
    pending_since   INTEGER,
    claim           TEXT,
    awaiting_answer INTEGER NOT NULL,
    record          TEXT    NOT NULL,
    extras          TEXT,
    -- Named, so that VACUUM keeps the order of records with one timestamp.
    position        INTEGER PRIMARY KEY
) STRICT;

-- The further columns let a filter pass over the store without reading a record.
CREATE INDEX annotations_by_age ON annotations (timestamp, position, status, file, author);
CREATE INDEX annotations_by_status ON annotations (status, timestamp);
CREATE INDEX annotations_by_route ON annotations (route, timestamp);
CREATE INDEX queue ON annotations (pending_since) WHERE pending_since IS NOT NULL;
CREATE INDEX claims ON annotations (claim) WHERE claim IS NOT NULL;
CREATE INDEX questions ON annotations (timestamp) WHERE awaiting_answer;
CREATE INDEX with_extras ON annotations (id) WHERE extras IS NOT NULL;

CREATE TABLE images (
    annotation TEXT NOT NULL,
    id         TEXT NOT NULL,
    bytes      BLOB NOT NULL,
    PRIMARY KEY (annotation, id)
) STRICT;

CREATE TABLE decks (
    id       TEXT    NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    deck     TEXT    NOT NULL,
    position INTEGER PRIMARY KEY
) STRICT;

-- A row's id is its annotation's position.
CREATE VIRTUAL TABLE search USING fts5 (
    comment, context, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE search_progress (cursor INTEGER NOT NULL) STRICT;

INSERT INTO search_progress VALUES (0);

-- The newest row is never removed, so `cursor` only rises. A deletion has no status.
CREATE TABLE changes (
    cursor  INTEGER PRIMARY KEY,
    id      TEXT NOT NULL,
    status  TEXT,
    events  TEXT NOT NULL,
    replies TEXT NOT NULL
) STRICT;

CREATE INDEX deletions ON changes (id) WHERE status IS NULL;

-- count(*) reads a whole index; these keep the total of a list as cheap as its first page.
CREATE TABLE totals (
    status TEXT PRIMARY KEY,
    total  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_insert AFTER INSERT ON annotations BEGIN
    INSERT INTO totals VALUES (new.status, 1) ON CONFLICT DO UPDATE SET total = total + 1;
END;

CREATE TRIGGER count_update AFTER UPDATE OF status ON annotations WHEN old.status <> new.status BEGIN
    UPDATE totals SET total = total - 1 WHERE status = old.status;
    INSERT INTO totals VALUES (new.status, 1) ON CONFLICT DO UPDATE SET total = total + 1;
END;

CREATE TRIGGER count_delete AFTER DELETE ON annotations BEGIN
    UPDATE totals SET total = total - 1 WHERE status = old.status;
END;

-- How far annotations.json and tasks/ have come, and the hashes by which remarq knows the JSON file as its own.
CREATE TABLE outputs (
    cursor             INTEGER NOT NULL,
    json_hash          TEXT,
    previous_json_hash TEXT
) STRICT;

INSERT INTO outputs (cursor) VALUES (0);
