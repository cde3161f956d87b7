"""Version 1: the tables of the first release."""

from starledger.infra.store.migrations import Step

# The library's layout. On SQLite its recorders make these tables themselves.
POSTGRES_LOGS = [
    """CREATE TABLE stored_events (
        originator_id uuid NOT NULL, originator_version bigint NOT NULL, topic text, state bytea,
        notification_id bigserial, PRIMARY KEY (originator_id, originator_version))""",
    "CREATE UNIQUE INDEX stored_events_notification_id_idx ON stored_events (notification_id)",
    """CREATE TABLE stored_snapshots (
        originator_id uuid NOT NULL, originator_version bigint NOT NULL, topic text, state bytea,
        PRIMARY KEY (originator_id, originator_version))""",
]

STEPS: list[Step] = [
    # The engine's: which versions are yet to be published, and which requests have been carried out.
    """CREATE TABLE outbox (
        match_id TEXT NOT NULL, first_version INTEGER NOT NULL, shard INTEGER NOT NULL,
        PRIMARY KEY (match_id, first_version))""",
    """CREATE TABLE requests (
        match_id TEXT NOT NULL, key TEXT NOT NULL, fingerprint TEXT NOT NULL, reply TEXT NOT NULL,
        version INTEGER NOT NULL, withdrawn_by INTEGER, PRIMARY KEY (match_id, key))""",
    # The signed head of each ended match, and the server's keys. Only the current key has its secret.
    "CREATE TABLE heads (match_id TEXT PRIMARY KEY, head TEXT NOT NULL)",
    "CREATE TABLE signing_keys (key TEXT PRIMARY KEY, secret TEXT, created TEXT NOT NULL, retired TEXT)",
    "CREATE UNIQUE INDEX one_current_key ON signing_keys ((retired IS NULL)) WHERE retired IS NULL",
    "CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # Each match's next deadline, and when each shard was served. Times in numbers are milliseconds since 1970.
    "CREATE TABLE deadlines (match_id TEXT PRIMARY KEY, due BIGINT NOT NULL, shard INTEGER NOT NULL)",
    "CREATE INDEX deadlines_by_time ON deadlines (due, match_id)",
    "CREATE TABLE heartbeats (shard INTEGER PRIMARY KEY, beat BIGINT NOT NULL)",
    """CREATE TABLE outages (
        shard INTEGER NOT NULL, began BIGINT NOT NULL, ended BIGINT NOT NULL, PRIMARY KEY (shard, began))""",
    # The lobby's. Players, their tokens and their chat cannot be rebuilt from the log.
    "CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE tokens (
        hash TEXT PRIMARY KEY, player TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL,
        created TEXT NOT NULL)""",
    "CREATE INDEX tokens_by_player ON tokens (player)",
    """CREATE TABLE registrations (
        key_hash TEXT PRIMARY KEY, salt TEXT NOT NULL, fingerprint TEXT NOT NULL, expires BIGINT NOT NULL)""",
    "CREATE TABLE sign_ins (hash TEXT PRIMARY KEY, player TEXT NOT NULL, expires BIGINT NOT NULL, spent TEXT)",
    """CREATE TABLE chat (
        match_id TEXT NOT NULL, number INTEGER NOT NULL, key TEXT NOT NULL, seat INTEGER NOT NULL,
        name TEXT NOT NULL, said TEXT NOT NULL, at TEXT NOT NULL,
        PRIMARY KEY (match_id, number), UNIQUE (match_id, key))""",
    """CREATE TABLE results (
        match_id TEXT PRIMARY KEY, game TEXT NOT NULL, ended TEXT NOT NULL, places TEXT NOT NULL)""",
    "CREATE INDEX results_by_game ON results (game, ended, match_id)",
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY, version INTEGER NOT NULL, status TEXT NOT NULL, private INTEGER NOT NULL,
        created TEXT NOT NULL, listing TEXT NOT NULL)""",
    "CREATE INDEX matches_by_age ON matches (created)",
    "CREATE INDEX matches_by_status ON matches (status, created)",
    "CREATE TABLE members (match_id TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (match_id, player))",
    "CREATE INDEX members_by_player ON members (player)",
    # The notifications service's: `since` is null while a seat is not awaited.
    """CREATE TABLE turns (
        match_id TEXT NOT NULL, seat INTEGER NOT NULL, version INTEGER NOT NULL, game TEXT NOT NULL,
        player TEXT NOT NULL, since INTEGER, deadline TEXT, PRIMARY KEY (match_id, seat))""",
    "CREATE INDEX turns_by_player ON turns (player, match_id) WHERE since IS NOT NULL",
    # How each player is reached, the kinds of delivery that a turn of theirs gives, and who has yet to confirm.
    """CREATE TABLE contacts (
        player TEXT PRIMARY KEY, wishes TEXT NOT NULL, address TEXT NOT NULL, confirmed INTEGER NOT NULL,
        secret TEXT NOT NULL)""",
    "CREATE INDEX contacts_by_address ON contacts (address)",
    "CREATE TABLE channels (player TEXT NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (player, kind))",
    "CREATE TABLE unconfirmed (address TEXT PRIMARY KEY, player TEXT NOT NULL, sent INTEGER NOT NULL)",
    # One row for each kind, player and match, so that nothing piles up. `due` is null while there is no work.
    """CREATE TABLE deliveries (
        player TEXT NOT NULL, topic TEXT NOT NULL, kind TEXT NOT NULL, due BIGINT,
        pokes BIGINT NOT NULL DEFAULT 0, note TEXT NOT NULL DEFAULT '{}',
        looked_at BIGINT NOT NULL DEFAULT 0, looked INTEGER NOT NULL DEFAULT 0,
        claim TEXT, claimed_until BIGINT NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0, failure TEXT,
        PRIMARY KEY (player, topic, kind))""",
    "CREATE INDEX deliveries_by_time ON deliveries (kind, due) WHERE due IS NOT NULL",
    "CREATE INDEX deliveries_by_topic ON deliveries (topic)",
    # The replies that have been read, and what is yet to be written back about a match.
    """CREATE TABLE letters (
        player TEXT NOT NULL, id TEXT NOT NULL, topic TEXT NOT NULL, at BIGINT NOT NULL, remark TEXT,
        PRIMARY KEY (player, id, topic))""",
    """CREATE TABLE orders (
        player TEXT NOT NULL, match_id TEXT NOT NULL, name TEXT NOT NULL, situation TEXT NOT NULL,
        given INTEGER NOT NULL, PRIMARY KEY (player, match_id, name))""",
]
