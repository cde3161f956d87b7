"""The tables. Append a migration; never edit a released one."""

LOGS = ("stored_events", "stored_snapshots")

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

# Each with its column for the match.
READ_MODELS = {"matches": "id", "members": "match_id", "turns": "match_id"}
TABLES = ("outbox", "requests", "heads", "signing_keys", "marks", "players", "tokens", "registrations", *READ_MODELS)

# In SQL that SQLite and PostgreSQL share.
MIGRATIONS = [
    [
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
        # The lobby's. Players and their tokens cannot be rebuilt from the log.
        "CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, email TEXT)",
        "CREATE TABLE tokens (hash TEXT PRIMARY KEY, player TEXT NOT NULL)",
        """CREATE TABLE registrations (
            key_hash TEXT PRIMARY KEY, salt TEXT NOT NULL, expires BIGINT NOT NULL)""",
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
            player TEXT NOT NULL, since INTEGER, PRIMARY KEY (match_id, seat))""",
        "CREATE INDEX turns_by_player ON turns (player, match_id) WHERE since IS NOT NULL",
    ],
]
