"""The database's tables, as the steps that lead from an empty file to today's version."""

_STEPS = (
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        setup TEXT NOT NULL,                -- the record without its actions, as JSON
        opened INTEGER NOT NULL,            -- milliseconds since 1970
        epoch INTEGER NOT NULL,             -- when table time was 0; earlier for an import
        key_hash TEXT NOT NULL,
        first_key_hash TEXT NOT NULL UNIQUE,  -- recognises a form that is sent twice
        next_code TEXT UNIQUE REFERENCES tables ON DELETE SET NULL
    );
    CREATE TABLE actions (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        body TEXT NOT NULL,                 -- the action as in the record
        PRIMARY KEY (code, seq)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE groups (
        code TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        key_hash TEXT UNIQUE,               -- NULL while the group's file is being read in
        spellings TEXT NOT NULL             -- JSON: the person that each other spelling stands for
    );
    ALTER TABLE tables ADD COLUMN group_code TEXT REFERENCES groups ON DELETE SET NULL;
    ALTER TABLE tables ADD COLUMN summary TEXT;  -- a cache: if NULL, the record is replayed
    CREATE INDEX tables_of_group ON tables (group_code);
    """,
    """
    CREATE TABLE seats (                    -- who a follower's phone has said that it is
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        key_hash TEXT NOT NULL,
        person TEXT NOT NULL,
        PRIMARY KEY (code, key_hash)
    ) WITHOUT ROWID;
    CREATE TABLE taken_out (                -- tables that a group has dropped, and may put back
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        group_code TEXT NOT NULL REFERENCES groups ON DELETE CASCADE
    ) WITHOUT ROWID;
    -- Linked tables joined a group together, so one that is outside it now was taken out.
    INSERT OR IGNORE INTO taken_out
    SELECT outside.code, inside.group_code FROM tables outside
    JOIN tables inside ON inside.code = outside.next_code OR inside.next_code = outside.code
    WHERE outside.group_code ISNULL AND inside.group_code IN (SELECT code FROM groups)
    AND outside.setup NOT LIKE '%"practice": true}';
    """,
    """
    -- Version 1.1.0 stored a long record in parts, so its crash can have left one with no key.
    DELETE FROM tables WHERE key_hash = '';
    ALTER TABLE groups ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;  -- until the host decides
    ALTER TABLE groups ADD COLUMN card TEXT;     -- the server's address on its latest printed card
    -- Of the tables that a group has gathered at, the latest is its current one.
    ALTER TABLE tables ADD COLUMN gathered INTEGER NOT NULL DEFAULT 0;
    UPDATE tables SET gathered = 1
    WHERE code NOT IN (SELECT code FROM actions WHERE body LIKE '%"type": "paper_result"%');
    CREATE TABLE phones (                   -- each regular's last one
        group_code TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
        key_hash TEXT NOT NULL,
        name TEXT NOT NULL COLLATE NOCASE,
        renamed_from TEXT,
        UNIQUE (group_code, key_hash), UNIQUE (group_code, name)
    );
    DELETE FROM seats WHERE key_hash LIKE '-%';
    """,
)
VERSION = len(_STEPS)


def upgrade_from(version: int) -> str:
    """One transaction, so a kill leaves either the old version or the new."""
    return f"BEGIN; {''.join(_STEPS[version:])} PRAGMA user_version = {VERSION}; COMMIT;"
