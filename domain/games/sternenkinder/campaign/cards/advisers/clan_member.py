"""The clan member."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import INCOME, INCOME_PAID, LOST, PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules.blockade import BLOCKADES
from starledger.domain.games.sternenkinder.campaign.rules.events import SPARED
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import is_starbase, lacks_starbase, unit_price
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, networks, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import TRUCE
from starledger.domain.games.sternenkinder.campaign.state.pirates import PIRATES_IGNORE, is_pirate, pirates_in_play
from starledger.domain.games.sternenkinder.units.ships import SHIPS

_PIRATES = [design for design in SHIPS if is_pirate(design)]


def _skim(use: Use) -> None:
    places = {system for system, _ in units.military(use.g, use.seat)}
    for other in use.g.others(use.seat):
        accounts.steal(use, other, {M: len(places.intersection(use.g.get(routes.ROUTES[other])))})


def _hoist_flag(use: Use) -> None:
    use.set_counter(use["units"], "units")
    for unit in use["units"]:
        units.change_unit(use.g, unit, freebooter=True)


def _strike_flag(use: Use) -> None:
    for unit in use.counter("units", []):
        units.change_unit(use.g, unit, freebooter=None)
    use.set_counter([], "units")


def _plunder(use: Use) -> None:
    g = use.g
    for system, pairs in g.get(BLOCKADES).items():
        other, flagged = planets.owner(g, system), any("freebooter" in it for it in units.fleet(g, system, use.seat))
        if other is None or not flagged or [use.seat, other] not in pairs or system not in planets.producing(g, other):
            continue
        # A blockaded home world was still paid its own yield, so that part is taken from its owner.
        whole = ledger.produced(g, system, M)
        paid = whole - ledger.produced(g, system, M, by_buildings=True) if planets.is_own_home(g, other, system) else 0
        accounts.steal(use, other, {M: paid})
        accounts.gain(use, {M: whole - paid})


def _pirates_for_sale(use: Use) -> Iterator[str]:
    return (it for it in _PIRATES if not is_starbase(it) or lacks_starbase(use.g, use["system"]))


RAISE_FLAG = Action(
    "freebooters",
    "Make units freebooters for this round",
    _hoist_flag,
    [
        Some(
            "units",
            "Which units?",
            lambda use: (it["id"] for _, it in units.military(use.g, use.seat) if "freebooter" not in it),
        )
    ],
    steps=POLITICS,
    once="round",
)
BUY_PIRATE = Action(
    "buy-pirate",
    "Buy a pirate ship",
    lambda use: units.place_unit(use.g, use.seat, use["system"], use["design"], quietly=True, bought=True),
    [
        One("system", "At which network?", lambda use: use.g.get(networks.NETWORKS[use.seat])),
        One("design", "Which ship?", _pirates_for_sale),
    ],
    price=lambda use: unit_price(use.g, use.seat, use["design"]),
    once="round",
    per="system",
)

DEFINITIONS = adviser(
    "clan-member",
    "Clan member",
    "Klanmitglied",
    "At income, steal 1 money from each other player for each of their trade routes where you have a military unit.",
    INCOME_PAID.then(_skim),
    prices=priced(M, 6, 7, 12),
    levels=[
        ability(
            "pirate friends",
            "You ignore pirate events, and neutral pirates ignore you. Each pirate ship in play yields 1 money.",
            PIRATES_IGNORE.give(),
            TRUCE.give(other=NEUTRAL, when=lambda use: use["unit"]["design"] in _PIRATES),
            INCOME.add(lambda use: pirates_in_play(use.g), resource=M),
        ),
        ability("storm pilots", "Your ships ignore the effects of storms and black holes.", SPARED.give()),
        ability(
            "black flag",
            "In politics, make any of your military units freebooters for the round. At income, you get all the money "
            "of the planets that they blockade.",
            RAISE_FLAG,
            INCOME_PAID.then(_plunder),
            PHASE_END.then(_strike_flag, phase="end"),
            LOST.then(_strike_flag),
        ),
        ability(
            "pirate yards",
            "Once a round at each of your networks, you may buy a pirate ship for the price and upkeep of its hull, "
            "with no capacity or technology.",
            BUY_PIRATE,
        ),
    ],
)
