"""Networks and watches (SKC-85, SKC-86)."""

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import LIMIT, WATCH_LEVEL
from starledger.domain.games.sternenkinder.campaign.state import systems
from starledger.domain.games.sternenkinder.campaign.state.holdings import next_serial
from starledger.domain.games.sternenkinder.units.notation import read_file

UNDERWORLD = read_file("campaign-underworld")

# For each seat: levels by system.
NETWORKS = Value[dict[str, int]]("networks", {})
WATCHES = Value[dict[str, int]]("watches", {})
# For each seat: the serial of each watch, by system (SKC-33).
WATCH_SERIALS = Value[dict[str, int]]("watch-serials", {})

NETWORK_RAISED = Moment("network-raised", "system by")

TOP_LEVEL = 3

_NETWORK = Line("network", "The network of {seat} at {system} is now at level {level}.")
_WATCH = Line("watch", "The watch of {seat} at {system} is now at level {level}.")


def network_level(g: Galaxy, seat: int, system: str) -> int:
    return g.get(NETWORKS[seat]).get(system, 0)


def watch_level(g: Galaxy, seat: int, system: str) -> int:
    built = g.get(WATCHES[seat]).get(system, 0)
    return WATCH_LEVEL.of(g, seat, built, system=system, built=built)


def top_network(g: Galaxy, seat: int) -> int:
    return LIMIT.of(g, seat, TOP_LEVEL, what="network")


def change_network(g: Galaxy, seat: int, system: str, by: int) -> None:
    if (risen := _change(g, NETWORKS, _NETWORK, seat, system, by, top_network(g, seat))) > 0:
        NETWORK_RAISED.fire(g, seat, system=system, by=risen)


def change_watch(g: Galaxy, seat: int, system: str, by: int) -> None:
    if by > 0 and system not in g.get(WATCHES[seat]):
        g.put(WATCH_SERIALS[seat], system, next_serial(g, seat)[0])
    _change(g, WATCHES, _WATCH, seat, system, by, TOP_LEVEL)


def remove_watch(g: Galaxy, seat: int, system: str) -> None:
    change_watch(g, seat, system, -TOP_LEVEL)


def charted(g: Galaxy) -> list[str]:
    """The systems in which a card may place something."""
    return [system for system, tile in systems.revealed(g).items() if tile != "supernova"]


def network_can_rise(g: Galaxy, seat: int, system: str) -> bool:
    return network_level(g, seat, system) < top_network(g, seat)


def _change(g: Galaxy, markers: Value[dict[str, int]], line: Line, seat: int, system: str, by: int, top: int) -> int:
    before = g.get(markers[seat]).get(system, 0)
    level = max(0, min(before + by, max(top, before)))
    if level != before:
        g.put(markers[seat], system, level)
        line(g, seat=seat, system=system, level=level)
    return level - before
