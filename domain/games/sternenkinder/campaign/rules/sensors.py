"""Sensors and cloaks on the strategic map (SKB-122). The look before a move is with exploration."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END, STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.state import designs, networks, relations, systems, units, voyages

IMPROVED, ADVANCED = 2, 3

_DETECTED = Line("detected", "{unit} of {seat} is detected at {system}, and its cloak fails.")


def sensors_of(g: Galaxy, system: str, unit: units.Unit) -> int:
    """Their level, or 0."""
    if "sensors" not in units.parts(g, system, unit):
        return 0
    researched = 1 if unit["owner"] == NEUTRAL else designs.sensor_level(g, unit["owner"])
    level: int = max(units.design(g, unit).keywords.get("sensors", 0), researched)
    return level


def scanners(g: Galaxy, system: str) -> Iterator[units.Unit]:
    """The ships whose improved or advanced sensors reach the system."""
    for place in (system, *systems.NEIGHBOURS[system]):
        needed = IMPROVED if place == system else ADVANCED
        yield from (unit for unit in units.units_at(g, place) if sensors_of(g, place, unit) >= needed)


def _is_watched(g: Galaxy, system: str, seat: int) -> bool:
    watchers = [other for other in g.players if networks.watch_level(g, other, system)]
    watchers += [unit["owner"] for unit in scanners(g, system)]
    return any(other != seat and not relations.allied(g, seat, other) for other in watchers)


def detect(g: Galaxy, *places: str) -> None:
    for system in places:
        for unit in units.units_at(g, system):
            if units.is_hidden(g, system, unit) and _is_watched(g, system, unit["owner"]):
                units.change_unit(g, unit["id"], detected=True)
                _DETECTED(g, seat=unit["owner"], system=system, unit=unit["id"])


def _detected_ships(use: Use) -> Iterator[str]:
    for system, unit in units.units_of(use.g, use.seat):
        free = "detected" in unit and unit["id"] not in voyages.engaged(use.g, use.seat)
        if free and not _is_watched(use.g, system, use.seat):
            yield unit["id"]


def _recloak(use: Use) -> None:
    units.change_unit(use.g, use["unit"], detected=None)
    voyages.spend_movement(use.g, [use["unit"]])


def _detect_all(use: Use) -> None:
    detect(use.g, *use.g.get(units.OCCUPIED))


RECLOAK = Action("recloak", "Cloak again, in place of moving", _recloak, [One("unit", "Which ship?", _detected_ships)])

RULES = [
    RECLOAK,
    STEP_RESOLVED.then(_detect_all, step=("politics", "orders"), rank=10),
    PHASE_END.then(_detect_all, phase="battles", rank=10),
]
