"""Reading the table, in the same way for the rules and for what has only a view of it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from starledger.domain.games.handful.layout import ORDER
from starledger.domain.kernel import Marker, TableView, Zone

T = TypeVar("T")


class Readable(Protocol):
    seats: range

    def get(self, marker: Marker[T]) -> T: ...

    def __getitem__(self, zone: Zone) -> Sequence[str]: ...


class Sight:
    """A view that reads like the table. A piece that the viewer cannot see is an empty string."""

    def __init__(self, table: TableView) -> None:
        self._zones, self._values, self.stage = table["zones"], table["values"], table["stage"]
        self.seats = range(len(self.get(ORDER)))

    def __getitem__(self, zone: Zone) -> Sequence[str]:
        view = self._zones.get(zone.key)
        return [piece or "" for piece in view.get("pieces") or [""] * view["count"]] if view else ()

    def get(self, marker: Marker[T]) -> T:
        value: T = self._values.get(marker.key, marker.default)
        return value
