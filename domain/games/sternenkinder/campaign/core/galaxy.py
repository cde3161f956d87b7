"""The table as the campaign's rules see it: the real one, or one seat's sketch of it."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import orjson

from starledger._core import Chance
from starledger.domain.games.sternenkinder.campaign.core.layout import PARTS, Value, register
from starledger.domain.kernel import SeenBy, Table, TableView, Zone, name_of, numbered_die, only, split_key
from starledger.domain.kernel.draws import Draws
from starledger.domain.kernel.position import Position

T = TypeVar("T")
P = ParamSpec("P")

# In place of a seat: the owner of neutral units, and of cards that nobody holds.
NEUTRAL = -1
FACE_DOWN = "?"

OPTIONS = Value[dict[str, Any]]("options", {})
ROUND = Value("round", 0)
# Those still playing, from the first player on (SKC-09).
TURN_ORDER = Value[list[int]]("turn-order", [])
TILE = Value[str | None]("tile", None)

LINES: dict[str, "Line"] = {}
_UNKNOWN: Any = object()
_NO_DRAWS = Draws(Chance(b""))


class Unforeseen(Exception):
    """A sketch has reached a die or a hidden card, and cannot tell what follows."""


class Galaxy:
    def __init__(self, table: Table, *, sketch: bool = False) -> None:
        self.table = table
        self.seats = table.seats
        self.is_sketch = sketch
        self.memo: dict[Callable[..., Any], dict[Any, Any]] = {}
        # What holds only until anything changes.
        self.moment: dict[Any, Any] = {}
        self._values = table.position.values

    def sketch(self, seat: int) -> "Galaxy":
        """A copy to try orders on. It holds only what the seat may know, so nothing tried on it can tell more."""
        values = self._values.copy()
        for secret in _secrets():
            for other in self.seats:
                if other != seat:
                    values.pop(secret[other].key, None)
        zones = {
            key: [name_of(piece) for piece in pieces] if _sees(seat, key) else [FACE_DOWN] * len(pieces)
            for key, pieces in self.table.position.zones.items()
        }
        sketch = Galaxy(Table(len(self.seats), _NO_DRAWS, Position(zones=zones, values=values)), sketch=True)
        sketch.memo = {query: known.copy() for query, known in self.memo.items()}
        return sketch

    @classmethod
    def seen(cls, view: TableView, draft: dict[str, Any] | None = None) -> "Galaxy":
        """A sketch from a view, for boards, panels and bots. `draft` is the argument of that name in a prompt."""
        zones = {
            key: [piece or FACE_DOWN for piece in zone.get("pieces") or [None] * zone["count"]]
            for key, zone in view["zones"].items()
        }
        draft = draft or {"zones": {}, "values": {}}
        zones |= {key: list(pieces) for key, pieces in draft["zones"].items()}
        position = Position(view["stage"], zones, view["values"] | draft["values"])
        return cls(Table(position.values[OPTIONS.key]["seats"], _NO_DRAWS, position), sketch=True)

    def get(self, value: Value[T]) -> T:
        found: T = self._values.get(value.key, value.default)
        return found

    def set(self, value: Value[T], new: T) -> None:
        if self._values.get(value.key, value.default) != new:
            # As it comes back from the store, with sorted keys, so that a loop over it goes the same way then.
            plain = isinstance(new, int | str)
            self.table.set(value, new if plain else orjson.loads(orjson.dumps(new, option=orjson.OPT_SORT_KEYS)))
            self.moment.clear()
            for query in value.readers:
                self.memo.pop(query, None)

    def add(self, value: Value[int], amount: int) -> None:
        self.set(value, self.get(value) + amount)

    def append(self, value: Value[list[T]], item: T) -> None:
        self.set(value, [*self.get(value), item])

    def remove(self, value: Value[list[T]], item: T) -> None:
        """The first one, if there is one."""
        items = self.get(value)
        if item in items:
            index = items.index(item)
            self.set(value, items[:index] + items[index + 1 :])

    def put(self, value: Value[dict[str, T]], key: str, item: T) -> None:
        """An item that is zero, empty or None is left out."""
        rest = self.get(value)
        self.set(value, rest | {key: item} if item else {name: old for name, old in rest.items() if name != key})

    def pieces(self, zone: Zone) -> Sequence[str]:
        return self.table[zone]

    @property
    def round(self) -> int:
        return self.get(ROUND)

    @property
    def players(self) -> list[int]:
        """In turn order, without those who are out."""
        return self.get(TURN_ORDER)

    def others(self, seat: int) -> list[int]:
        return [other for other in self.players if other != seat]

    def option(self, name: str) -> Any:
        return self.get(OPTIONS)[name]

    def needs_reality(self) -> None:
        """Call it before anything that reads a secret of another seat or of a deck."""
        if self.is_sketch:
            raise Unforeseen

    def roll(self, faces: int = 6) -> int:
        self.needs_reality()
        face: int = self.table.roll(numbered_die(faces))[0]
        return face

    def at_random(self, items: Sequence[T]) -> T:
        return items[0] if len(items) == 1 else items[self.roll(len(items)) - 1]


@cache
def _secrets() -> list[Value[Any]]:
    return [part for part in PARTS.values() if isinstance(part, Value) and part.seen_by is SeenBy.OWNER]


@cache
def _sees(seat: int, zone: str) -> bool:
    name, owner, _ = split_key(zone)
    return bool(PARTS[name].seen_by.audience(owner) & only(seat))


def remembered(
    *reads: Value[Any],
) -> Callable[[Callable[Concatenate[Galaxy, P], T]], Callable[Concatenate[Galaxy, P], T]]:
    """Keeps a query's result until one of these public values changes. Callers must not change that result."""

    def decorate(query: Callable[..., T]) -> Callable[..., T]:
        for value in reads:
            value.readers.append(query)

        @wraps(query)
        def recall(g: Galaxy, *args: Any) -> T:
            try:
                result: T = g.memo[query][args]
            except KeyError:
                result = query(g, *args)
                g.memo.setdefault(query, {})[args] = result
            return result

        return recall

    return cast(Any, decorate)  # type: ignore[no-any-return]


def momentary(query: Callable[Concatenate[Galaxy, P], T]) -> Callable[Concatenate[Galaxy, P], T]:
    """Keeps a query's result until any value changes: for one that asks hooks, which may read anything."""

    @wraps(query)
    def recall(g: Galaxy, /, *args: P.args, **keywords: P.kwargs) -> T:
        key = query, args
        result: T = g.moment.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = g.moment[key] = query(g, *args, **keywords)
        return result

    return recall


class Line:
    """A line of the log. Its fields are worded by their names (wording/terms.py), so facts hold no English."""

    def __init__(self, key: str, template: str) -> None:
        self.key, self.template = key, template
        register(LINES, key, self)

    def __call__(self, g: Galaxy, /, *, only_for: int | None = None, **args: Any) -> None:
        if g.is_sketch:
            return
        if args.get("system") and "tile" not in args:
            args["tile"] = g.get(TILE[args["system"]])
        if only_for is None:
            g.table.note(self.key, **args)
        else:
            g.table.note(self.key, seen=only(only_for), **args)
