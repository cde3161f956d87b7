"""A battle as it lies on the table. Each unit has a marker of its own, so that a fact holds only what changed."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.kernel import Marker, SeenBy, Table

# The engine's state without its units, and how many there are.
BATTLE = Marker[Json]("battle", SeenBy.EVERYONE, {})
DESIGN_IDS = Marker[list[str]]("designs", SeenBy.EVERYONE, [])
# One for each unit, by number from 1. What is zero, false or empty is left out.
UNIT = Marker[Json | None]("unit", SeenBy.EVERYONE, None)
# One for each round: its shots, as the log has them.
SHOTS = Marker[list[Json]]("shots", SeenBy.EVERYONE, [])
FIELD = (BATTLE, DESIGN_IDS, UNIT, SHOTS)

ROUND_CAP = 12
_ZERO_COUNTS = ("design", "hull", "carrier", "commands")

Getter = Callable[[Marker[Any]], Any]


def units_on(get: Getter) -> list[Json]:
    return [get(UNIT[str(number + 1)]) for number in range(get(BATTLE).get("units", 0))]


def read_state(table: Table) -> str:
    return orjson.dumps({**table.get(BATTLE), "units": units_on(table.get)}).decode()


def write_state(table: Table, state: str) -> None:
    fields = orjson.loads(state)
    units = [
        {name: value for name, value in unit.items() if value or (value == 0 and name in _ZERO_COUNTS)}
        for unit in fields["units"]
    ]
    gone = [None] * (len(units_on(table.get)) - len(units))
    for number, unit in enumerate([*units, *gone], 1):
        change(table, UNIT[str(number)], unit)
    change(table, BATTLE, fields | {"units": len(units)})


def clear_shots(table: Table) -> None:
    for number in range(1, ROUND_CAP + 1):
        change(table, SHOTS[str(number)], [])


def change(table: Table, marker: Marker[Any], value: Any) -> None:
    if table.get(marker) != value:
        table.set(marker, value)


def hex_name(coordinates: Sequence[int]) -> str:
    """A letter for q and a number for r, so that the middle of the map is f6."""
    q, r = coordinates
    return f"{'abcdefghijk'[q + 5]}{r + 6}"
