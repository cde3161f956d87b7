"""When each shard had no engine to take moves, so that the clocks can give that time back."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence

from starledger.domain.match.instants import DAY, SECOND, instant
from starledger.domain.match.referee import Clock
from starledger.infra.bus import Bus
from starledger.infra.store.database import Database, Statement, Write

BEAT = 2 * SECOND
# By the wall clock, which unlike the monotonic one goes on while a machine sleeps.
GAP_SECONDS = 5.0
# Longer than any deadline can lie ahead.
KEPT = 200 * DAY

_BEAT = "INSERT INTO heartbeats VALUES {} ON CONFLICT (shard) DO UPDATE SET beat = excluded.beat"
_OUTAGES = """INSERT INTO outages SELECT shard, beat, CAST($1 AS BIGINT) FROM heartbeats
    WHERE shard IN ({}) AND beat < $1 AND shard IN (SELECT shard FROM deadlines) ON CONFLICT DO NOTHING"""


class Uptime:
    def __init__(self, bus: Bus, database: Database, clock: Clock) -> None:
        self._bus, self._database, self._clock = bus, database, clock
        self._lock = asyncio.Lock()
        self._served: dict[int, float] = {}
        self._outages: dict[int, list[tuple[int, int]]] = {}
        self._written = 0

    def forget_shard(self, shard: int) -> None:
        self._served.pop(shard, None)

    async def outages(self, shard: int) -> Sequence[tuple[int, int]]:
        if self._was_away(shard):
            await self.beat()
        return self._outages.get(shard, ())

    async def beat(self) -> None:
        async with self._lock:
            shards, now, began = list(self._bus.shards()), instant(self._clock()), time.time()
            resumed = [shard for shard in shards if self._was_away(shard)]
            # An outage counts only from a match's last event, so a server with no deadlines need not write.
            timed = await self._database.fetch("SELECT 1 FROM deadlines LIMIT 1")
            if timed and shards and (resumed or now - self._written >= BEAT):
                await self._write(shards, resumed, now)
            if resumed:
                await self._load(resumed)
            self._served = dict.fromkeys(shards, began)

    def _was_away(self, shard: int) -> bool:
        return time.time() - self._served.get(shard, 0) > GAP_SECONDS

    async def _write(self, shards: list[int], resumed: list[int], now: int) -> None:
        statements: list[Statement] = []
        if resumed:
            statements.append((_OUTAGES.format(", ".join(map(str, resumed))), now))
            statements.append(("DELETE FROM outages WHERE ended < $1", now - KEPT))
        statements.append((_BEAT.format(", ".join(f"({shard}, CAST($1 AS BIGINT))" for shard in shards)), now))
        await self._database.write(Write(statements))
        self._written = now

    async def _load(self, shards: list[int]) -> None:
        loaded = defaultdict(list)
        sql = f"SELECT shard, began, ended FROM outages WHERE shard IN ({', '.join(map(str, shards))})"
        for shard, began, ended in await self._database.fetch(sql):
            loaded[shard].append((began, ended))
        self._outages |= {shard: loaded[shard] for shard in shards}
