"""One connection's stream of events: in order and with no gap, whatever the bus does."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starledger.domain.match.views import EventView, MatchView
from starledger.domain.refusal import Refusal
from starledger.infra.bus import Bus
from starledger.services.messages import MatchUpdated, ReadChat, ReadEvents, ReadView, ToMatch, YourTurn

# A reader who falls further behind is served from the store, so costs no more memory than this.
BACKLOG = 16
PAGE = 200

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Feed:
    def __init__(self, bus: Bus, caller: ToMatch, after: int, send: Send) -> None:
        self.match, self.player, self._caller = caller.match, caller.player, dict(caller)
        self._bus, self._send, self._sent = bus, send, after
        # Of the last view sent, only its version, its seat and whom it waits for: whole ones would add up.
        self._shown = 0
        self.seat: int | None = None
        self._awaited: list[int] = []
        self._announced = 0
        self._backlog: deque[MatchUpdated | YourTurn] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._latest = 0
        self._unheard: int | None = None

    def offer(self, message: MatchUpdated | YourTurn) -> None:
        self._backlog.append(message)
        self._news.set()

    def hear(self, number: int) -> None:
        self._unheard = min(number, self._unheard or number)
        self._news.set()

    def expect(self, version: int) -> None:
        if version > self._sent:
            self._latest = version
            self._news.set()

    async def run(self) -> None:
        await self._catch_up()
        while True:
            await self._news.wait()
            self._news.clear()
            while self._backlog:
                message = self._backlog.popleft()
                await (self._announce(message) if isinstance(message, YourTurn) else self._update(message))
            if self._latest > self._shown:
                await self._catch_up()
            if self._unheard:
                await self._send_chat(self._unheard - 1)

    async def _send_chat(self, after: int) -> None:
        self._unheard = None
        ask = ReadChat(match_id=self.match, player=self.player, invitation=self._caller["invitation"], after=after)
        # Play goes on while the lobby is away, and a reader sees by the numbers what it has missed.
        with suppress(Refusal):
            for line in await self._bus.request(ask):
                await self._send({"type": "chat", "line": line})

    async def _update(self, update: MatchUpdated) -> None:
        if update.version <= self._sent:
            return
        seated = self.player is not None and self.player in update.players
        perspective = update.seats[update.players.index(self.player)] if seated else update.public
        seat, players = perspective["view"]["seat"], perspective["view"]["players"]
        own = None if seat is None else players[seat]
        # After a resignation, or without a seat in a private match, the engine must say what may be seen.
        if update.after > self._sent or (own["resigned"] if own else perspective["view"]["private"]):
            await self._catch_up()
            return
        await self._send_events(perspective["events"])
        await self._send_view(perspective["view"])

    async def _announce(self, notice: YourTurn) -> None:
        since = notice.turn["since"]
        if since > self._sent:
            await self._catch_up()
        if since > self._announced and notice.turn["seat"] in self._awaited:
            self._announced = since
            await self._send({"type": "turn", **notice.turn})

    async def _catch_up(self) -> None:
        view = await self._bus.request(ReadView(**self._caller))
        while self._sent < view["version"]:
            limit = min(PAGE, view["version"] - self._sent)
            page = await self._bus.request(ReadEvents(**self._caller, after=self._sent, limit=limit))
            await self._send_events(page["events"])
        if self._shown < view["version"]:
            await self._send_view(view)

    async def _send_events(self, events: list[EventView]) -> None:
        for event in events:
            if event["version"] > self._sent:
                await self._send({"type": "event", "event": event})
                self._sent = event["version"]

    async def _send_view(self, view: MatchView) -> None:
        self._shown, self.seat = view["version"], view["seat"]
        self._awaited = view["waiting_for"] + (view["undo"]["waiting_for"] if view["undo"] else [])
        await self._send({"type": "view", "view": view})
