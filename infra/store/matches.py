"""The log of each match, with its snapshots, its outbox and the requests that it has carried out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import orjson

from starledger.domain.match.aggregate import Match, Snapshot, project
from starledger.domain.match.events import Event
from starledger.infra.store.database import Database, Statement, Write
from starledger.infra.store.mapper import EventMapper

SNAPSHOT_EVERY = 32


@dataclass(frozen=True)
class Remembered:
    """A request's first reply, kept for good so that a repeat gets the same."""

    key: str
    fingerprint: str
    reply: Any


class MatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._mapper = EventMapper()

    async def load(self, match_id: UUID, version: int | None = None) -> Match | None:
        snapshot = await self._database.snapshot(match_id, version)
        events = await self._database.events(match_id, snapshot[0].originator_version if snapshot else 0, version)
        return project(None, map(self._mapper.to_domain_event, [*snapshot, *events]))

    async def events(self, match_id: UUID, after: int, until: int) -> list[Event]:
        return [self._mapper.to_domain_event(stored) for stored in await self._database.events(match_id, after, until)]

    async def append(self, match: Match, events: Sequence[Event], request: Remembered | None = None) -> None:
        """Raises Conflict if another writer has taken a version, or the request's key has been used."""
        first, match_id = events[0].originator_version, match.id.hex
        statements: list[Statement] = [("INSERT INTO outbox VALUES ($1, $2)", match_id, first)]
        if request:
            reply = orjson.dumps(request.reply).decode()
            statements.append(
                ("INSERT INTO requests VALUES ($1, $2, $3, $4)", match_id, request.key, request.fingerprint, reply)
            )
        due = (first - 1) // SNAPSHOT_EVERY < match.version // SNAPSHOT_EVERY
        snapshots = [self._mapper.to_stored_event(Snapshot.take(match))] if due else []
        await self._database.write(
            Write(statements, [self._mapper.to_stored_event(event) for event in events], snapshots)
        )

    async def remembered(self, match_id: UUID, key: str) -> Remembered | None:
        sql = "SELECT fingerprint, reply FROM requests WHERE match_id = $1 AND key = $2"
        rows = await self._database.fetch(sql, match_id.hex, key)
        return Remembered(key, rows[0]["fingerprint"], orjson.loads(rows[0]["reply"])) if rows else None

    async def unpublished(self) -> dict[UUID, int]:
        """For each match with rows in the outbox, the first version that may not have been published."""
        rows = await self._database.fetch("SELECT match_id, MIN(first_version) FROM outbox GROUP BY match_id")
        return {UUID(match_id): version for match_id, version in rows}

    async def mark_published(self, match_id: UUID, first: int, last: int) -> None:
        sql = "DELETE FROM outbox WHERE match_id = $1 AND first_version BETWEEN $2 AND $3"
        await self._database.write(Write([(sql, match_id.hex, first, last)], urgent=False))

    async def ping(self) -> None:
        await self._database.fetch("SELECT 1 FROM outbox LIMIT 1")
