"""Takes committed events from the outbox to the bus."""

import asyncio
import logging
from collections.abc import Sequence
from uuid import UUID

from starledger.domain.match.events import CommandAccepted, Event
from starledger.domain.match.referee import Referee
from starledger.domain.refusal import is_outage
from starledger.infra.bus import Bus
from starledger.infra.store.database import Database
from starledger.infra.store.marks import get_mark, set_mark
from starledger.infra.store.matches import MatchStore
from starledger.infra.store.outbox import Outbox
from starledger.infra.tasks import Tasks
from starledger.services.engine.updates import change_of, update_of
from starledger.services.messages import MatchChanged, MatchUpdated

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, bus: Bus, database: Database, tasks: Tasks) -> None:
        self._bus, self._database, self._tasks = bus, database, tasks
        self._store, self._outbox = MatchStore(database), Outbox(database)
        self._under_way: set[tuple[UUID, int]] = set()

    def send(self, referee: Referee, events: Sequence[Event]) -> None:
        """Publishes from memory, without holding up the reply. If that fails, the rows wait for the sweep."""
        match = referee.match
        # Under a clock, even a move can send a stand-in away.
        relisted = match.has_ended or bool(match.clocks) or not all(isinstance(e, CommandAccepted) for e in events)
        change = change_of(match, match.version - len(events), relisted)
        try:
            update = update_of(referee, events)
        except Exception:
            log.exception("Version %d of match %s is stored, but cannot be shown", match.version, match.id)
            update = None
        self._under_way.add((match.id, change.after + 1))
        self._tasks.spawn(self._publish(change, update))

    async def sweep(self) -> None:
        """Sends what a crash or a failure left in the outbox. Live connections and bots find it by their own sweeps."""
        await self._refill_after_wipe()
        async for page in self._outbox.pages(self._bus.shards()):
            await asyncio.gather(*(self._resend(*row) for row in page.items() if row not in self._under_way))

    async def _resend(self, match_id: UUID, first: int) -> None:
        try:
            match = await self._store.load(match_id)
            assert match, "an outbox row is written with its event"
            await self._publish(change_of(match, first - 1, relisted=True))
        except Exception as error:
            if not is_outage(error):
                log.exception("Match %s stays in the outbox", match_id)

    async def _publish(self, change: MatchChanged, update: MatchUpdated | None = None) -> None:
        try:
            if update:
                await self._bus.publish(update)
            await self._bus.publish(change)
            await self._outbox.remove(change.match, change.after + 1, change.version)
        finally:
            self._under_way.discard((change.match, change.after + 1))

    async def _refill_after_wipe(self) -> None:
        """A wiped bus may have taken news with it that had already left the outbox. One engine sees to that."""
        epoch = await self._bus.epoch() if 0 in self._bus.shards() else None
        if epoch is not None and epoch != await get_mark(self._database, "bus"):
            if count := await self._outbox.refill():
                log.info("The bus is new, so all %d matches are announced again", count)
            await set_mark(self._database, "bus", epoch)
