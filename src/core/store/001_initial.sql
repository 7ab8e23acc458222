-- `record` is the truth. The other columns are copies of its fields, for filtering and ordering.
CREATE TABLE annotations (
    id              TEXT    NOT NULL UNIQUE,
    rev             INTEGER NOT NULL,
    status          TEXT    NOT NULL,
    timestamp       INTEGER NOT NULL,
    viewport_bucket INTEGER NOT NULL,
    route           TEXT    NOT NULL,
    file            TEXT,
    record          TEXT    NOT NULL,
    -- Named, so that VACUUM keeps the order of records with one timestamp.
    position        INTEGER PRIMARY KEY
) STRICT;

CREATE INDEX annotations_by_age ON annotations (timestamp);
CREATE INDEX annotations_by_status ON annotations (status, timestamp);

-- Rows are never removed, so `cursor` only rises. A deletion has no status.
CREATE TABLE changes (
    cursor INTEGER PRIMARY KEY,
    id     TEXT NOT NULL,
    status TEXT,
    events TEXT NOT NULL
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
