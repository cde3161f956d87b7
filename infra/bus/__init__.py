"""How services reach one another."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import BaseModel

Reply = TypeVar("Reply")


class Message(BaseModel, frozen=True):
    """Receivers must not change a message or anything in it: in one process they share it."""

    SUBJECT: ClassVar[str]


class Request(Message, Generic[Reply], frozen=True):
    pass


AnyMessage = TypeVar("AnyMessage", bound=Message)
AnyRequest = TypeVar("AnyRequest", bound=Request[Any])


class Bus(Protocol):
    async def serve(self, kind: type[AnyRequest], handler: Callable[[AnyRequest], Awaitable[Any]]) -> None: ...

    async def request(self, request: Request[Reply]) -> Reply:
        """Raises the handler's refusal, or one with the code `unavailable` if nobody serves this kind."""

    async def subscribe(self, kind: type[AnyMessage], handler: Callable[[AnyMessage], Awaitable[None]]) -> None:
        """Messages may come late, twice or out of order."""

    async def publish(self, message: Message) -> None:
        """Raises if the message may have been lost, so that the sender keeps it in its outbox."""
