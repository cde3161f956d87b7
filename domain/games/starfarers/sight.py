"""Reading the table, in the same way for the rules and for what has only a view of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

import orjson

from starledger.domain.games.starfarers.content.chart import ChartEntry
from starledger.domain.games.starfarers.content.space import Space
from starledger.domain.games.starfarers.layout import CHART, CHIP, ORDER
from starledger.domain.kernel import Marker, TableView, Zone, name_of

T = TypeVar("T")

HIDDEN = "?"


class Readable(Protocol):
    seats: range

    def get(self, marker: Marker[T]) -> T: ...

    def __getitem__(self, zone: Zone) -> Sequence[str]: ...


class Sight:
    """A view that reads like the table, with HIDDEN for each piece that the viewer cannot see."""

    def __init__(self, table: TableView) -> None:
        self._table = table
        self.stage = table["stage"]
        self.seats = range(len(self.get(ORDER)))

    def get(self, marker: Marker[T]) -> T:
        value: T = self._table["values"].get(marker.key, marker.default)
        return value

    def __getitem__(self, zone: Zone) -> Sequence[str]:
        view = self._table["zones"].get(zone.key, {"count": 0})
        return [piece or HIDDEN for piece in view["pieces"]] if "pieces" in view else [HIDDEN] * view["count"]


@lru_cache(8)
def _space(chart: bytes) -> Space:
    return Space(ChartEntry.model_validate_json(chart))


def space_of(table: Readable) -> Space:
    return _space(orjson.dumps(table.get(CHART)))


def chip_on(table: Readable, planet: str) -> str:
    return name_of(table[CHIP[planet]][0])
