"""The bus of the embedded server."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import AnyMessage, AnyRequest, Message, Reply, Request


class InProcessBus:
    def __init__(self) -> None:
        self._servers: dict[str, Callable[[Any], Awaitable[Any]]] = {}
        self._subscribers: dict[str, list[Callable[[Any], Awaitable[None]]]] = defaultdict(list)

    async def serve(self, kind: type[AnyRequest], handler: Callable[[AnyRequest], Awaitable[Any]]) -> None:
        self._servers[kind.SUBJECT] = handler

    async def request(self, request: Request[Reply]) -> Reply:
        handler = self._servers.get(request.SUBJECT)
        if handler is None:
            raise Refusal(Code.UNAVAILABLE, f"No service answers {request.SUBJECT}. It is safe to try again.")
        # As over a network, a caller who hangs up does not stop the handler halfway.
        reply: Reply = await asyncio.shield(handler(request))
        return reply

    async def subscribe(self, kind: type[AnyMessage], handler: Callable[[AnyMessage], Awaitable[None]]) -> None:
        self._subscribers[kind.SUBJECT].append(handler)

    async def publish(self, message: Message) -> None:
        handling = (handler(message) for handler in self._subscribers[message.SUBJECT])
        for outcome in await asyncio.gather(*handling, return_exceptions=True):
            if outcome is not None:
                raise outcome
