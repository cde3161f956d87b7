"""The engine's answers to requests."""

import hashlib
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from starledger.domain.match.referee import Referee, Setup
from starledger.domain.match.seed import invitation_to
from starledger.domain.match.views import MatchView, PreviewView, view_event, view_match, view_preview
from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.infra.clock import now
from starledger.infra.games import Games, find_game
from starledger.infra.store.database import Conflict
from starledger.infra.store.matches import MatchStore, Remembered
from starledger.infra.tasks import Tasks
from starledger.services import messages
from starledger.services.engine.referees import Referees, unknown_match
from starledger.services.engine.relay import Relay
from starledger.services.engine.updates import table_and_prompts

log = logging.getLogger(__name__)

Reply = TypeVar("Reply")

ATTEMPTS = 3


class Engine:
    def __init__(self, bus: Bus, store: MatchStore, games: Games, tasks: Tasks) -> None:
        self._bus, self._store, self._games, self._tasks = bus, store, games, tasks
        self._referees = Referees(store, games)
        self._relay = Relay(bus, store, self._referees, tasks)

    async def start(self, sweep_seconds: float) -> None:
        await self._bus.serve(messages.CreateMatch, self._create)
        await self._bus.serve(messages.Join, self._join)
        await self._bus.serve(messages.Submit, self._submit)
        await self._bus.serve(messages.Resign, lambda request: self._end(request, Referee.resign))
        await self._bus.serve(messages.Abort, lambda request: self._end(request, Referee.abort))
        await self._bus.serve(messages.ReadPreview, self._preview)
        await self._bus.serve(messages.ReadView, self._view)
        await self._bus.serve(messages.ReadEvents, self._events)
        await self._bus.serve(messages.Ping, lambda _: self._store.ping())
        self._tasks.repeat(self._relay.sweep, sweep_seconds)

    async def _create(self, request: messages.CreateMatch) -> messages.NewMatch:
        order = request.order
        setup = Setup(creator=request.player, **order.model_dump(exclude={"game"}))
        referee = Referee.create(find_game(self._games, order.game), request.match, secrets.token_bytes(32), setup, now)
        reply: messages.NewMatch = {
            "id": str(request.match),
            "commitment": referee.match.created.commitment,
            "invitation": None,
        }
        try:
            await self._commit(referee, request, reply)
        except Conflict:
            earlier = await self._earlier(request)
            assert earlier, "only a repeated key gives a match id twice"
            reply = earlier.reply
        if order.private:
            async with self._hold(request) as stored:
                reply["invitation"] = invitation_to(stored.match)
        return reply

    async def _join(self, request: messages.Join) -> messages.Joined:
        def decide(referee: Referee) -> messages.Joined:
            entropy = secrets.token_hex(16) if request.entropy is None else request.entropy
            return {
                "seat": referee.join(request.player, request.name, entropy, request.commitment, request.skip_forced)
            }

        return await self._change(request, decide, request.invitation)

    async def _submit(self, request: messages.Submit) -> messages.Accepted:
        def decide(referee: Referee) -> messages.Accepted:
            seat = referee.command(request.player, request.key, request.prompt, request.answers)
            version = referee.match.version
            receipt: messages.Receipt = {
                "match": str(request.match),
                "version": version,
                "seat": seat,
                "command": request.key,
            }
            return {"version": version, "receipt": receipt}

        return await self._change(request, decide)

    async def _end(self, request: messages.Change, how: Callable[[Referee, str], None]) -> messages.Standing:
        def decide(referee: Referee) -> messages.Standing:
            how(referee, request.player)
            match = referee.match
            return {"version": match.version, "status": match.status, "abort": list(match.abort_requests)}

        return await self._change(request, decide)

    async def _preview(self, request: messages.ReadPreview) -> PreviewView:
        async with self._hold(request) as referee:
            preview = referee.preview(request.player, request.prompt, request.answers)
            return view_preview(referee.game, referee.match, referee.match.seat_of(request.player), preview)

    async def _view(self, request: messages.ReadView) -> MatchView:
        async with self._hold(request) as referee:
            seat, version = referee.match.seat_of(request.player), referee.match.version
            if request.at is not None and request.at != version:
                if not 1 <= request.at <= version:
                    raise Refusal(Code.UNKNOWN_VERSION, f"This match has versions 1 to {version}, not {request.at}.")
                referee = await self._referees.load(request.match, request.at)
            return view_match(referee.game, referee.match, seat, *table_and_prompts(referee))

    async def _events(self, request: messages.ReadEvents) -> messages.EventPage:
        async with self._hold(request) as referee:
            match = referee.match
            until, seat = min(match.version, request.after + request.limit), match.seat_of(request.player)
            events = await self._store.events(match.id, min(request.after, until), until)
            return {
                "events": [view_event(referee.game, match, seat, event) for event in events],
                "next": until if until < match.version else None,
            }

    @asynccontextmanager
    async def _hold(self, request: messages.ToMatch, invitation: str | None = None) -> AsyncIterator[Referee]:
        async with self._referees.hold(request.match) as referee:
            if not referee.admits(request.player, invitation):
                raise unknown_match(request.match)
            try:
                yield referee
            except Refusal as refusal:
                if refusal.code == Code.RULES_FAILED:
                    log.exception("The rules failed in match %s", request.match)
                raise

    async def _change(
        self, request: messages.Change, decide: Callable[[Referee], Reply], invitation: str | None = None
    ) -> Reply:
        """A repeat is refused by the match, changes nothing or clashes in the store, so only then is it looked for."""
        reply: Reply
        for _ in range(ATTEMPTS):
            try:
                async with self._hold(request, invitation) as referee:
                    reply = decide(referee)
                    if await self._commit(referee, request, reply):
                        return reply
            except (Refusal, Conflict) as error:
                if earlier := await self._earlier(request):
                    reply = earlier.reply
                    return reply
                if isinstance(error, Refusal):
                    raise
            else:
                earlier = await self._earlier(request)
                return earlier.reply if earlier else reply
        raise Refusal(Code.UNAVAILABLE, "Another engine keeps writing to this match. It is safe to try again.")

    async def _commit(self, referee: Referee, request: messages.Change, reply: Any) -> bool:
        events = referee.collect_events()
        if events:
            remembered = None if request.key is None else Remembered(_key(request), _fingerprint(request), reply)
            await self._store.append(referee.match, events, remembered)
            self._relay.send(referee, events)
        return bool(events)

    async def _earlier(self, request: messages.Change) -> Remembered | None:
        earlier = None if request.key is None else await self._store.remembered(request.match, _key(request))
        if earlier and earlier.fingerprint != _fingerprint(request):
            raise Refusal(Code.ID_REUSED, f"You have already used {request.key!r} for a different request.")
        return earlier


def _key(request: messages.Change) -> str:
    return f"{request.player} {request.SUBJECT} {request.key}"


def _fingerprint(request: messages.Change) -> str:
    return hashlib.sha256(request.model_dump_json(exclude_defaults=True).encode()).hexdigest()
