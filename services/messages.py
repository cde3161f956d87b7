"""Everything that services say to one another. No raw event of a running match is among it."""

from typing import Any, Literal, NamedTuple, Self
from uuid import UUID

import orjson
from pydantic import BaseModel, SkipValidation
from typing_extensions import TypedDict

from starledger.domain.audit.signatures import Head, Receipt
from starledger.domain.kernel import Answer
from starledger.domain.match.aggregate import Result, Status
from starledger.domain.match.clock_rules import Policy
from starledger.domain.match.views import EventView, MatchView, PlayerView, PreviewView, Vacancy
from starledger.infra.bus import AboutMatch, News, Request
from starledger.infra.store.keys import PublicKey


class Player(BaseModel, frozen=True):
    id: str
    name: str


TokenKind = Literal["api", "browser", "bot"]


class Caller(Player, frozen=True):
    token_id: str
    kind: TokenKind


class TokenInfo(TypedDict):
    id: str
    kind: TokenKind
    label: str
    created: str


class ChatLine(TypedDict):
    number: int
    seat: int
    name: str
    text: str
    at: str


class Rating(TypedDict):
    rank: int
    name: str
    rating: int
    deviation: int
    matches: int
    you: bool


class Credentials(TypedDict):
    id: str
    token: str


class GameInfo(TypedDict):
    id: str
    name: str
    min_seats: int
    max_seats: int
    minutes: int | None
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
    ended: str | None
    # In words.
    clock: str | None
    vacancies: list[Vacancy]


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
    deadline: str | None


class UndoStatus(TypedDict):
    status: Literal["done", "pending", "refused"]
    # The id to vote on; null for an undo that needed no consent.
    request: int | None
    version: int


class ExportPage(TypedDict):
    text: str
    next: int | None


class ScorePage(TypedDict):
    # Versions that end a stage, each with the seats' points.
    points: list[tuple[int, list[float]]]
    next: int | None


class ClockOrder(BaseModel, frozen=True):
    turn_seconds: int
    bank_seconds: int | None = None
    daily_at: str | None = None
    zone: str = "UTC"
    on_deadline: Policy | None = None
    holiday_days: int | None = None


class Order(BaseModel, frozen=True):
    """A match as its creator asks for it."""

    game: str
    seats: int
    bots: int | list[int] = 0
    bot: str | None = None
    options: dict[str, Any] = {}
    private: bool = False
    clock: ClockOrder | None = None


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
    kind: TokenKind = "api"
    label: str = ""
    key: str | None = None


class Identify(Request[Caller], frozen=True):
    SUBJECT = "lobby.identify"
    token: str


class ReadPlayer(Request[Player], frozen=True):
    SUBJECT = "lobby.player"
    player: str


class Rename(Request[Player], frozen=True):
    SUBJECT = "lobby.rename"
    player: str
    name: str


class IssueToken(Request[Credentials], frozen=True):
    """The reply's id is the token's."""

    SUBJECT = "lobby.issue"
    player: str
    kind: Literal["browser", "bot"]
    label: str


class ListTokens(Request[list[TokenInfo]], frozen=True):
    SUBJECT = "lobby.tokens"
    player: str


class RevokeToken(Request[None], frozen=True):
    SUBJECT = "lobby.revoke"
    player: str
    token_id: str


class OfferSignIn(Request[str], frozen=True):
    SUBJECT = "lobby.offer_sign_in"
    player: str


class SignIn(Request[Player], frozen=True):
    SUBJECT = "lobby.sign_in"
    code: str
    # Otherwise it only tells whose the code is.
    spend: bool


class Say(Request[ChatLine], frozen=True):
    SUBJECT = "lobby.say"
    match_id: UUID
    player: str
    text: str
    key: str | None = None


class ReadChat(Request[list[ChatLine]], frozen=True):
    """A page past `after`, or else the last page."""

    SUBJECT = "lobby.chat"
    match_id: UUID
    player: str | None
    invitation: str | None = None
    after: int | None = None


class ListRatings(Request[list[Rating]], frozen=True):
    """The leaders, and this player."""

    SUBJECT = "lobby.ratings"
    game: str
    player: str | None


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
    PLAIN_REPLY = True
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


class Reclaim(Change, Request[Standing], frozen=True):
    SUBJECT = "engine.reclaim"


class Substitute(Change, Request[Joined], frozen=True):
    SUBJECT = "engine.substitute"
    name: str
    seat: int


class Pause(Change, Request[Standing], frozen=True):
    SUBJECT = "engine.pause"
    wanted: bool


class TakeHoliday(Change, Request[Standing], frozen=True):
    SUBJECT = "engine.holiday"
    days: int


class ReadHead(ToMatch, Request[Head], frozen=True):
    SUBJECT = "engine.head"


class ReadScores(ToMatch, Request[ScorePage], frozen=True):
    SUBJECT = "engine.scores"
    after: int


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
    PLAIN_REPLY = True
    at: int | None = None
    # Asks for the caller's frames in each `MatchUpdated` from now on.
    live: bool = False


class ReadEvents(Look, Request[EventPage], frozen=True):
    SUBJECT = "engine.events"
    PLAIN_REPLY = True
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


class Wishes(BaseModel, frozen=True):
    """How a player wants to be told of their turns."""

    email: str | None = None
    notices: Literal["at_once", "digest", "none"] = "at_once"
    zone: str = "UTC"
    digest_at: str = "08:00"
    quiet_from: str | None = None
    quiet_until: str | None = None
    webhook: str | None = None
    webhook_form: Literal["standard", "discord", "slack"] = "standard"


class Contact(Wishes, frozen=True):
    email_confirmed: bool
    webhook_secret: str | None
    # Why the latest deliveries failed, by kind.
    failures: dict[str, str]


class OrderInfo(TypedDict):
    name: str
    label: str
    given: bool


class ReadContact(Request[Contact], frozen=True):
    SUBJECT = "notifications.contact"
    player: str


class SetContact(Request[Contact], frozen=True):
    SUBJECT = "notifications.set_contact"
    player: str
    # Some of the fields of `Wishes`.
    changes: dict[str, str | None]


class Orders(Request[list[OrderInfo]], frozen=True):
    """Lists a seat's standing orders, after replacing them with `give` if that is not None."""

    SUBJECT = "notifications.orders"
    match_id: UUID
    player: str
    give: list[str] | None = None
    # From a caller that has just read this seat's view. It is then read again only if there are orders to check.
    game: str | None = None


class LinkTarget(TypedDict):
    player: str
    match: str | None


class FollowLink(Request[LinkTarget], frozen=True):
    """Checks a link from a mail and, with `act`, does what it is for."""

    SUBJECT = "notifications.link"
    purpose: Literal["confirm", "unsubscribe", "seat"]
    seal: str
    act: bool


class Frames(NamedTuple):
    """What a live connection is sent after a commit, as JSON without a line break."""

    seat: int | None
    # The version since which the seat's player has been awaited, or 0, and the frame that says so.
    since: int
    turn: bytes
    view: bytes
    events: list[bytes]


class MatchUpdated(News, frozen=True):
    """The events past `after`, and the view that they lead to. Whoever finds no frames for their seat must ask."""

    SUBJECT = "match.updated"
    after: int
    version: int
    # Whose each seat is.
    players: list[str | None]
    frames: SkipValidation[dict[int | None, Frames]]

    def encode(self) -> bytes:
        """A line of JSON, and then each frame on a line of its own, which spares quoting them."""
        heads, lines = [], list[bytes]()
        for seat, since, turn, view, events in self.frames.values():
            heads.append((seat, since))
            lines += (turn, view, *events)
        return b"\n".join((orjson.dumps(self.__dict__ | {"frames": heads}), *lines))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        head, *lines = data.split(b"\n")
        fields, frames = orjson.loads(head), {}
        size = 2 + fields["version"] - fields["after"]
        for number, (seat, since) in enumerate(fields["frames"]):
            turn, view, *events = lines[number * size : (number + 1) * size]
            frames[seat] = Frames(seat, since, turn, view, events)
        return cls(**fields | {"frames": frames})


class BotViews(News, frozen=True):
    """After each commit, the view of every seat that a bot plays."""

    SUBJECT = "match.bot_views"
    views: SkipValidation[list[MatchView]]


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
    deadlines: list[str | None]
    # Once there is a result that counts for ratings: for each seat, whose rating.
    rated: list[str | None]
    listing: SkipValidation[Listing]
    # False if only moves were made, so that the listing is as it was.
    relisted: bool


class Said(News, frozen=True):
    """Only that there is a new line of chat: whoever may read it asks for it."""

    SUBJECT = "match.said"
    number: int


class Looked(News, frozen=True):
    """A player has the table before them, so mail can wait a little."""

    SUBJECT = "player.looked"
    player: str
    version: int


class RollCall(News, frozen=True):
    """Asks the gateways which seats have a live connection to the match."""

    SUBJECT = "match.roll_call"


class Present(News, frozen=True):
    SUBJECT = "match.present"
    seats: list[int]
