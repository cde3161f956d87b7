"""Everything that services say to one another. No raw event of a running match is among it."""

from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, SkipValidation
from typing_extensions import TypedDict

from starledger.domain.audit.signatures import Receipt
from starledger.domain.kernel import Answer
from starledger.domain.match.aggregate import Result, Status
from starledger.domain.match.views import EventView, MatchView, PlayerView, PreviewView
from starledger.infra.bus import AboutMatch, News, Request
from starledger.infra.store.keys import PublicKey


class Player(BaseModel, frozen=True):
    id: str
    name: str


class Credentials(TypedDict):
    id: str
    token: str


class GameInfo(TypedDict):
    id: str
    name: str
    min_seats: int
    max_seats: int
    # A JSON Schema for each option.
    options: dict[str, Any]
    bots: list[str]


class Listing(TypedDict):
    id: str
    game: str
    options: dict[str, Any]
    private: bool
    status: Status
    created: str
    commitment: str
    players: list[PlayerView | None]
    result: Result | None


class NewMatch(TypedDict):
    id: str
    commitment: str
    invitation: str | None


class Joined(TypedDict):
    seat: int


class Accepted(TypedDict):
    version: int
    receipt: Receipt


class Standing(TypedDict):
    version: int
    status: Status
    abort: list[int]


class EventPage(TypedDict):
    events: list[EventView]
    # The `after` of the next page, or null on the last.
    next: int | None


class Turn(TypedDict):
    match: str
    game: str
    seat: int
    # The version since which the seat has been awaited.
    since: int


class UndoStatus(TypedDict):
    status: Literal["done", "pending", "refused"]
    # The id to vote on; null for an undo that needed no consent.
    request: int | None
    version: int


class ExportPage(TypedDict):
    text: str
    next: int | None


class Order(BaseModel, frozen=True):
    """A match as its creator asks for it."""

    game: str
    seats: int
    bots: int | list[int] = 0
    bot: str | None = None
    options: dict[str, Any] = {}
    private: bool = False


class ForkOrder(BaseModel, frozen=True):
    """What is None is as it was in the parent."""

    parent: UUID
    at: int
    invitation: str | None = None
    bots: int | list[int] | None = None
    bot: str | None = None
    private: bool | None = None


class Register(Request[Credentials], frozen=True):
    SUBJECT = "lobby.register"
    name: str
    email: str | None = None
    key: str | None = None


class Identify(Request[Player], frozen=True):
    SUBJECT = "lobby.identify"
    token: str


class ListGames(Request[list[GameInfo]], frozen=True):
    SUBJECT = "lobby.games"


class ListComponents(Request[dict[str, Any]], frozen=True):
    SUBJECT = "lobby.components"
    game: str


class ListMatches(Request[list[Listing]], frozen=True):
    SUBJECT = "lobby.matches"
    player: str | None
    mine: bool
    status: Status | None
    limit: int
    offset: int


class OrderMatch(Request[NewMatch], frozen=True):
    SUBJECT = "lobby.order"
    player: str
    order: Order | ForkOrder
    key: str | None = None


class ToMatch(AboutMatch, frozen=True):
    # None for a spectator without a token.
    player: str | None
    # Lets a stranger into a private match.
    invitation: str | None = None


class Look(ToMatch, frozen=True):
    """Once a match has ended, anyone can look from any seat, or with all cards open."""

    seat: int | None = None
    all_open: bool = False


class Change(ToMatch, frozen=True):
    player: str
    # A request with the key of an earlier one from this player gets that one's reply.
    key: str | None = None


class CreateMatch(Change, Request[NewMatch], frozen=True):
    SUBJECT = "engine.create"
    order: Order | ForkOrder


class Join(Change, Request[Joined], frozen=True):
    SUBJECT = "engine.join"
    name: str
    entropy: str | None = None
    commitment: str | None = None
    seat: int | None = None
    skip_forced: bool = False


class Submit(Change, Request[Accepted], frozen=True):
    SUBJECT = "engine.command"
    key: str
    prompt: str
    answers: list[Answer]


class Resign(Change, Request[Standing], frozen=True):
    SUBJECT = "engine.resign"


class Abort(Change, Request[Standing], frozen=True):
    SUBJECT = "engine.abort"


class Undo(Change, Request[UndoStatus], frozen=True):
    SUBJECT = "engine.undo"
    to: int | None = None


class Vote(Change, Request[UndoStatus], frozen=True):
    SUBJECT = "engine.vote"
    request: int
    agree: bool


class ReadExport(ToMatch, Request[ExportPage], frozen=True):
    SUBJECT = "engine.export"
    after: int


class ListKeys(Request[list[PublicKey]], frozen=True):
    SUBJECT = "engine.keys"


class ReadPreview(ToMatch, Request[PreviewView], frozen=True):
    SUBJECT = "engine.preview"
    player: str
    prompt: str
    answers: list[Answer]


class ReadView(Look, Request[MatchView], frozen=True):
    SUBJECT = "engine.view"
    at: int | None = None


class ReadEvents(Look, Request[EventPage], frozen=True):
    SUBJECT = "engine.events"
    after: int
    limit: int


class ReadVersions(Request[list[int]], frozen=True):
    """Answered from the store, so that asking about sleeping matches does not wake them."""

    SUBJECT = "engine.versions"
    matches: list[UUID]


class Ping(Request[None], frozen=True):
    SUBJECT = "engine.ping"


class ListTurns(Request[list[Turn]], frozen=True):
    """A page of them, by match id: those past `after`, or that of `only`."""

    SUBJECT = "notifications.turns"
    player: str
    after: UUID | None = None
    only: UUID | None = None


class Perspective(TypedDict):
    events: list[EventView]
    view: MatchView


class MatchUpdated(News, frozen=True):
    """The events past `after`, and the view that they lead to, for each seat and for the public."""

    SUBJECT = "match.updated"
    after: int
    version: int
    # Whose each seat is.
    players: list[str | None]
    seats: SkipValidation[list[Perspective]]
    public: SkipValidation[Perspective]


class MatchChanged(News, frozen=True):
    """All that read models need, and no secret. The latest one makes all before it needless."""

    SUBJECT = "match.changed"
    DURABLE = True
    after: int
    version: int
    creator: str
    players: list[str | None]
    # For each seat, the version since which it has been awaited.
    awaited: list[int | None]
    listing: SkipValidation[Listing]
    # False if only moves were made, so that the listing is as it was.
    relisted: bool


class YourTurn(News, frozen=True):
    SUBJECT = "player.turn"
    player: str
    turn: Turn
