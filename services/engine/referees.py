"""The matches in memory. Any of them can be dropped at any time, since the store is the only truth."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache

from starledger.domain.match.referee import Referee
from starledger.domain.refusal import Code, Refusal
from starledger.infra.clock import now
from starledger.infra.games import Games, find_game
from starledger.infra.store.matches import MatchStore

IN_MEMORY = 1000


def unknown_match(match_id: UUID) -> Refusal:
    return Refusal(Code.UNKNOWN_MATCH, f"There is no match {match_id}, or it is private.")


class Referees:
    def __init__(self, store: MatchStore, games: Games) -> None:
        self._store, self._games = store, games
        self._cache: LRUCache[UUID, Referee] = LRUCache(IN_MEMORY)
        self._locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, match_id: UUID) -> AsyncIterator[Referee]:
        """Readers hold a match too, so that nobody sees an event before it is durable."""
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            referee = self._cache.get(match_id)
            if referee is None:
                referee = self._cache[match_id] = await self.load(match_id)
            version = referee.match.version
            try:
                yield referee
            except BaseException:
                if referee.match.version != version:
                    self._cache.pop(match_id, None)
                raise

    async def load(self, match_id: UUID, version: int | None = None) -> Referee:
        match = await self._store.load(match_id, version)
        if match is None:
            raise unknown_match(match_id)
        game = find_game(self._games, match.created.game)
        if match.rules_version > game.rules_version:
            versions = f"rules version {match.rules_version}, and this server has only {game.rules_version}"
            raise Refusal(Code.NEWER_MATCH, f"This match is played under {versions}. The server must be upgraded.")
        return Referee(game, match, now)
