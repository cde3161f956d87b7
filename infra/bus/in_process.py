"""The bus of the embedded server."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from typing import Any
from uuid import UUID

from starledger.domain.refusal import unavailable
from starledger.infra.bus import (
    QUEUE_DEPTH,
    AnyNews,
    AnyRequest,
    Handler,
    News,
    Reply,
    Request,
    Stop,
    Workload,
)
from starledger.infra.shards import SHARDS


class InProcessBus:
    def __init__(self, queue_depth: int = QUEUE_DEPTH) -> None:
        self._workload = Workload(queue_depth)
        self._servers: dict[str, Callable[[Any], Awaitable[Any]]] = {}
        self._consumers: dict[str, dict[str, Handler[Any]]] = defaultdict(dict)
        self._listeners: dict[tuple[str, UUID], list[Handler[Any]]] = {}

    async def serve(self, kind: type[AnyRequest], handler: Callable[[AnyRequest], Awaitable[Any]]) -> None:
        self._servers[kind.SUBJECT] = handler

    async def request(self, request: Request[Reply]) -> Reply:
        handler = self._servers.get(request.SUBJECT)
        if handler is None:
            raise unavailable(f"No service answers {request.SUBJECT}.")
        with self._workload:
            # As over a network, a caller who hangs up does not stop the handler halfway.
            reply: Reply = await asyncio.shield(handler(request))
        return reply

    async def consume(self, kind: type[AnyNews], handler: Handler[AnyNews], group: str) -> None:
        self._consumers[kind.SUBJECT][group] = handler

    async def listen(self, kind: type[AnyNews], handler: Handler[AnyNews], match: UUID) -> Stop:
        key = kind.SUBJECT, match
        self._listeners.setdefault(key, []).append(handler)

        async def stop() -> None:
            self._listeners[key].remove(handler)
            if not self._listeners[key]:
                del self._listeners[key]

        return stop

    async def publish(self, news: News) -> None:
        """Nothing is kept here, so a consumer's failure goes back to the sender and its outbox."""
        handlers = [*self._listeners.get((news.SUBJECT, news.match), ()), *self._consumers[news.SUBJECT].values()]
        if len(handlers) == 1:
            await handlers[0](news)
            return
        for outcome in await asyncio.gather(*(handler(news) for handler in handlers), return_exceptions=True):
            if outcome is not None:
                raise outcome

    async def take_shards(self, on_change: Callable[[int], None]) -> None:
        """The one engine has them all, for good."""

    def shards(self) -> Collection[int]:
        return range(SHARDS)

    async def epoch(self) -> str | None:
        return None

    def seconds_since_overload(self) -> float:
        return self._workload.seconds_since_overload()

    async def drain(self) -> None:
        self._servers.clear()
