"""Large messages that must outlive their sender. Their parts lie in the stream that their ticket goes to."""

import asyncio
from uuid import uuid4

from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from starledger.infra.bus.parts import Assembler, Ticket, is_ticket


class StoredMessages:
    """The parts go under `source`, which the stream must take and no consumer may read."""

    def __init__(self, js: JetStreamContext, stream: str, source: str) -> None:
        self._js = js
        self._stream = stream
        self._source = source
        self._assembler = Assembler(self._read)

    async def publish(self, subject: str, data: bytes, limit: int, headers: dict[str, str] | None = None) -> None:
        """Stores a message, in parts if it passes the limit. The ticket goes last, once all of them are safe."""
        if len(data) + _size_of(headers) > limit:
            # JetStream hands a part back in Base64, which is longer.
            data = await self._store_parts(data, part_size=limit // 2)
        await self._js.publish(subject, data, headers=headers)

    async def whole(self, data: bytes) -> bytes:
        """The message that was published, given what the stream has delivered."""
        return await self._assembler.assemble(Ticket.decode(data)) if is_ticket(data) else data

    def is_part(self, subject: str) -> bool:
        return subject.startswith(f"{self._source}.")

    async def _store_parts(self, data: bytes, part_size: int) -> bytes:
        ticket = Ticket(source=self._source, name=uuid4().hex, size=len(data), part_size=part_size)
        for window in ticket.windows():
            await asyncio.gather(
                *(self._js.publish(ticket.subject_of(number), ticket.cut(data, number)) for number in window)
            )
        return ticket.encode()

    async def _read(self, subject: str) -> bytes | None:
        try:
            return (await self._js.get_msg(self._stream, subject=subject)).data
        except NotFoundError:
            return None


def _size_of(headers: dict[str, str] | None) -> int:
    """The bytes that headers add. NATS ends a connection over them, but its client does not count them."""
    if not headers:
        return 0
    lines = ["NATS/1.0", *(f"{name}: {value}" for name, value in headers.items()), ""]
    return sum(len(f"{line}\r\n".encode()) for line in lines)
