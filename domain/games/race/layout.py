"""The table of Race for the Galaxy, and its options."""

from functools import cache

from pydantic import Field

from starledger.domain.kernel import Counter, GameOptions, Layout, Marker, SeenBy, Table, Zone, clockwise

DECK = Zone("deck", SeenBy.NO_ONE)
DISCARD = Zone("discard", SeenBy.NO_ONE, heap=True)
POOL = Counter("pool", SeenBy.EVERYONE)
ROUND = Counter("round", SeenBy.EVERYONE)
FIRST_SEAT = Counter("first_seat", SeenBy.EVERYONE)

# One for each seat.
HAND = Zone("hand", SeenBy.OWNER)
TABLEAU = Zone("tableau", SeenBy.EVERYONE)
DRAWN = Zone("drawn", SeenBy.OWNER)
DISCARDING = Zone("discarding", SeenBy.OWNER)
PLACING = Zone("placing", SeenBy.EVERYONE)
FLIPPED = Zone("flipped", SeenBy.EVERYONE)
# The part of the deck that a seat draws from while all consume at once.
SHARE = Zone("share", SeenBy.NO_ONE)
CHIPS = Counter("chips", SeenBy.EVERYONE)
ACTIONS = Marker[list[str]]("actions", SeenBy.EVERYONE, [])

# One for each world.
GOOD = Zone("good", SeenBy.NO_ONE)

LAYOUT = Layout(
    DECK,
    DISCARD,
    POOL,
    ROUND,
    FIRST_SEAT,
    HAND,
    TABLEAU,
    DRAWN,
    DISCARDING,
    PLACING,
    FLIPPED,
    SHARE,
    CHIPS,
    ACTIONS,
    GOOD,
)

HAND_LIMIT = 10
FULL_TABLEAU = 12
POOL_PER_SEAT = 12


class RaceOptions(GameOptions, frozen=True):
    first_game: bool = Field(False, description="Preset start worlds and hands, for players new to the game.")
    advanced: bool = Field(False, description="The advanced game for two: two action cards a round.")
    max_rounds: int = Field(60, ge=1, le=1000, description="After this many rounds the match is scored as it stands.")

    def check_seats(self, seats: int) -> None:
        if self.advanced and seats != 2:
            raise ValueError(f"The advanced game is for exactly 2 seats, not {seats}.")


def player_order(table: Table) -> tuple[int, ...]:
    return _clockwise(table.seats, table.get(FIRST_SEAT))


@cache
def _clockwise(seats: range, first: int) -> tuple[int, ...]:
    return tuple(clockwise(seats, first))
