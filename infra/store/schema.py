"""The tables, and the migrations that make them."""

from starledger.infra.store.migrations import accounts, fair_play, first_release

LOGS = ("stored_events", "stored_snapshots")

# What every command adds a row to, with the types of the columns.
PLAIN = {"outbox": ("text", "integer", "integer"), "requests": ("text", "text", "text", "text", "integer", "integer")}

# Each with its column for the match.
READ_MODELS = {"matches": "id", "members": "match_id", "results": "match_id", "turns": "match_id"}
TABLES = (
    *("outbox", "requests", "heads", "signing_keys", "marks", "deadlines", "heartbeats", "outages"),
    *("players", "tokens", "registrations", "sign_ins", "chat"),
    *("contacts", "channels", "unconfirmed", "deliveries", "letters", "orders"),
    *accounts.TABLES,
    *fair_play.TABLES,
    *READ_MODELS,
)

MIGRATIONS = [first_release.STEPS, accounts.STEPS, fair_play.STEPS]
