"""A message that is too large to send whole. A ticket goes in its place, and whoever gets that fetches the parts.

So all parts reach the member of a queue group that got the ticket, and they come no faster than it reads them.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Self
from weakref import WeakValueDictionary

from nats.aio.client import Client
from pydantic import BaseModel, PositiveInt

# No message and no reply begins with it.
TICKET_MARK = b"@"
# Even where NATS allows more. When a reader falls far behind, NATS stalls the sender and at last cuts the reader off.
LARGEST_WHOLE = 128 * 1024

# A reader asks for this much of a message at once.
WINDOW_BYTES = 1024 * 1024
WINDOW_PARTS = 128
# How many messages a reader fetches from one source at once, and how long another waits for its turn.
FETCHES_PER_SOURCE = 4
TURN_SECONDS = 10.0


class LostPart(Exception):
    """The source of a message no longer has it, or is gone."""


def largest_whole(client: Client) -> int:
    """The most bytes that go in one NATS message, headers included. It can change with each reconnection."""
    return min(client.max_payload, LARGEST_WHOLE)


def is_ticket(data: bytes) -> bool:
    return data.startswith(TICKET_MARK)


class Ticket(BaseModel, frozen=True):
    source: str
    name: str
    size: PositiveInt
    part_size: PositiveInt

    def encode(self) -> bytes:
        return TICKET_MARK + self.model_dump_json().encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return cls.model_validate_json(data.removeprefix(TICKET_MARK))

    @property
    def part_count(self) -> int:
        return (self.size + self.part_size - 1) // self.part_size

    def subject_of(self, number: int) -> str:
        return f"{self.source}.{self.name}.{number}"

    def cut(self, data: bytes, number: int) -> bytes:
        start = number * self.part_size
        return data[start : start + self.part_size]

    def windows(self) -> list[range]:
        """The numbers of the parts, in the groups that are under way together."""
        numbers = range(self.part_count)
        width = min(WINDOW_PARTS, WINDOW_BYTES // self.part_size)
        return [numbers[start : start + width] for start in numbers[::width]]


class Assembler:
    """Puts messages together. `read` gives the part at a subject, or nothing if it is lost."""

    def __init__(self, read: Callable[[str], Awaitable[bytes | None]]) -> None:
        self._read = read
        # By source, so that one that hangs holds up no other.
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def assemble(self, ticket: Ticket) -> bytes:
        """The whole message. Raises LostPart or TimeoutError rather than give less."""
        turns = self._turns.setdefault(ticket.source, asyncio.Semaphore(FETCHES_PER_SOURCE))
        parts: list[bytes] = []
        async with asyncio.timeout(TURN_SECONDS) as waiting, turns:
            waiting.reschedule(None)
            for window in ticket.windows():
                parts += await asyncio.gather(*(self._part(ticket.subject_of(number)) for number in window))
        return b"".join(parts)

    async def _part(self, subject: str) -> bytes:
        part = await self._read(subject)
        if not part:
            raise LostPart(subject)
        return part
