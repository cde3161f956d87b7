"""Bombardments of a colony, without a campaign around them."""

from dataclasses import dataclass, replace

from starledger.domain.games.sternenkinder.forces import TERRAIN, Engagement, Force, Unit
from starledger.domain.games.sternenkinder.units.ground import GroundUnit
from starledger.domain.games.sternenkinder.units.ships import (
    BUILDING,
    COLONY_LEVEL,
    DEFENCES,
    HOME_WORLD,
    on_planet,
)


@dataclass(frozen=True)
class Colony:
    level: int
    # Its ground units and defensive buildings.
    garrison: Force
    buildings: int = 0
    shielded: bool = False
    home_world: bool = False


def planet_of(colony: Colony) -> Force:
    """What a fleet can bombard: the garrison, then the shield, the buildings and the levels (SKB-138)."""
    units = [
        Unit(on_planet(unit.design), unit.marks)
        for unit in colony.garrison.units
        if isinstance(unit.design, GroundUnit)
    ]
    levels = [COLONY_LEVEL] * (colony.level - 1) + [HOME_WORLD if colony.home_world else COLONY_LEVEL]
    sites = [DEFENCES["planetary-shield"]] * colony.shielded + [BUILDING] * colony.buildings + levels
    return replace(colony.garrison, units=[*units, *map(Unit, sites)])


def bombardment(fleet: Force, planet: Force) -> Engagement:
    """SKB-137."""
    return Engagement("space", fleet, planet, {"bombardment": True, "terrain": TERRAIN["planet"]})
