"""Reads a view like a table, for the text form, the board and the bot."""

from collections.abc import Sequence
from typing import TypeVar

from starledger.domain.games.roll.layout import BAG, CREDITS, SHARE
from starledger.domain.kernel import Marker, TableView, Zone

T = TypeVar("T")


class Sight:
    def __init__(self, table: TableView) -> None:
        self._zones, self._values = table["zones"], table["values"]
        self.stage = table["stage"]
        self.seats = range(sum(key.startswith(f"{CREDITS.key}:") for key in self._values))

    def __getitem__(self, zone: Zone) -> Sequence[str]:
        """The pieces that can be seen, bottom first."""
        view = self._zones.get(zone.key)
        return [piece for piece in view.get("pieces", ()) if piece] if view else ()

    def get(self, marker: Marker[T]) -> T:
        value: T = self._values.get(marker.key, marker.default)
        return value

    def count(self, zone: Zone) -> int:
        return self._zones[zone.key]["count"] if zone.key in self._zones else 0

    def bag_size(self) -> int:
        return self.count(BAG) + sum(self.count(SHARE[seat]) for seat in self.seats)
