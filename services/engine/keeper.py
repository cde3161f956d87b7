"""Lets requests at a match, and commits what they decide exactly once."""

import hashlib
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from starledger.domain.audit.signatures import Signer
from starledger.domain.match import timekeeping
from starledger.domain.match.referee import Referee
from starledger.domain.refusal import Code, Refusal, is_outage, unavailable
from starledger.infra.metrics import EVENTS
from starledger.infra.shards import shard_of
from starledger.infra.store.database import Conflict
from starledger.infra.store.matches import MatchStore, Remembered
from starledger.infra.tasks import in_step
from starledger.services.engine.onlookers import Onlookers
from starledger.services.engine.referees import Referees, unknown_match
from starledger.services.engine.relay import Relay
from starledger.services.engine.uptime import Uptime
from starledger.services.messages import Change, CreateMatch, ToMatch

log = logging.getLogger(__name__)

Reply = TypeVar("Reply")

ATTEMPTS = 3

_counter = cache(EVENTS.labels)


class Keeper:
    def __init__(
        self, store: MatchStore, referees: Referees, relay: Relay, onlookers: Onlookers, uptime: Uptime, signer: Signer
    ) -> None:
        self.signer = signer
        self._store, self._referees, self._relay, self._uptime = store, referees, relay, uptime
        self._onlookers = onlookers

    @asynccontextmanager
    async def hold(self, request: ToMatch) -> AsyncIterator[Referee]:
        async with self._referees.hold(request.match) as referee:
            await self._admit(referee, request)
            try:
                yield referee
            except Refusal as refusal:
                _log_if_rules_failed(refusal, request)
                raise

    async def wake(self, match: UUID) -> None:
        async with self._referees.hold(match) as referee:
            await self._catch_up(referee)

    async def as_it_was(self, referee: Referee, version: int) -> Referee:
        if not 1 <= version <= referee.match.version:
            raise Refusal(Code.UNKNOWN_VERSION, f"This match has versions 1 to {referee.match.version}, not {version}.")
        return await self._referees.load(referee.match.id, version)

    async def change(self, request: Change, decide: Callable[[Referee], Awaitable[Reply]]) -> Reply:
        """A repeat is either refused by the match or clashes in the store, so only then is it looked for."""
        reply: Reply
        for _ in range(ATTEMPTS):
            referee = None
            try:
                async with self._referees.hold(request.match) as held:
                    await self._admit(held, request)
                    referee = held
                    reply = await decide(referee)
                    await in_step()
                    await self.commit(referee, request, reply)
                    return reply
            except (Refusal, Conflict) as error:
                if is_outage(error):
                    raise
                if referee:
                    _log_if_rules_failed(error, request)
                if earlier := await self.earlier(request):
                    reply = earlier.reply
                    return reply
                # A refusal stands unless it came from a copy that the store has overtaken.
                if isinstance(error, Refusal) and not (referee and await self._referees.is_behind(referee)):
                    raise
        raise unavailable("Another engine keeps writing to this match.")

    async def commit(self, referee: Referee, request: Change | None = None, reply: Any = None) -> None:
        match, events = referee.match, referee.collect_events()
        remembered = Remembered(_key(request), _fingerprint(request), reply) if request and request.key else None
        if not events:
            if remembered:
                await self._store.append(match, events, remembered)
            return
        durable = self._store.append(match, events, remembered, self.signer.head(match) if match.has_ended else None)
        # The views are made while the disk works, and leave only when it is done.
        await in_step()
        news = self._onlookers.draft(referee, events)
        await durable
        for event in events:
            _counter(event.TOPIC).inc()
        self._relay.send(match, events)
        await self._onlookers.tell(news)

    async def earlier(self, request: Change) -> Remembered | None:
        earlier = await self._store.remembered(request.match, _key(request)) if request.key else None
        if earlier and earlier.fingerprint != _fingerprint(request):
            raise Refusal(Code.ID_REUSED, f"You have already used {request.key!r} for a different request.")
        if earlier and earlier.withdrawn_by:
            cause = f"Command {request.key!r} was withdrawn by event {earlier.withdrawn_by}"
            raise Refusal(Code.WITHDRAWN, f"{cause}. To make that move again, give it a new id.")
        return earlier

    async def _admit(self, referee: Referee, request: ToMatch) -> None:
        if not referee.admits(request.player, request.invitation):
            raise unknown_match(request.match)
        await self._catch_up(referee)

    async def _catch_up(self, referee: Referee) -> None:
        """Before every request, so that nobody sees or uses a deadline that has passed."""
        match = referee.match
        if not match.clocks and match.rules_version == referee.game.rules_version:
            return
        timed = match.clocks and match.status == "running"
        timekeeping.extend(referee, await self._uptime.outages(shard_of(match.id)) if timed else ())
        try:
            referee.upgrade()
        except Refusal:
            log.exception("Match %s cannot move to the new rules; it can still be resigned or aborted", match.id)
        timekeeping.enforce(referee)
        await self.commit(referee)


def _log_if_rules_failed(error: Exception, request: ToMatch) -> None:
    if isinstance(error, Refusal) and error.code == Code.RULES_FAILED:
        log.error("The rules failed in match %s", request.match, exc_info=error)


def _key(request: Change) -> str:
    return f"{request.player} {request.SUBJECT} {request.key}"


def _fingerprint(request: Change) -> str:
    """Sorted, for a request that may hold a dictionary."""
    if isinstance(request, CreateMatch):
        text = json.dumps(request.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    else:
        text = request.model_dump_json(exclude_defaults=True)
    return hashlib.sha256(text.encode()).hexdigest()
