"""Whom the pirates answer to."""

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.state import units

# Pirates that are drawn as events join this seat, and their counters no longer rise.
PIRATE_LORD = Gathered("pirate-lord")
# The seat's groups ignore the pirates' events. To keep the pirates from fighting them, give a `fights.TRUCE`.
PIRATES_IGNORE = Gathered("pirates-ignore")


def is_pirate(design: str) -> bool:
    return design.startswith("pirate-")


def pirates_in_play(g: Galaxy) -> int:
    return sum(is_pirate(unit["design"]) for system in g.get(units.OCCUPIED) for unit in units.units_at(g, system))


def pirate_lord(g: Galaxy) -> int | None:
    return next((seat for seat in g.players if PIRATE_LORD.holds(g, seat)), None)
