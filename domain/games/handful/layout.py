"""The table of A Handful of Stars, and its options."""

from typing import Annotated, Any, Literal, TypedDict

from pydantic import AfterValidator, BeforeValidator, Field

from starledger.domain.games.handful.content import CONTENT
from starledger.domain.games.handful.content.terms import normal_form
from starledger.domain.kernel import Counter, GameOptions, Layout, Marker, SeenBy, Zone


class Battle(TypedDict):
    """The lists hold the attacker's figure, then the defender's."""

    system: str
    attacker: int
    # None for aliens.
    defender: int | None
    added: list[int]
    shields: list[int]
    # How many cards and counters have been used.
    spent: list[int]
    lead_changed: bool


class Opposition(TypedDict):
    # None for aliens, whose counter may be hidden.
    seat: int | None
    strength: int
    hidden: bool


_OPEN = SeenBy.EVERYONE

# The match's own copy of its content.
BOX = Marker[dict[str, Any]]("content", _OPEN, {})
# The system on each space of the chart.
TILES = Marker[list[str]]("tiles", _OPEN, [])
BLACK_HOLES = Marker[list[str]]("black_holes", _OPEN, [])
TERRAFORMED = Marker[list[str]]("terraformed", _OPEN, [])

ORDER = Marker[list[int]]("order", _OPEN, [])
ROUND = Counter("round", _OPEN)
ACTIVE = Counter("active", _OPEN)
SHUFFLES = Counter("shuffles", _OPEN)
# 0 until the end is triggered.
LAST_ROUND = Counter("last_round", _OPEN)
# The latest round in which a card was drawn.
DREW_IN = Counter("drew_in", _OPEN)
BATTLE = Marker[Battle | None]("battle", _OPEN, None)

# In this turn: the actions taken, the extra one that a card gave, and the free actions played.
ACTIONS = Counter("actions", _OPEN)
EXTRA_ACTIONS = Counter("extra_actions", _OPEN)
FREE_ACTIONS = Counter("free_actions", _OPEN)
# The card whose text is being carried out, and those that the variant keeps back until the turn ends.
IN_PLAY = Zone("in_play", _OPEN)
ASIDE = Zone("aside", _OPEN)

SYSTEM_STACK = Zone("system_stack", _OPEN)
TECHNOLOGY_DECK = Zone("technology_deck", SeenBy.NO_ONE)
DISPLAY = Zone("display", _OPEN)
BESIDE_DISPLAY = Zone("beside_display", _OPEN)
REMOVED = Zone("removed", _OPEN)
SPARE_ALIENS = Zone("spare_aliens", SeenBy.NO_ONE)
# Holds whatever is being put in a random order at set-up.
LOTS = Zone("lots", _OPEN)

# One for each system.
ALIEN_DOWN = Zone("alien_down", SeenBy.NO_ONE)
ALIEN_UP = Zone("alien_up", _OPEN)

# One for each seat.
FACTION = Marker[str]("faction", _OPEN, "")
HAND = Zone("hand", SeenBy.OWNER)
DRAW_PILE = Zone("draw_pile", SeenBy.NO_ONE)
DISCARD = Zone("discard", _OPEN)
FIRST_RESERVE = Zone("first_reserve", _OPEN)
SECOND_RESERVE = Zone("second_reserve", _OPEN)
BEATEN = Zone("beaten", _OPEN)
# The names of all its cards, wherever they are.
OWNED = Marker[list[str]]("owned", _OPEN, [])
READY = Marker[list[str]]("ready", _OPEN, [])
USED = Marker[list[str]]("used", _OPEN, [])
WORMHOLE_MARKER = Marker[bool]("wormhole_marker", _OPEN, False)
# By system: homeworld, colony or outpost; and the numbers of fleets and of star bases.
SETTLEMENTS = Marker[dict[str, str]]("settlements", _OPEN, {})
UNITS = Marker[dict[str, list[int]]]("units", _OPEN, {})

# Where a card can be played from, by the name that options use.
HELD = {"hand": HAND, "first": FIRST_RESERVE, "second": SECOND_RESERVE}

LAYOUT = Layout(*(part for part in list(globals().values()) if isinstance(part, Zone | Marker)))


class HandfulOptions(GameOptions, frozen=True):
    map: Literal["random", "reference"] = Field("random", description="A new map, or the fixed one for first games.")
    factions: list[Annotated[str, AfterValidator(normal_form)]] = Field(
        default=[], description='A faction for each seat, as in ["Vesh Swarm", "Tarn Bastion"]. Otherwise at random.'
    )
    late_free_discard: bool = Field(
        False, description="Cards played for a free action are discarded only at the end of the turn."
    )
    max_rounds: int = Field(150, ge=1, le=1000, description="After this many rounds the match is scored as it stands.")
    content: Annotated[dict[str, Any], BeforeValidator(CONTENT.check)] = Field(
        default={}, description="Your own chart, systems, cards or counters, as JSON, in place of the house designs."
    )

    def check_seats(self, seats: int) -> None:
        if not self.factions:
            return
        known = [faction.name for faction in CONTENT.load(self.content).factions]
        if unknown := [name for name in self.factions if name not in known]:
            raise ValueError(f"There is no faction {unknown[0]!r}. The factions are: {', '.join(known)}.")
        if not len(set(self.factions)) == len(self.factions) == seats:
            raise ValueError(f"Name {seats} different factions, one for each seat, or none.")
