"""Invasions and bombardments of a colony, for the campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from starledger.domain.games.sternenkinder.forces import TERRAIN, Engagement, Force, Unit
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, GroundUnit
from starledger.domain.games.sternenkinder.units.ships import (
    BUILDING,
    COLONY_LEVEL,
    DEFENCES,
    HOME_WORLD,
    Ship,
    on_planet,
)

MILITIA_PER_LEVEL = 2


@dataclass(frozen=True)
class Colony:
    level: int
    # Its ground units and defensive buildings.
    garrison: Force
    buildings: int = 0
    shielded: bool = False
    home_world: bool = False
    # Imperial Legion.
    militia_as_infantry: bool = False
    # Slave labour, slave trade, or the attacker's Utopia.
    militia_defect: bool = False


def is_armed(ship: Ship) -> bool:
    """SKB-68."""
    return bool(ship.weapons or "boarding" in ship.keywords or "boarding-party" in ship.parts)


def can_land(transport: Ship, colony: Colony, hostile: Sequence[Ship]) -> bool:
    """SKB-23, SKB-139."""
    armed = any(ship.size and is_armed(ship) for ship in hostile)
    return (
        "transport" in transport.keywords
        and not armed
        and (not colony.shielded or "lands_through_shield" in transport.keywords)
    )


def invasion(army: Force, colony: Colony) -> Engagement:
    """The militia are the last units of their side (SKB-24, SKB-132)."""
    militia = [GROUND_UNITS["infantry" if colony.militia_as_infantry else "militia"]] * (
        MILITIA_PER_LEVEL * colony.level
    )
    if colony.militia_defect:
        return Engagement("ground", army.joined_by(militia), colony.garrison)
    return Engagement("ground", army, colony.garrison.joined_by(militia))


def planet_of(colony: Colony) -> Force:
    """What a fleet can bombard: the garrison, then the shield, the buildings and the levels (SKB-138)."""
    units = [
        Unit(on_planet(unit.design), unit.marks)
        for unit in colony.garrison.units
        if isinstance(unit.design, GroundUnit)
    ]
    levels = [COLONY_LEVEL] * (colony.level - 1) + [HOME_WORLD if colony.home_world else COLONY_LEVEL]
    sites = [DEFENCES["planetary-shield"]] * colony.shielded + [BUILDING] * colony.buildings + levels
    return replace(colony.garrison, units=units).joined_by(sites)


def bombardment(fleet: Force, planet: Force) -> Engagement:
    """SKB-137."""
    if any(isinstance(unit.design, Ship) and unit.design.weapons for unit in planet.units):
        raise ValueError("A planet that can still fire must be beaten in a space battle first.")
    return Engagement("space", fleet, planet, {"bombardment": True, "terrain": TERRAIN["planet"]})
