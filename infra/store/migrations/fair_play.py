"""Version 3: clocks that stand for the server's faults, a store that went back, and ratings for what was played."""

from starledger.infra.store.migrations import PerDatabase, Step

# The tables that it adds.
TABLES = ("clock_stops", "orphaned_events")

_ORPHANED_EVENTS = """CREATE TABLE orphaned_events (
    match_id TEXT NOT NULL, version BIGINT NOT NULL, topic TEXT NOT NULL, state {bytes} NOT NULL)"""
# A shard is the id modulo 64, which its last two digits give.
_ANNOUNCE_PUBLIC_RESULTS = """INSERT INTO outbox SELECT match_id, 0,
    (({find}('0123456789abcdef', substr(match_id, 31, 1)) - 1) * 16
    + {find}('0123456789abcdef', substr(match_id, 32, 1)) - 1) % 64
    FROM (SELECT match_id FROM results UNION SELECT id FROM matches WHERE status = 'finished' AND private = 0) AS ended
    WHERE TRUE ON CONFLICT DO NOTHING"""

STEPS: list[Step] = [
    # `ended` is null while the stop lasts. An empty match stands for all of the player's, and the other way round.
    """CREATE TABLE clock_stops (
        match_id TEXT NOT NULL, player TEXT NOT NULL, cause TEXT NOT NULL, began BIGINT NOT NULL, ended BIGINT,
        move TEXT)""",
    "CREATE INDEX clock_stops_by_match ON clock_stops (match_id, player)",
    "CREATE UNIQUE INDEX one_open_clock_stop ON clock_stops (match_id, player, cause) WHERE ended IS NULL",
    # Events that were stored after their predecessor had been lost.
    PerDatabase(sqlite=_ORPHANED_EVENTS.format(bytes="BLOB"), postgres=_ORPHANED_EVENTS.format(bytes="bytea")),
    # When the store last went back in this match. News from before then is older, whatever its version.
    "ALTER TABLE matches ADD COLUMN went_back TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE turns ADD COLUMN went_back TEXT NOT NULL DEFAULT ''",
    # Each result is judged anew when its match is announced.
    PerDatabase(
        sqlite=_ANNOUNCE_PUBLIC_RESULTS.format(find="instr"), postgres=_ANNOUNCE_PUBLIC_RESULTS.format(find="strpos")
    ),
    "DELETE FROM results",
]
