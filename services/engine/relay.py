"""Takes committed events from the outbox to the bus."""

import logging
from collections.abc import Sequence
from uuid import UUID

from starledger.domain.match.events import Event
from starledger.domain.match.referee import Referee
from starledger.infra.bus import Bus
from starledger.infra.store.matches import MatchStore
from starledger.infra.tasks import Tasks
from starledger.services.engine.referees import Referees
from starledger.services.engine.updates import update_of
from starledger.services.messages import MatchUpdated

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, bus: Bus, store: MatchStore, referees: Referees, tasks: Tasks) -> None:
        self._bus, self._store, self._referees, self._tasks = bus, store, referees, tasks
        self._under_way: set[tuple[UUID, int]] = set()

    def send(self, referee: Referee, events: Sequence[Event]) -> None:
        """Publishes from memory, without holding up the reply. If that fails, the rows wait for the sweep."""
        try:
            update = update_of(referee, events)
        except Exception:
            log.exception(
                "Version %d of match %s is stored, but cannot be shown", referee.match.version, referee.match.id
            )
        else:
            self._under_way.add((update.match, update.after + 1))
            self._tasks.spawn(self._publish(update))

    async def sweep(self) -> None:
        """Sends what a crash or a failure left in the outbox."""
        for match_id, first in (await self._store.unpublished()).items():
            if (match_id, first) in self._under_way:
                continue
            try:
                async with self._referees.hold(match_id) as referee:
                    self.send(referee, await self._store.events(match_id, first - 1, referee.match.version))
            except Exception:
                log.exception("Match %s stays in the outbox", match_id)

    async def _publish(self, update: MatchUpdated) -> None:
        try:
            await self._bus.publish(update)
            await self._store.mark_published(update.match, update.after + 1, update.version)
        finally:
            self._under_way.discard((update.match, update.after + 1))
