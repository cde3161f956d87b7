"""Underground actions: smuggling networks, contraband, and trade on the black market (SKC-104)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules import black_market
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    holdings,
    networks,
    operatives,
    planets,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.networks import NETWORKS, UNDERWORLD

PRICES = UNDERWORLD["underground"]

_SOLD = Line("contraband-sold", "{unit} of {seat} sells its contraband at {system} for {goods}.")
_SEIZED = Line("contraband-seized", "{other} seizes the contraband on {unit} of {seat} at {system}.")


def _underground(id: str, label: str, effect: Effect, ask: Ask, price: int = 0, when: Test | None = None) -> Action:
    money = {M: price} if price else {}
    return Action(id, label, effect, [ask], POLITICS, when, price=money, item="underground-action", takes="underground")


def _has_a_network(use: Use) -> bool:
    return bool(use.g.get(NETWORKS[use.seat]))


def _network_sites(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    charted = networks.charted(g)
    own = dict.fromkeys([*planets.planets(g, seat), *(system for system, _ in units.units_of(g, seat))])
    for system in dict.fromkeys(it for near in own for it in (near, *systems.NEIGHBOURS[near])):
        if system in charted and system not in g.get(NETWORKS[seat]):
            yield system


def _smugglers(use: Use) -> Iterator[str]:
    for system, unit in units.units_of(use.g, use.seat):
        fits = units.is_research_ship(unit) or designs.hull_of(unit["design"]) == "transport"
        if fits and "contraband" not in unit and system in use.g.get(NETWORKS[use.seat]):
            yield unit["id"]


def _load(use: Use) -> None:
    """The mark is where it was loaded."""
    found = units.find(use.g, use["unit"])
    assert found
    units.change_unit(use.g, use["unit"], contraband=found[0])


def _deliver(g: Galaxy, seat: int, host: int, system: str, unit: str) -> None:
    units.change_unit(g, unit, contraband=None)
    if operatives.police(g, host, system) or networks.watch_level(g, host, system):
        _SEIZED(g, seat=seat, other=host, unit=unit, system=system)
    else:
        goods = {M: PRICES["contraband_sells_for"]}
        accounts.change(g, seat, goods)
        _SOLD(g, seat=seat, unit=unit, system=system, goods=goods)


def _deliver_all(use: Use) -> None:
    for system, unit in units.units_of(use.g, use.seat):
        host = planets.owner(use.g, system)
        if unit.get("contraband", system) != system and host is not None and host != use.seat:
            _deliver(use.g, use.seat, host, system, unit["id"])


def _sell(use: Use) -> None:
    black_market.lose_black_market(use.g, use.seat, use["card"])
    accounts.gain(use, {M: PRICES["sell"]})


def on_display(use: Use) -> list[str]:
    return [card for card in use.g.get(black_market.DISPLAY) if not holdings.holds(use.g, use.seat, card)]


SMUGGLING_NETWORK = _underground(
    "smuggling-network",
    "Set up a smuggling network",
    lambda use: networks.change_network(use.g, use.seat, use["system"], 1),
    One("system", "Where?", _network_sites),
    PRICES["network"],
)
CONTRABAND = _underground(
    "contraband",
    "Load contraband",
    _load,
    One("unit", "On which ship?", _smugglers),
    PRICES["contraband"],
    _has_a_network,
)
BUY_CARD = _underground(
    "black-market-buy",
    "Buy on the black market",
    lambda use: black_market.give_black_market(use.g, use.seat, use["card"]),
    One("card", "Which card?", on_display),
    PRICES["buy"],
    _has_a_network,
)
SELL_CARD = _underground(
    "black-market-sell",
    f"Sell a black-market card for {PRICES['sell']} money",
    _sell,
    One("card", "Which card?", lambda use: black_market.black_market_cards(use.g, use.seat)),
)

RULES = [
    SMUGGLING_NETWORK,
    CONTRABAND,
    BUY_CARD,
    SELL_CARD,
    PHASE_END.then(_deliver_all, phase="movement", rank=20, each=True),
]
