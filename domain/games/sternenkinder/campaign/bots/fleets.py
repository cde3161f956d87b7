"""Where a bot sends its ships."""

from collections.abc import Collection

from starledger.domain.games.sternenkinder.campaign.bots.strategies import Strategy, Wishes
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, momentary
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import open_anomalies
from starledger.domain.games.sternenkinder.campaign.rules.movement import ALL
from starledger.domain.games.sternenkinder.campaign.rules.settling import SETTLE, can_settle
from starledger.domain.games.sternenkinder.campaign.state import designs, planets, systems, units, voyages

# It does not go further from home for a planet.
REACH = 5


@momentary
def _shunned(g: Galaxy, seat: int) -> list[str]:
    guarded = (
        it for it in g.get(units.OCCUPIED) if any(not unit.get("passive") for unit in units.hostile_units(g, it, seat))
    )
    return [*guarded, *systems.with_tile(g, "supernova", *systems.DANGEROUS)]


def way_to(g: Galaxy, seat: int, start: str, goals: Collection[str], *, explored: bool = False) -> list[str]:
    """The shortest safe way to the nearest goal, without the start."""
    ways: dict[str, list[str]] = {start: []}
    queue, shunned = [start], _shunned(g, seat)
    for system in queue:
        if system in goals:
            return ways[system]
        for other in systems.NEIGHBOURS[system]:
            passable = other not in shunned and (not explored or systems.tile(g, other))
            if other not in ways and (passable or other in goals):
                ways[other] = [*ways[system], other]
                queue.append(other)
    return []


def _destinations(g: Galaxy, seat: int) -> list[str]:
    return [voyage["path"][-1] for voyage in g.get(voyages.VOYAGES[seat]) if voyage["path"]]


def free_planets(g: Galaxy, seat: int) -> list[str]:
    home = planets.home(g, seat)
    near = (it for it in systems.with_tile(g, *systems.NAMED_PLANETS) if systems.distance(home, it) <= REACH)
    return [system for system in near if can_settle(g, seat, system)]


def _settlers(g: Galaxy, seat: int) -> Wishes:
    free = free_planets(g, seat)
    for system, ship in units.units_of(g, seat):
        if ship["design"] != "colony-ship":
            continue
        # On Khalante the ship is the colony, until it becomes a station.
        if planets.owner(g, system) == seat and not planets.level(g, system):
            continue
        if system in free:
            free.remove(system)
            yield "task", {"system": system, "task": SETTLE}
        elif way := way_to(g, seat, system, free):
            free.remove(way[-1])
            yield "move", {"ships": ship["id"], "system": way[0], "task": SETTLE if len(way) == 1 else "nothing"}


def _scouts(g: Galaxy, seat: int) -> Wishes:
    home, taken = planets.home(g, seat), _destinations(g, seat)
    anomalies = [system for system, _ in open_anomalies(g) if systems.is_safe(g, system)]
    unknown = [it for it in systems.SYSTEMS if not systems.tile(g, it) and it not in taken]
    studied = []
    for system, ship in units.research_ships(g, seat):
        if system in anomalies and system not in studied:
            studied.append(system)
        elif ship["id"] not in voyages.engaged(g, seat) and unknown:
            goal = min(unknown, key=lambda it: 3 * systems.distance(system, it) + systems.distance(home, it))
            for step in way_to(g, seat, system, [goal])[:1]:
                yield "move", {"ships": ship["id"], "system": step}


def _warships(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    for system in dict.fromkeys(system for system, _ in units.units_of(g, seat)):
        fleet = [unit for unit in units.fleet(g, system, seat) if units.is_warship(unit)]
        worth = sum(designs.printed_price(g, seat, unit["design"]) for unit in fleet)
        sets_out = worth >= strategy.fleet or (fleet and system != planets.home(g, seat))
        if strategy.fleet and sets_out:
            for step in way_to(g, seat, system, [systems.CENTRE])[:1]:
                yield "move", {"ships": ALL + system if len(fleet) > 1 else fleet[0]["id"], "system": step}


def moves(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    yield from _settlers(g, seat)
    yield from _scouts(g, seat)
    yield from _warships(g, seat, strategy)
