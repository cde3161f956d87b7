"""The map: 61 systems, named by a letter for one axis and a number for the other, with e5 in the centre (SKC-08)."""

from collections.abc import Container, Iterable

from starledger.domain.games.sternenkinder.campaign.core.galaxy import TILE, Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.house import HOUSE

RADIUS = 4
# Clockwise from the east.
_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

HOME, CENTRE_TILE = "home", "centre"
NAMED_PLANETS = tuple(HOUSE["planets"])
DANGEROUS = ("storm", "black-hole")


def _name(q: int, r: int) -> str:
    return f"{'abcdefghi'[q + RADIUS]}{r + RADIUS + 1}"


def _ring(radius: int) -> list[tuple[int, int]]:
    sides = [(_DIRECTIONS[side], _DIRECTIONS[(side + 2) % 6]) for side in range(6)]
    return [(q * radius + dq * at, r * radius + dr * at) for (q, r), (dq, dr) in sides for at in range(radius)] or [
        (0, 0)
    ]


RINGS = [[_name(*place) for place in _ring(radius)] for radius in range(RADIUS + 1)]
# From the centre outward, then clockwise (SKC-120).
COORDINATES = {_name(*place): place for radius in range(RADIUS + 1) for place in _ring(radius)}
SYSTEMS = tuple(COORDINATES)
CENTRE = SYSTEMS[0]


def distance(one: str, other: str) -> int:
    (q, r), (other_q, other_r) = COORDINATES[one], COORDINATES[other]
    return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))


NEIGHBOURS = {system: tuple(other for other in SYSTEMS if distance(system, other) == 1) for system in SYSTEMS}


def joined(start: Iterable[str], passable: Container[str]) -> list[str]:
    """`start`, then all that a chain of passable systems joins to it, the nearest first."""
    found = list(start)
    for system in found:
        found += [other for other in NEIGHBOURS[system] if other in passable and other not in found]
    return found


def ring(system: str) -> int:
    return distance(system, CENTRE)


def opposite(system: str) -> str:
    q, r = COORDINATES[system]
    return _name(-q, -r)


def by_distance(system: str, outer: int, third: int, inner: int) -> int:
    """A reward "a/b/c at distance 4/3/2" (SKC-08)."""
    return {4: outer, 3: third}.get(ring(system), inner)


def tile(g: Galaxy, system: str) -> str | None:
    """A kind of system, or a planet's name; None while it is unrevealed."""
    return g.get(TILE[system])


@remembered(TILE)
def revealed(g: Galaxy) -> dict[str, str]:
    return {system: kind for system in SYSTEMS if (kind := tile(g, system))}


def with_tile(g: Galaxy, *tiles: str) -> list[str]:
    return [system for system, kind in revealed(g).items() if kind in tiles]


def is_planet(g: Galaxy, system: str) -> bool:
    kind = tile(g, system)
    return kind == HOME or kind in NAMED_PLANETS


def is_safe(g: Galaxy, system: str) -> bool:
    """Revealed, not dangerous and no supernova."""
    return tile(g, system) not in (None, "supernova", *DANGEROUS)
