"""The table of The Starfarers of Catan, and its options."""

from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator, Field

from starledger.domain.games.starfarers.content import CONTENT
from starledger.domain.kernel import Counter, GameOptions, Layout, Marker, SeenBy, Zone


class Ship(TypedDict):
    kind: str
    at: str


class Offer(TypedDict):
    """Never changed: other terms are another offer, with another number."""

    number: int
    to: list[int]
    give: list[str]
    get: list[str]


_OPEN = SeenBy.EVERYONE

# The match's own copy of its content. The cards' texts are no secret, but too long to repeat in every view.
CHART = Marker[dict[str, Any]]("chart", _OPEN, {})
CARD_TEXTS = Marker[dict[str, Any]]("card_texts", SeenBy.NO_ONE, {})

ORDER = Marker[list[int]]("order", _OPEN, [])
ROUND = Counter("round", _OPEN)
ACTIVE = Counter("active", _OPEN)
DICE = Marker[list[int]]("dice", _OPEN, [])
RESERVE = Zone("reserve", SeenBy.NO_ONE)
ENCOUNTERS = Zone("encounters", SeenBy.NO_ONE)
ENCOUNTER = Zone("encounter", SeenBy.NO_ONE)
DISCARD = Zone("discard", _OPEN)
BLOCKERS = Marker[list[str]]("blockers", _OPEN, [])
# The number of each planet whose chip is face up.
NUMBERS = Marker[dict[str, int]]("numbers", _OPEN, {})
# The planets whose hazard has made way for a white chip.
REPLACED = Marker[list[str]]("replaced", _OPEN, [])

# In this turn: what may be done once and has been, the speed that was shaken, and the ships that have had their move.
USED = Marker[list[str]]("used", _OPEN, [])
BASE_SPEED = Counter("base_speed", _OPEN)
MOVED = Marker[list[str]]("moved", _OPEN, [])
# The author of each offer of this turn, and how many trades between players it has had.
PROPOSERS = Marker[list[int]]("proposers", _OPEN, [])
TRADES = Counter("trades", _OPEN)

# One for each resource, colour of chips, planet or people.
BANK = Zone("bank", _OPEN)
CHIP_PILE = Zone("chips", SeenBy.NO_ONE)
CHIP = Zone("chip", SeenBy.NO_ONE)
BASE = Zone("base", _OPEN)
# The owners of a base's stations, from point 1 on.
STATIONS = Marker[list[int]]("stations", _OPEN, [])

# One for each seat.
HAND = Zone("hand", SeenBy.OWNER)
FRIENDS = Zone("friends", _OPEN)
CLEARED = Zone("cleared", _OPEN)
COLONIES = Marker[list[str]]("colonies", _OPEN, [])
SPACEPORTS = Marker[list[str]]("spaceports", _OPEN, [])
# By the number of the transporter.
SHIPS = Marker[dict[str, Ship]]("ships", _OPEN, {})
EXPLORED = Marker[list[str]]("explored", _OPEN, [])
FAME = Counter("fame", _OPEN)
OWED = Counter("owed_ships", _OPEN)
OFFER = Marker[Offer | None]("offer", _OPEN, None)
# Whether the seat has agreed to the open offer of the player on turn, or declined it.
REPLY = Marker[bool | None]("reply", _OPEN, None)
UPGRADES = {name: Counter(f"{name}s", _OPEN) for name in ("booster", "cannon", "ring")}

LAYOUT = Layout(
    CHART,
    CARD_TEXTS,
    ORDER,
    ROUND,
    ACTIVE,
    DICE,
    RESERVE,
    ENCOUNTERS,
    ENCOUNTER,
    DISCARD,
    BLOCKERS,
    NUMBERS,
    REPLACED,
    USED,
    BASE_SPEED,
    MOVED,
    PROPOSERS,
    TRADES,
    BANK,
    CHIP_PILE,
    CHIP,
    BASE,
    STATIONS,
    HAND,
    FRIENDS,
    CLEARED,
    COLONIES,
    SPACEPORTS,
    SHIPS,
    EXPLORED,
    FAME,
    OWED,
    OFFER,
    REPLY,
    *UPGRADES.values(),
)


class StarfarersOptions(GameOptions, frozen=True):
    advanced: bool = Field(False, description="The advanced set-up: players place their own first pieces.")
    max_rounds: int = Field(80, ge=1, le=1000, description="After this many rounds the match is scored as it stands.")
    content: Annotated[dict[str, Any], BeforeValidator(CONTENT.check)] = Field(
        default={}, description="Your own chart, chips or encounters, as JSON, in place of the house designs."
    )
