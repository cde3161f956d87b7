"""What the lobby is asked, and answers."""

from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel
from typing_extensions import TypedDict

from starledger.domain.match.aggregate import Result, Status
from starledger.domain.match.views import PlayerView, Vacancy
from starledger.infra.bus import Request
from starledger.services.messages.engine import ForkOrder, NewMatch, Order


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
    # The kinds of prompt that a client should gather into one command.
    secret_steps: list[str]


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
