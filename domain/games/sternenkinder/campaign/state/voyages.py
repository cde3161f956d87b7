"""This round's movement orders, and which ships have moved."""

from collections.abc import Iterable
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value

# `units`, `origin` and `path`, which is empty for a group that stays; then any of `cargo`, `task`, `avoid` and `cards`.
Voyage = dict[str, Any]

# For each seat, in the order given.
VOYAGES = Value[list[Voyage]]("voyages", [])
# The ships that have entered a system since the movement phase began.
MOVED = Value[list[str]]("moved", [])
# The units that have used their movement on something else.
HALTED = Value[list[str]]("halted", [])


def spend_movement(g: Galaxy, unit_ids: Iterable[str]) -> None:
    """They do not move this round, and are left out of any order that they have."""
    g.set(HALTED, list(dict.fromkeys([*g.get(HALTED), *unit_ids])))


def note_moved(g: Galaxy, unit_ids: Iterable[str]) -> None:
    g.set(MOVED, list(dict.fromkeys([*g.get(MOVED), *unit_ids])))


@remembered(VOYAGES, HALTED)
def engaged(g: Galaxy, seat: int) -> frozenset[str]:
    """The units that can take no further order to move. Only for `in`, since it has no order."""
    ordered = (unit for it in g.get(VOYAGES[seat]) if it["path"] for unit in (*it["units"], *it.get("cargo", ())))
    return frozenset((*ordered, *g.get(HALTED)))
