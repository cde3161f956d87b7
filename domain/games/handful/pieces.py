"""Putting units, settlements and counters down, and taking them away."""

from starledger.domain.games.handful.layout import READY, SETTLEMENTS, UNITS
from starledger.domain.kernel import Table, name_of


def add_units(table: Table, seat: int, system: str, fleets: int, bases: int) -> None:
    """Negative numbers take units away."""
    if fleets or bases:
        units = table.get(UNITS[seat])
        there = units.get(system, (0, 0))
        units = units | {system: [there[0] + fleets, there[1] + bases]}
        # Sorted, since a stored value comes back so.
        table.set(UNITS[seat], {name: units[name] for name in sorted(units) if any(units[name])})


def move_units(table: Table, seat: int, origin: str, destination: str, fleets: int, bases: int) -> None:
    add_units(table, seat, origin, -fleets, -bases)
    add_units(table, seat, destination, fleets, bases)


def set_settlement(table: Table, seat: int, system: str, kind: str) -> None:
    """An empty kind takes it away."""
    settlements = table.get(SETTLEMENTS[seat]) | {system: kind}
    table.set(SETTLEMENTS[seat], {name: settlements[name] for name in sorted(settlements) if settlements[name]})


def gain_counter(table: Table, seat: int, name: str) -> None:
    table.set(READY[seat], sorted([*table.get(READY[seat]), name]))


def read_alien(piece: str) -> tuple[int, str]:
    """An alien counter is named after its strength and its reward, as in `3:EM`."""
    strength, _, reward = name_of(piece).partition(":")
    return int(strength), reward


def less_one(names: list[str], name: str) -> list[str]:
    at = names.index(name)
    return names[:at] + names[at + 1 :]
