"""Reading the table, in the same way for the rules and for what has only a view of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeVar

import orjson

from starledger.domain.games.handful.content import Content
from starledger.domain.games.handful.layout import BOX, ORDER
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


_parse = lru_cache(16)(Content.model_validate_json)
# The rules ask at every step, and mostly for the very same value as before.
_latest: list[tuple[dict[str, Any], Content]] = []


def content_of(table: Readable) -> Content:
    written = table.get(BOX)
    for known, content in _latest:
        if known is written:
            return content
    content = _parse(orjson.dumps(written))
    _latest[:] = [(written, content)]
    return content
