"""The tiles, read from tiles.toml. A tile is a piece such as `t07`; the zone in which it lies says which side is up."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter

from starledger.domain.games.roll.powers import (
    Bonus,
    Completion,
    Dictate,
    Discount,
    Effect,
    Exploring,
    Income,
    Reassign,
    Rehire,
    Shipping,
    Virtual,
    WorldColour,
)
from starledger.domain.kernel import read_toml, slug


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Side:
    tile: str
    id: str
    name: str
    cost: Annotated[int, Field(ge=0, le=6)]
    effect: Effect = field(default_factory=Effect)

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class World(Side):
    colour: WorldColour
    start_credits: int | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Development(Side):
    reassign: Reassign | None = None
    dictate: Dictate | None = None
    virtual: Virtual | None = None
    explore: Exploring | None = None
    discount: Discount | None = None
    completion: tuple[Completion, ...] = ()
    rehire: Rehire | None = None
    goods_per_world: int = 1
    shipping: Shipping | None = None
    # After each trade its owner may pay this much for 1 VP.
    vp_price: int = 0
    income: tuple[Income, ...] = ()
    bonus: Bonus | None = None

    @property
    def reassigning(self) -> bool:
        return bool(self.reassign or self.dictate)


@dataclass(frozen=True)
class _Tile:
    development: Development | None = None
    world: World | None = None


def _load() -> dict[str, _Tile]:
    entries = read_toml(__package__, "tiles.toml")
    for tile, sides in entries.items():
        for side in sides.values():
            side.update(tile=tile, id=slug(side["name"].replace("'", "")))
    return TypeAdapter(dict[str, _Tile], config=ConfigDict(extra="forbid")).validate_python(entries)


_TILES = _load()
DEVELOPMENT = {tile: sides.development for tile, sides in _TILES.items() if sides.development}
WORLD = {tile: sides.world for tile, sides in _TILES.items() if sides.world}
SIDE: dict[str, Side] = {side.id: side for side in (*DEVELOPMENT.values(), *WORLD.values())}

BAG_TILES = [tile for tile in _TILES if tile.startswith("t")]
HOME_WORLDS = [tile for tile in _TILES if tile.startswith("h")]
# Each first half with its second, by faction number.
FACTIONS = {tile: f"{tile[:-1]}b" for tile in _TILES if tile.startswith("f") and tile.endswith("a")}


def side_of(tile: str, phase: str) -> Side:
    """The side that is built in that phase."""
    return DEVELOPMENT[tile] if phase == "develop" else WORLD[tile]


def phase_of(side: Side) -> str:
    return "develop" if isinstance(side, Development) else "settle"
