"""Whom the pirates answer to."""

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered

# Pirates that are drawn as events join this seat, and their counters no longer rise.
PIRATE_LORD = Gathered("pirate-lord")
# The seat's groups ignore the pirates' events. To keep the pirates from fighting them, give a `fights.TRUCE`.
PIRATES_IGNORE = Gathered("pirates-ignore")


def is_pirate(design: str) -> bool:
    return design.startswith("pirate-")


def pirate_lord(g: Galaxy) -> int | None:
    return next((seat for seat in g.players if PIRATE_LORD.holds(g, seat)), None)
