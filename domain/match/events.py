"""What is stored about a match. To change an event, raise its `class_version` and add an upcaster."""

from typing import Any, ClassVar
from uuid import UUID

from eventsourcing.utils import register_topic
from pydantic import BaseModel
from typing_extensions import TypedDict

from starledger.domain.kernel.facts import Fact


class Stored(BaseModel, frozen=True, extra="forbid"):
    # Holds no module path, so that it survives a rename.
    TOPIC: ClassVar[str]
    # A static `upcast_v1_v2(state)` edits the stored dict of version 1 into that of version 2.
    class_version: ClassVar[int] = 1

    originator_id: UUID
    originator_version: int

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "TOPIC" in cls.__dict__:
            register_topic(cls.TOPIC, cls)


class Event(Stored, frozen=True):
    # UTC, as RFC 3339.
    at: str


class MatchCreated(Event, frozen=True):
    TOPIC = "match.created"
    game: str
    rules_version: int
    seats: int
    options: dict[str, Any]
    creator: str
    private: bool
    seed: str
    commitment: str


class SeatJoined(Event, frozen=True):
    TOPIC = "seat.joined"
    seat: int
    player: str
    name: str
    bot: str | None
    entropy: str
    skip_forced: bool


class SeatLeft(Event, frozen=True):
    TOPIC = "seat.left"
    seat: int
    name: str


class OpenPrompt(TypedDict):
    # The version that opened it, a hyphen, and its key within the stage.
    id: str
    seat: int
    blocking: bool


class Played(Event, frozen=True):
    """The rules ran. `digest` covers the prompts left open, so that a re-run can be checked against it."""

    facts: list[Fact]
    prompts: list[OpenPrompt]
    digest: str
    rules_version: int


class MatchStarted(Played, frozen=True):
    TOPIC = "match.started"


class CommandAccepted(Played, frozen=True):
    """The answers and the draws are among the facts."""

    TOPIC = "command.accepted"
    seat: int
    command: str
    prompt: str


class SeatResigned(Event, frozen=True):
    """Either `bot` plays the seat from now on, or `facts` ends the match."""

    TOPIC = "seat.resigned"
    seat: int
    bot: str | None
    facts: list[Fact]


class AbortRequested(Event, frozen=True):
    TOPIC = "abort.requested"
    seat: int


class MatchAborted(Event, frozen=True):
    TOPIC = "match.aborted"
    seat: int | None
