"""Colony ships found colonies (SKC-37)."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered
from starledger.domain.games.sternenkinder.campaign.points import BAN, PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules.blockade import in_the_way
from starledger.domain.games.sternenkinder.campaign.state import planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.voyages import VOYAGES

SETTLE = "settle"

# How many it takes to settle there, and the level at which the colony starts.
COLONY_SHIPS = Figure("colony-ships", "system")
FOUNDING_LEVEL = Figure("founding-level", "system")
KEEPS_COLONY_SHIP = Gathered("keeps-colony-ship", "system")

_FAILS = Line("settling-fails", "{seat} cannot settle {system}, which is taken, guarded or needs more colony ships.")


def is_colony_ship(unit: units.Unit) -> bool:
    return bool(unit["design"] == "colony-ship")


def is_unsettled(g: Galaxy, system: str) -> bool:
    return systems.is_planet(g, system) and planets.owner(g, system) is None


def can_settle(g: Galaxy, seat: int, system: str) -> bool:
    """With or without a colony ship."""
    open_to_all = is_unsettled(g, system) and not in_the_way(g, seat, system)
    return open_to_all and not BAN.holds(g, seat, action=SETTLE, item="", system=system)


def settle(g: Galaxy, seat: int, system: str) -> None:
    """Uses no ship."""
    planets.found_colony(g, seat, system, FOUNDING_LEVEL.of(g, seat, 1, system=system))


def _settle_by_ship(g: Galaxy, seat: int, system: str) -> None:
    ships = [unit for unit in units.fleet(g, system, seat) if is_colony_ship(unit)]
    needed = COLONY_SHIPS.of(g, seat, 1, system=system)
    if len(ships) < needed or not can_settle(g, seat, system):
        _FAILS(g, seat=seat, system=system)
        return
    for ship in ships[KEEPS_COLONY_SHIP.holds(g, seat, system=system) : needed]:
        units.remove_unit(g, ship["id"])
    settle(g, seat, system)


def _settle_all(use: Use) -> None:
    g = use.g
    for seat in g.players:
        for voyage in g.get(VOYAGES[seat]):
            system = (voyage["path"] or [voyage["origin"]])[-1]
            if voyage.get("task") != SETTLE or not systems.is_planet(g, system) or planets.owner(g, system) == seat:
                continue
            if any(map(is_colony_ship, units.among(g, system, voyage["units"]))):
                _settle_by_ship(g, seat, system)


RULES = [PHASE_END.then(_settle_all, phase="movement", rank=-10)]
