"""The table of Roll for the Galaxy, and its options."""

from pydantic import Field

from starledger.domain.kernel import Counter, GameOptions, Layout, Marker, Readable, SeenBy, Zone, clockwise

# The factions and home worlds, while they are dealt.
BOX = Zone("box", SeenBy.NO_ONE)
BAG = Zone("bag", SeenBy.NO_ONE)
ABANDONED = Zone("abandoned", SeenBy.NO_ONE, heap=True)
POOL = Counter("pool", SeenBy.EVERYONE)
ROUND = Counter("round", SeenBy.EVERYONE)
FIRST_SEAT = Counter("first_seat", SeenBy.EVERYONE)
ACTIVE = Marker[list[str]]("active", SeenBy.EVERYONE, [])
# Whether seats may go on to later phases of this round without waiting.
OWN_PACE = Marker("own_pace", SeenBy.EVERYONE, False)
# One for each colour. Dice become pieces only when a seat takes them, so that it does not matter who is first.
SUPPLY = Counter("supply", SeenBy.EVERYONE)

# One for each seat.
CREDITS = Counter("credits", SeenBy.EVERYONE)
CHIPS = Counter("chips", SeenBy.EVERYONE)
CUP = Zone("cup", SeenBy.EVERYONE, heap=True)
CITIZENRY = Zone("citizenry", SeenBy.EVERYONE, heap=True)
SELECTOR = Zone("selector", SeenBy.EVERYONE)
DICTATE = Zone("dictate", SeenBy.EVERYONE, heap=True)
ROLLED = Marker[dict[str, list[str]]]("rolled", SeenBy.EVERYONE, {})
SELECTED = Marker("selected", SeenBy.EVERYONE, "")
# The steps of this round that a seat has played ahead of the others.
AHEAD = Marker[list[str]]("ahead", SeenBy.EVERYONE, [])
DRAWN = Zone("drawn", SeenBy.OWNER)
# The part of the bag that a seat draws from while all explore at once.
SHARE = Zone("share", SeenBy.NO_ONE)

# One for each seat and face.
COLUMN = Zone("column", SeenBy.EVERYONE, heap=True)
# One for each seat and "develop" or "settle".
TABLEAU = Zone("tableau", SeenBy.EVERYONE)
STACK = Zone("stack", SeenBy.OWNER, open_top=True)
BUILDERS = Zone("builders", SeenBy.EVERYONE, heap=True)
# One for each seat and world.
GOODS = Zone("goods", SeenBy.EVERYONE, heap=True)

LAYOUT = Layout(
    *(BOX, BAG, ABANDONED, POOL, ROUND, FIRST_SEAT, ACTIVE, OWN_PACE, SUPPLY),
    *(CREDITS, CHIPS, CUP, CITIZENRY, SELECTOR, DICTATE, ROLLED, SELECTED, AHEAD, DRAWN, SHARE),
    *(COLUMN, TABLEAU, STACK, BUILDERS, GOODS),
)

CONSTRUCTION = ("develop", "settle")
MAX_CREDITS = 10
FULL_TABLEAU = 12
POOL_PER_SEAT = 12


class RollOptions(GameOptions, frozen=True):
    first_game: bool = Field(False, description="Starting tiles are placed for you, cheap sides up.")
    own_pace: bool = Field(False, description="After the reveal, play on through the round without waiting. For mail.")
    max_rounds: int = Field(40, ge=1, le=1000, description="After this many rounds the match is scored as it stands.")


def turn_order(table: Readable) -> list[int]:
    return clockwise(table.seats, table.get(FIRST_SEAT))
