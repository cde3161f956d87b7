"""Parts of the table. Each is declared beside the rules that use it, and gathered here."""

from collections.abc import Callable
from typing import Any, TypeVar

from starledger.domain.kernel import Marker, SeenBy, Zone

T = TypeVar("T")

PARTS: dict[str, "Value[Any] | Pile"] = {}


def register(registry: dict[str, Any], key: str, entry: object) -> None:
    if key in registry:
        raise ValueError(f"{key} is defined twice")
    registry[key] = entry


class Value(Marker[T]):
    """Public, unless it is `secret`: then it is indexed by seat alone, and only that seat sees it."""

    def __init__(self, name: str, default: T, *, secret: bool = False) -> None:
        super().__init__(name, SeenBy.OWNER if secret else SeenBy.EVERYONE, default)
        # The remembered queries that read it.
        self.readers: list[Callable[..., Any]] = []
        register(PARTS, name, self)


class Pile(Zone):
    def __init__(self, name: str, seen_by: SeenBy) -> None:
        super().__init__(name, seen_by)
        register(PARTS, name, self)
