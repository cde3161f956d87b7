"""The format of the board."""

from typing import Annotated

from pydantic import Field

from starledger.domain.games.starfarers.content.terms import Key, People, Resource
from starledger.domain.kernel import Entry

Coordinate = Annotated[int, Field(ge=-2, le=60)]
XY = tuple[Coordinate, Coordinate]


class PlanetEntry(Entry, frozen=True):
    hex: XY
    resource: Resource
    chips: Key
    # Only the planets of home systems have one: their chip in the beginner set-up.
    number: int | None = None


class SystemEntry(Entry, frozen=True):
    name: Key
    planets: tuple[PlanetEntry, PlanetEntry, PlanetEntry]


class BaseEntry(Entry, frozen=True):
    hex: XY
    points: tuple[XY, XY, XY, XY, XY]


class StartEntry(Entry, frozen=True):
    spaceport: XY
    colonies: tuple[XY, XY]
    ship: XY


class ChartEntry(Entry, frozen=True):
    # From the bottom up: the x of each row's first and last hex.
    rows: list[XY] = Field(min_length=2, max_length=20)
    systems: list[SystemEntry]
    bases: dict[People, BaseEntry] = Field(min_length=4)
    beginner: tuple[StartEntry, StartEntry, StartEntry, StartEntry]
