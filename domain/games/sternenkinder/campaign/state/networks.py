"""Networks and watches (SKC-85, SKC-86)."""

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import LIMIT, NETWORK_LEVEL, WATCH_LEVEL

# For each seat: levels by system.
NETWORKS = Value[dict[str, int]]("networks", {})
WATCHES = Value[dict[str, int]]("watches", {})

TOP_LEVEL = 3

_NETWORK = Line("network", "The network of {seat} at {system} is now at level {level}.")
_WATCH = Line("watch", "The watch of {seat} at {system} is now at level {level}.")


def network_level(g: Galaxy, seat: int, system: str) -> int:
    """As it counts, which cards may make more than is built."""
    return NETWORK_LEVEL.of(g, seat, g.get(NETWORKS[seat]).get(system, 0), system=system)


def watch_level(g: Galaxy, seat: int, system: str) -> int:
    built = g.get(WATCHES[seat]).get(system, 0)
    return WATCH_LEVEL.of(g, seat, built, system=system, built=built)


def top_network(g: Galaxy, seat: int) -> int:
    return LIMIT.of(g, seat, TOP_LEVEL, what="network")


def change_network(g: Galaxy, seat: int, system: str, by: int) -> None:
    _change(g, NETWORKS, _NETWORK, seat, system, by, top_network(g, seat))


def change_watch(g: Galaxy, seat: int, system: str, by: int) -> None:
    _change(g, WATCHES, _WATCH, seat, system, by, TOP_LEVEL)


def _change(g: Galaxy, markers: Value[dict[str, int]], line: Line, seat: int, system: str, by: int, top: int) -> None:
    before = g.get(markers[seat]).get(system, 0)
    level = max(0, min(before + by, max(top, before)))
    if level != before:
        g.put(markers[seat], system, level)
        line(g, seat=seat, system=system, level=level)
