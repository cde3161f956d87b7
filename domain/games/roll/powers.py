"""The powers of tiles, one type for each moment at which they work. `wording/tiles.py` puts each into words."""

from dataclasses import dataclass
from typing import Literal

from starledger.domain.games.roll.dice import PHASES, Colour, Phase

WorldColour = Literal["gray", "blue", "brown", "green", "yellow"]
Construction = Literal["develop", "settle"]

TRADE_PRICE = {"blue": 3, "brown": 4, "green": 5, "yellow": 6}


@dataclass(frozen=True, slots=True)
class Effect:
    """What a tile does once, on entering the tableau, in this order. The colours are new dice."""

    remove: bool = False
    credits: int = 0
    cup: tuple[Colour, ...] = ()
    citizenry: tuple[Colour, ...] = ()
    good: tuple[Colour, ...] = ()


@dataclass(frozen=True, slots=True)
class Reassign:
    """Moves up to `most` different workers. No `colours` means any."""

    most: int = 1
    colours: tuple[Colour, ...] = ()
    source: Phase | None = None
    to: tuple[Phase, ...] | Literal["selected"] = PHASES
    # Exactly `most`, all from one column.
    as_one: bool = False
    # Needs the most worlds of this colour, and moves only one worker on a tie.
    lead_in: WorldColour | None = None


@dataclass(frozen=True, slots=True)
class Dictate:
    moves: int = 1
    repeats: bool = False


@dataclass(frozen=True, slots=True)
class Virtual:
    phase: Literal["explore", "ship"]
    colours: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class Exploring:
    rearrange: bool = False
    on_top: bool = False
    # One more tile, once everybody has explored.
    last_draw: bool = False
    # Explorers of this colour earn more: for each Stock, and once if any of them scouts.
    colour: Colour | None = None
    stock_credits: int = 0
    scout_credits: int = 0


@dataclass(frozen=True, slots=True)
class Discount:
    phase: Construction
    less: int = 1
    floor: int = 1
    worlds: tuple[WorldColour, ...] = ()
    only_reassigning: bool = False


@dataclass(frozen=True, slots=True)
class Completion:
    """Credits for each tile completed later."""

    phases: tuple[Construction, ...]
    credits: int
    world: WorldColour | None = None


@dataclass(frozen=True, slots=True)
class Rehire:
    """Dice spent on a tile go to the cup: all of `colour`, or without one, one or two of the owner's choice."""

    phase: Construction
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class Shipping:
    """An extra for each good shipped from one of `worlds`, or without them, from any."""

    task: Literal["trade", "consume"]
    worlds: tuple[WorldColour, ...] = ()
    credits: int = 0
    vp: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """Something that its owner has, in sets of `every`, rounded up. `holdings.py` does the counting."""

    count: Literal[
        "developments",
        "development_costs",
        "worlds",
        "world_costs",
        "dice",
        "dice_colours",
        "citizens",
        "goods",
        "goods_on_worlds",
        "chip_steps",
        "most_developments",
        "costliest_world",
    ]
    colour: Colour | None = None
    reassigning: bool | None = None
    every: int = 1

    @property
    def compares(self) -> bool:
        """Whether it looks at the other tableaus."""
        return self.count in ("most_developments", "costliest_world")


@dataclass(frozen=True, slots=True)
class Income:
    """Paid at the end of each of these phases."""

    phases: tuple[Phase, ...]
    credits: int = 0
    vp: int = 0
    per: Tally | None = None


@dataclass(frozen=True, slots=True)
class Bonus:
    per: Tally
    vp: int = 1
