"""The start of a match (SKC-09, SKC-12, SKC-13)."""

from starledger.domain.games.sternenkinder.campaign.core.bills import STOCK
from starledger.domain.games.sternenkinder.campaign.core.cards import PLANETS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import TILE, TURN_ORDER
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES, RESOURCES
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import SET_UP
from starledger.domain.games.sternenkinder.campaign.state import decks, planets, systems, units
from starledger.domain.kernel import clockwise

START = HOUSE["start"]


def _seat_players(use: Use) -> None:
    """The seats go round the map clockwise in a random order, from a random home world."""
    g = use.g
    waiting, order = list(g.seats), []
    while waiting:
        order.append(g.at_random(waiting))
        waiting.remove(order[-1])
    g.set(TURN_ORDER, clockwise(order, order[g.roll(len(order)) - 1]))
    g.set(TILE[systems.CENTRE], systems.CENTRE_TILE)
    for seat, place in zip(order, START["homes"][str(len(order))], strict=True):
        home = systems.RINGS[-1][place]
        g.set(TILE[home], systems.HOME)
        g.set(PLANETS[seat], [home])
        g.set(planets.FOUNDER[home], seat)
        g.set(planets.HOME_WORLD[seat], home)
        g.set(planets.LEVEL[home], START["level"])
        g.set(STOCK[seat], dict.fromkeys(RESOURCES, START["resources"]) | dict.fromkeys(CAPACITIES, 0))
        for _ in range(START["research_ships"]):
            units.place_unit(g, seat, home, "research-ship", quietly=True)


def _shuffle_decks(use: Use) -> None:
    for name in sorted(decks.DECKS):
        decks.DECKS[name].set_up(use.g)


RULES = [SET_UP.then(_seat_players, _shuffle_decks, rank=-10)]
