"""The matches in memory. Any of them can be dropped at any time, since the store is the only truth."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import TTLCache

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


class Referees:
    def __init__(self, store: MatchStore, games: Games, clock: Clock) -> None:
        self._store, self._games, self._clock = store, games, clock
        self._cache: TTLCache[UUID, Referee] = TTLCache(IN_MEMORY, IDLE_SECONDS)
        self._locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, match_id: UUID) -> AsyncIterator[Referee]:
        """Readers hold a match too, so that nobody sees an event before it is durable."""
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            # Stored again at each use, which starts its idle time anew.
            referee = self._cache[match_id] = self._cache.get(match_id) or await self.load(match_id)
            version = referee.match.version
            try:
                yield referee
            except BaseException:
                if referee.match.version != version:
                    self._cache.pop(match_id, None)
                raise

    def forget_shard(self, shard: int) -> None:
        """Another engine may have moved these matches on."""
        for match_id in [match_id for match_id in self._cache if shard_of(match_id) == shard]:
            self._cache.pop(match_id, None)

    async def sweep(self) -> None:
        self._cache.expire()
        MATCHES_IN_MEMORY.set(len(self._cache))
        await self._forget_those_behind(list(self._cache.values()))

    async def is_behind(self, referee: Referee) -> bool:
        return bool(await self._forget_those_behind([referee]))

    async def _forget_those_behind(self, referees: Sequence[Referee]) -> list[Referee]:
        """A former holder's last commit can land after this engine has loaded the match."""
        versions = await self._store.versions([referee.match.id for referee in referees]) if referees else []
        behind = [
            referee for referee, version in zip(referees, versions, strict=True) if referee.match.version < version
        ]
        for referee in behind:
            if self._cache.get(referee.match.id) is referee:
                self._cache.pop(referee.match.id, None)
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
