"""Trade routes, and the colonies that they connect (SKC-46)."""

from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, PLANETS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.state import planets
from starledger.domain.games.sternenkinder.campaign.state.systems import joined

ROUTE, LIFELINE = 1, 2
# For each seat: ROUTE or LIFELINE by system.
ROUTES = Value[dict[str, int]]("routes", {})
# Every player's routes count as the seat's. It may depend on nothing but the cards held.
SHARES_ALL_ROUTES = Gathered("shares-all-routes")


def routes(g: Galaxy, seat: int) -> dict[str, int]:
    """The home world counts as a lifeline."""
    usable = g.get(ROUTES[seat])
    if SHARES_ALL_ROUTES.holds(g, seat):
        usable = dict(sorted((it for other in g.players for it in g.get(ROUTES[other]).items()), key=lambda it: it[1]))
    return usable | ({planets.home(g, seat): LIFELINE} if planets.planets(g, seat) else {})


@remembered(ROUTES, HELD, PLANETS, planets.LEVEL, planets.BLOCKADED)
def reached(g: Galaxy, seat: int, grade: int = ROUTE) -> list[str]:
    """The systems that a chain of at least that grade joins to the home world, which comes first."""
    usable = {it for it, built in routes(g, seat).items() if built >= grade and not planets.is_blockaded(g, seat, it)}
    return joined(
        [home] if usable and planets.planets(g, seat) and (home := planets.home(g, seat)) in usable else [], usable
    )


def connected(g: Galaxy, seat: int) -> list[str]:
    own = planets.planets(g, seat)
    return [system for system in reached(g, seat)[1:] if system in own]
