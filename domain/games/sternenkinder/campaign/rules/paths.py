"""How far a group can move, and by which ways (SKC-48, SKC-106, SKC-108)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Reason
from starledger.domain.games.sternenkinder.campaign.points import MOVEMENT
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.exploration import SUPERNOVA, TUNNEL
from starledger.domain.games.sternenkinder.campaign.state import (
    designs,
    holdings,
    planets,
    relations,
    routes,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.units.ships import Ship

# This ship may not enter the system.
BARRED = Gathered("barred", "system unit")
# Gives lists of further systems whose routes, or artificial gates, the seat may use.
MORE_ROUTES = Gathered("more-routes")
MORE_GATES = Gathered("more-gates")
# The seat has a reason to pass through this system, so a path through it is offered beside the others.
WORTH_PASSING = Gathered("worth-passing", "system units")

_NO_DRIVE = ("fighter", "bomber")


def strategic_movement(g: Galaxy, system: str, unit: units.Unit, why: list[Reason] | None = None) -> int:
    """Without the bonus of routes. The mark `movement` adds to the printed value."""
    built = units.design(g, unit)
    if not isinstance(built, Ship):
        return 0
    about = {"system": system, "design": unit["design"], "hull": designs.hull_of(unit["design"]), "unit": unit}
    return MOVEMENT.of(g, unit["owner"], built.strategic + unit.get("movement", 0), why, **about)


def usable_routes(g: Galaxy, seat: int) -> set[str]:
    sharers = [seat, *(other for other in g.others(seat) if relations.allied(g, seat, other))]
    own = {system for other in sharers for system in routes.routes(g, other)}
    return own.union(*MORE_ROUTES.all(g, seat))


class _Way(NamedTuple):
    path: tuple[str, ...]
    on_routes: bool
    # The systems passed through in which something may happen.
    sights: tuple[str, ...]


class Group:
    """Ships of one seat that move together from one system."""

    def __init__(self, g: Galaxy, seat: int, origin: str, ships: Sequence[units.Unit]) -> None:
        self.g, self.seat, self.origin, self.ships = g, seat, origin, ships
        self.speed = min((strategic_movement(g, origin, ship) for ship in ships), default=0)
        self._gates: list[str] = []
        if holdings.holds(g, seat, "drives-3") and not any(designs.hull_of(it["design"]) in _NO_DRIVE for it in ships):
            self._gates = [system for system, _ in planets.buildings_of(g, seat, "gate")]
            self._gates += [system for more in MORE_GATES.all(g, seat) for system in more]

    def steps_from(self, system: str) -> Iterator[str]:
        g = self.g
        tunnels = systems.with_tile(g, TUNNEL) if systems.tile(g, system) == TUNNEL else []
        for other in dict.fromkeys((*systems.NEIGHBOURS[system], *tunnels, *self._gates)):
            if other == system or systems.tile(g, other) == SUPERNOVA:
                continue
            if not any(BARRED.holds(g, self.seat, system=other, unit=ship) for ship in self.ships):
                yield other

    def must_end_at(self, system: str) -> bool:
        """Whatever the fleets there do."""
        g = self.g
        if systems.tile(g, system) in systems.DANGEROUS and not holdings.lying(g, system):
            return not events.SPARED.holds(g, self.seat, system=system, units=self.ships)
        return not systems.is_safe(g, system) or events.has_event_for(g, system, self.ships)

    def can_follow(self, path: Sequence[str]) -> bool:
        bonus = len(path) == self.speed + 1 and usable_routes(self.g, self.seat) >= {self.origin, *path}
        if not self.speed or (len(path) > self.speed and not bonus):
            return False
        return all(step in self.steps_from(before) for before, step in zip((self.origin, *path), path, strict=False))

    def _is_notable(self, system: str) -> bool:
        g, seat = self.g, self.seat
        return bool(
            any(unit["owner"] != seat for unit in units.units_at(g, system))
            or planets.owner(g, system) not in (None, seat)
            or (holdings.lying(g, system) and planets.owner(g, system) is None)
            or WORTH_PASSING.holds(g, seat, system=system, units=self.ships)
        )

    def _ways(self) -> Iterator[_Way]:
        """From the shortest. A longer way counts only if it passes nothing notable, or keeps to routes."""
        if not self.speed:
            return
        usable = usable_routes(self.g, self.seat)
        ways, first = [_Way((self.origin,), self.origin in usable, ())], {self.origin: 0}
        seen: set[tuple[str, bool, tuple[str, ...]]] = set()
        for path, on_routes, sights in ways:
            here, length = path[-1], len(path)
            if length > self.speed + on_routes or (length > 1 and self.must_end_at(here)):
                continue
            passed = (*sights, here) if length > 1 and self._is_notable(here) else sights
            for system in self.steps_from(here):
                way = _Way((*path, system), on_routes and system in usable, passed)
                key = system, way.on_routes, passed
                if system in path or key in seen or length > self.speed + way.on_routes:
                    continue
                if first.setdefault(system, length) == length or not passed or way.on_routes:
                    seen.add(key)
                    ways.append(way)
                    yield way

    def destinations(self) -> Iterator[str]:
        found = set()
        for way in self._ways():
            if way.path[-1] not in found:
                found.add(way.path[-1])
                yield way.path[-1]

    def paths_to(self, system: str) -> list[list[str]]:
        """One for each set of notable systems on the way, the quietest first."""
        paths: dict[tuple[str, ...], list[str]] = {}
        for way in self._ways():
            if way.path[-1] == system:
                if len(way.path) == 2:
                    return [[system]]
                paths.setdefault(way.sights, list(way.path[1:]))
        return [paths[sights] for sights in sorted(paths, key=len)]
