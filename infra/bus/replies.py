"""Request and reply. The client's own draws a random subject each time, which costs more than sending does."""

import asyncio
from itertools import count

from nats.aio.client import NO_RESPONDERS_STATUS, Client
from nats.aio.msg import Msg
from nats.js.api import Header


class Replies:
    def __init__(self, client: Client) -> None:
        self._client, self._inbox, self._numbers = client, client.new_inbox(), count()
        self._awaited: dict[str, asyncio.Future[bytes | None]] = {}

    async def start(self) -> None:
        await self._client.subscribe(f"{self._inbox}.*", cb=self._take)

    async def ask(self, subject: str, data: bytes, seconds: float) -> bytes | None:
        """The first reply, or None if nobody listens. Raises TimeoutError."""
        loop, inbox = asyncio.get_running_loop(), f"{self._inbox}.{next(self._numbers)}"
        reply: asyncio.Future[bytes | None] = loop.create_future()
        self._awaited[inbox] = reply
        timer = loop.call_later(seconds, _expire, reply)
        try:
            await self._client.publish(subject, data, inbox)
            return await reply
        finally:
            timer.cancel()
            del self._awaited[inbox]

    async def _take(self, msg: Msg) -> None:
        if (reply := self._awaited.get(msg.subject)) and not reply.done():
            nobody = msg.headers and msg.headers.get(Header.STATUS) == NO_RESPONDERS_STATUS
            reply.set_result(None if nobody else msg.data)


def _expire(reply: asyncio.Future[bytes | None]) -> None:
    if not reply.done():
        reply.set_exception(TimeoutError())
