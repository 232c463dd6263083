#pragma once

namespace formic::db {

// The second migration: what a server keeps about its contestants.
inline constexpr const char* accounts_schema = R"(
-- The hash is null while the token is revoked.
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    email TEXT NOT NULL,
    token_hash BLOB UNIQUE,
    created INTEGER NOT NULL
);

CREATE INDEX bots_by_arena ON bots (arena, name COLLATE NOCASE);
CREATE INDEX bots_by_owner ON bots (owner);

CREATE TABLE arenas (name TEXT PRIMARY KEY, closed INTEGER NOT NULL DEFAULT 0, deadline INTEGER);

-- Bots that the organiser has disabled, and so their owners cannot enable.
CREATE TABLE barred_bots (bot INTEGER PRIMARY KEY REFERENCES bots);

CREATE TABLE sources (hash TEXT NOT NULL UNIQUE, archive BLOB NOT NULL);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL UNIQUE REFERENCES versions,
    state INTEGER NOT NULL,
    language TEXT NOT NULL DEFAULT '',
    reason TEXT NOT NULL DEFAULT '',
    log TEXT NOT NULL DEFAULT ''
);

-- The organiser's have no user. One with neither a match nor a failure is still to come.
CREATE TABLE test_matches (
    id INTEGER PRIMARY KEY,
    arena TEXT NOT NULL,
    user INTEGER REFERENCES users,
    created INTEGER NOT NULL,
    match INTEGER,
    failure TEXT NOT NULL DEFAULT ''
);
CREATE INDEX test_matches_by_user ON test_matches (user, created);
)";

}  // namespace formic::db
