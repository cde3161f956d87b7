"""The matches in memory. Any of them can be dropped at any time, since the store is the only truth."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from itertools import islice
from uuid import UUID

from starledger.domain.match.referee import Clock, Referee
from starledger.domain.refusal import Code, Refusal
from starledger.infra.games import Games, find_game
from starledger.infra.metrics import MATCHES_IN_MEMORY
from starledger.infra.shards import shard_of
from starledger.infra.store.matches import MatchStore

IN_MEMORY = 1000
IDLE_SECONDS = 300


def unknown_match(match_id: UUID) -> Refusal:
    return Refusal(Code.UNKNOWN_MATCH, f"There is no match {match_id}, or it is private.")


class _Place:
    """A match in memory, or on its way there. Whoever is within `async with` has it to themselves."""

    def __init__(self, match_id: UUID, load: Callable[[UUID], Awaitable[Referee]]) -> None:
        self.match_id, self._load, self._lock = match_id, load, asyncio.Lock()
        self.referee: Referee | None = None
        # How many hold it or wait for it, and when the last one left.
        self.callers, self.used = 0, 0.0
        self._version = 0

    async def __aenter__(self) -> Referee:
        self.callers += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self.callers -= 1
            raise
        try:
            referee = self.referee = self.referee or await self._load(self.match_id)
        except BaseException:
            self._leave()
            raise
        self._version = referee.match.version
        return referee

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error and self.referee and self.referee.match.version != self._version:
            self.referee = None
        self._leave()

    def _leave(self) -> None:
        self.callers, self.used = self.callers - 1, time.monotonic()
        self._lock.release()


class Referees:
    def __init__(self, store: MatchStore, games: Games, clock: Clock) -> None:
        self._store, self._games, self._clock = store, games, clock
        # By the id as a number, which is quick to hash. The least recently used is first.
        self._places: OrderedDict[int, _Place] = OrderedDict()

    def hold(self, match_id: UUID) -> AbstractAsyncContextManager[Referee]:
        """Enter it at once. Readers hold a match too, so that nobody sees an event before it is durable."""
        if place := self._places.get(match_id.int):
            self._places.move_to_end(match_id.int)
            return place
        if (excess := len(self._places) + 1 - IN_MEMORY) > 0:
            for key in list(islice((key for key, old in self._places.items() if not old.callers), excess)):
                del self._places[key]
        place = self._places[match_id.int] = _Place(match_id, self.load)
        return place

    def forget_shard(self, shard: int) -> None:
        """Another engine may have moved these matches on."""
        for place in self._places.values():
            if shard_of(place.match_id) == shard:
                place.referee = None

    async def sweep(self) -> None:
        stale = time.monotonic() - IDLE_SECONDS
        for key, place in list(self._places.items()):
            if not place.callers and (place.used < stale or not place.referee):
                del self._places[key]
        loaded = [place.referee for place in self._places.values() if place.referee]
        MATCHES_IN_MEMORY.set(len(loaded))
        await self._forget_those_behind(loaded)

    async def is_behind(self, referee: Referee) -> bool:
        return bool(await self._forget_those_behind([referee]))

    async def _forget_those_behind(self, referees: Sequence[Referee]) -> list[Referee]:
        """A former holder's last commit can land after this engine has loaded the match."""
        versions = await self._store.versions([referee.match.id for referee in referees]) if referees else []
        behind = [
            referee for referee, version in zip(referees, versions, strict=True) if referee.match.version < version
        ]
        for referee in behind:
            if (place := self._places.get(referee.match.id.int)) and place.referee is referee:
                place.referee = None
        return behind

    async def load(self, match_id: UUID, version: int | None = None) -> Referee:
        match = await self._store.load(match_id, version)
        if match is None:
            raise unknown_match(match_id)
        game = find_game(self._games, match.created.game)
        if match.rules_version > game.rules_version:
            versions = f"rules version {match.rules_version}, and this server has only {game.rules_version}"
            raise Refusal(Code.NEWER_MATCH, f"This match is played under {versions}. The server must be upgraded.")
        return Referee(game, match, self._clock)
