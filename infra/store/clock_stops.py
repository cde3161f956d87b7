"""The times in which the server failed one player or one match, so that the clocks can give them back."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from starledger.infra.store.database import Database, Statement, Write

# "unclear_mail" is a refused mail that may be the player's own doing.
Cause = Literal["rules", "mail", "unclear_mail"]

# In place of a match or a player.
ALL = ""
MOST_LISTED = 1000

_MAIL = "cause IN ('mail', 'unclear_mail')"


@dataclass(frozen=True)
class ClockStop:
    match: str
    player: str
    cause: Cause
    began: int
    # None while it lasts.
    ended: int | None = None
    # The prompt and the answers on which the rules failed, as JSON.
    move: str | None = None


def beginning(stop: ClockStop) -> Statement:
    """Leaves alone a stop of the same cause that has already begun."""
    sql = "INSERT INTO clock_stops VALUES ($1, $2, $3, $4, NULL, $5) ON CONFLICT DO NOTHING"
    return sql, stop.match, stop.player, stop.cause, stop.began, stop.move


def ending(match: str, player: str, cause: Cause, when: int) -> Statement:
    sql = "UPDATE clock_stops SET ended = $4 WHERE match_id = $1 AND player = $2 AND cause = $3 AND ended IS NULL"
    return sql, match, player, cause, when


def forgetting(match: str) -> Statement:
    return "DELETE FROM clock_stops WHERE match_id = $1", match


class ClockStops:
    def __init__(self, database: Database) -> None:
        self._database = database
        # The matches that had stops when last looked at, or None if any may have.
        self._concerned: set[str] | None = None

    async def refresh(self) -> None:
        rows = await self._database.fetch(f"SELECT DISTINCT match_id FROM clock_stops LIMIT {MOST_LISTED}")
        matches = {match for (match,) in rows}
        self._concerned = None if ALL in matches or len(matches) == MOST_LISTED else matches

    def may_concern(self, match: str) -> bool:
        """As of the last `refresh`. It spares nearly every request a query."""
        return self._concerned is None or match in self._concerned

    async def of(self, match: str, players: Collection[str]) -> list[ClockStop]:
        """Those that concern one of these players in this match, oldest first."""
        marks = ", ".join(f"${number}" for number in range(2, len(players) + 3))
        sql = f"""SELECT match_id, player, cause, began, ended, move FROM clock_stops
            WHERE match_id IN ($1, '{ALL}') AND player IN ({marks}) ORDER BY began"""
        return [ClockStop(*row) for row in await self._database.fetch(sql, match, ALL, *players)]

    async def begin(self, stop: ClockStop) -> None:
        await self._database.write(Write([beginning(stop)]))
        await self.refresh()

    async def end(self, stop: ClockStop, when: int) -> None:
        await self._database.write(Write([ending(stop.match, stop.player, stop.cause, when)]))

    async def anyone_gets_notices(self, players: Collection[str]) -> bool:
        marks = ", ".join(f"${number}" for number in range(1, len(players) + 1))
        return bool(await self._database.fetch(f"SELECT 1 FROM channels WHERE player IN ({marks}) LIMIT 1", *players))

    async def end_those_for_cancelled_mail(self, now: int) -> None:
        """Nobody else would end a stop whose delivery has been removed."""
        cancelled = f"""ended IS NULL AND {_MAIL} AND NOT EXISTS (
            SELECT 1 FROM deliveries WHERE deliveries.player = clock_stops.player AND topic = match_id
            AND kind IN ('mail', 'digest') AND due IS NOT NULL)"""
        if await self._database.fetch(f"SELECT 1 FROM clock_stops WHERE {cancelled} LIMIT 1"):
            await self._database.write(Write([(f"UPDATE clock_stops SET ended = $1 WHERE {cancelled}", now)]))
