-- Games run on `up_ms`, which grows only while a server is up. Columns named `…_at` are
-- milliseconds since 1970, and those named `…_up` are readings of `up_ms`.
CREATE TABLE uptime (beat_at BIGINT NOT NULL, up_ms BIGINT NOT NULL);
INSERT INTO uptime VALUES (0, 0);

CREATE TABLE players (id BIGINT PRIMARY KEY, name TEXT NOT NULL) {clustered};
CREATE TABLE tokens (hash TEXT PRIMARY KEY, player BIGINT NOT NULL) {clustered};
CREATE TABLE handoffs (
    hash TEXT PRIMARY KEY,
    player BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
) {clustered};

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    header TEXT NOT NULL,
    maker BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    opened_at BIGINT NOT NULL,
    phase TEXT NOT NULL,
    due_up BIGINT,
    set_aside TEXT
) {clustered};
CREATE INDEX tables_due ON tables (due_up) WHERE due_up IS NOT NULL;
CREATE INDEX tables_listed ON tables (phase, opened_at) WHERE listed = 1;
CREATE INDEX tables_maker ON tables (maker);

-- The games themselves. The key decides between two servers that each have a next change.
CREATE TABLE changes (
    table_id TEXT NOT NULL,
    rev BIGINT NOT NULL,
    made_up BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (table_id, rev)
) {clustered};

-- Who sits where after the latest change, for lists.
CREATE TABLE seats (
    table_id TEXT NOT NULL,
    seat BIGINT NOT NULL,
    player BIGINT,
    bot TEXT,
    PRIMARY KEY (table_id, seat)
) {clustered};
CREATE INDEX seats_player ON seats (player);

CREATE TABLE chat (
    table_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) {clustered};

-- Who is connected to each server, where there can be several.
CREATE TABLE presence (
    table_id TEXT NOT NULL,
    server BIGINT NOT NULL,
    present TEXT NOT NULL,
    PRIMARY KEY (table_id, server)
) {clustered};
