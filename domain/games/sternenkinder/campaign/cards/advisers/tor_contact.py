"""The Tor contact."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods, M
from starledger.domain.games.sternenkinder.campaign.points import GAINED, MOVEMENT, ROUTE_YIELD
from starledger.domain.games.sternenkinder.campaign.rules import advisers, exploration
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import is_starbase, lacks_starbase
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    planets,
    relations,
    systems,
    units,
    voyages,
)
from starledger.domain.games.sternenkinder.campaign.state.designs import BLUEPRINT_DESIGNS
from starledger.domain.games.sternenkinder.campaign.state.holdings import take_card

TOR_CONTACT = "tor-contact"


def _travellers(use: Use) -> list[int]:
    return [seat for seat in use.g.players if units.fleet(use.g, use["origin"], seat)]


def _origins(use: Use) -> Iterator[str]:
    g = use.g
    return (it for it in g.get(units.OCCUPIED) if any(units.fleet(g, it, seat) for seat in g.players))


def _havens(use: Use) -> Iterator[str]:
    """Where no fight would follow, and no second starbase stand."""
    g, travellers = use.g, _travellers(use)
    brings_base = not lacks_starbase(g, use["origin"])
    for system in systems.revealed(g):
        if system == use["origin"] or not systems.is_safe(g, system) or (brings_base and not lacks_starbase(g, system)):
            continue
        present = {unit["owner"] for unit in units.units_at(g, system)} | {planets.owner(g, system)}
        pairs = ((seat, other) for seat in travellers for other in present if other is not None)
        if not any(relations.hostile(g, *pair) or relations.hostile(g, *pair[::-1]) for pair in pairs):
            yield system


def _transfer(use: Use) -> None:
    for seat in _travellers(use):
        ships = [unit["id"] for unit in units.fleet(use.g, use["origin"], seat)]
        exploration.shift(use.g, seat, ships, use["origin"], use["system"])
        voyages.spend_movement(use.g, ships)


def _close_gates(use: Use) -> None:
    use.set_counter(use.g.round, "round")
    use.set_counter(use["others"], "spared")


def _is_shut_out(use: Use) -> bool:
    return bool(use.counter("round") == use.g.round and use["seat"] != NEUTRAL)


def _send_cruiser(use: Use) -> None:
    if planets.planets(use.g, use.seat):
        units.place_unit(use.g, use.seat, planets.home(use.g, use.seat), "gate-cruiser")


def _models(use: Use) -> Iterator[str]:
    return (it for it in advisers.in_slots(use.g, use["other"]) if not advisers.employs(use.g, use.seat, it))


def _half_its_prices(use: Use) -> Goods:
    paid = CARDS[use["adviser"]].facts["prices"][: advisers.adviser_level(use.g, use["other"], use["adviser"]) + 1]
    return {M: sum(amount for price in paid for amount in price.values()) // 2}


def _become_copy(use: Use) -> None:
    g, adviser = use.g, use["adviser"]
    accounts.change(g, use["other"], use["paid"])
    take_card(g, use.seat, TOR_CONTACT)
    advisers.grant_adviser(g, use.seat, adviser, advisers.abilities(g, use["other"], adviser))
    use.of(adviser).set_counter(1, "unscored")


def _copiable(use: Use, seat: int) -> list[units.Unit]:
    ships = units.fleet(use.g, use["system"], seat)
    return [unit for unit in ships if designs.hull_of(unit["design"]) and not is_starbase(unit["design"])]


def _copy_fleet(use: Use) -> None:
    for unit in _copiable(use, use["other"]):
        design = unit["design"] if unit["design"] in BLUEPRINT_DESIGNS else designs.hull_of(unit["design"])
        units.place_unit(use.g, use.seat, planets.home(use.g, use.seat), design)


TRANSFER = Action(
    "gate-transfer",
    "Send all ships in a system through the gates",
    _transfer,
    [One("origin", "From where?", _origins), One("system", "To where?", _havens)],
    once="match",
    late=True,
)
CLOSE_GATES = Action(
    "close-gates",
    "Close the gates for this round",
    _close_gates,
    [Some("others", "Whose trade routes may still yield?", lambda use: use.g.others(use.seat), least=0)],
    steps=POLITICS,
    once="match",
)
COPY_ADVISER = Action(
    "copy-adviser",
    "Turn the Tor contact into a copy of an adviser",
    _become_copy,
    [One("other", "Whose?", lambda use: use.g.others(use.seat)), One("adviser", "Which adviser?", _models)],
    steps=(POLITICS, ORDERS),
    price=_half_its_prices,
    once="match",
)
COPY_FLEET = Action(
    "copy-fleet",
    "Copy a fleet",
    _copy_fleet,
    [
        One("system", "Where is it?", lambda use: use.g.get(units.OCCUPIED)),
        One("other", "Whose?", lambda use: (it for it in (*use.g.players, NEUTRAL) if _copiable(use, it))),
    ],
    steps=(POLITICS, ORDERS),
    when=lambda use: planets.planets(use.g, use.seat),
    price=lambda use: {M: sum(units.design(use.g, unit).hull for unit in _copiable(use, use["other"]))},
    once="match",
)

DEFINITIONS = adviser(
    TOR_CONTACT,
    "Tor contact",
    "Tor-Kontakt",
    "Once in the match, before movement, send all players' ships in one system to a revealed, safe system where no "
    "fight would follow. They draw no event, and do not move again in that round.",
    TRANSFER,
    prices=priced(M, 1, 5, 6),
    points=(0, 0),
    levels=[
        ability(
            "closed gates",
            "Once in the match, in politics: for that round other players' units cannot move, and their trade routes "
            "yield nothing unless you allow it.",
            CLOSE_GATES,
            MOVEMENT.at_most(0, reach="others", when=_is_shut_out),
            ROUTE_YIELD.at_most(
                0, reach="others", when=lambda use: _is_shut_out(use) and use["seat"] not in use.counter("spared", [])
            ),
        ),
        ability("gate cruiser", "A gate cruiser appears at your home world.", GAINED.then(_send_cruiser)),
        ability(
            "double",
            "Once, pay another player half of what an adviser and its levels cost, in money. The contact becomes a "
            "copy of it, with those levels but no victory points.",
            COPY_ADVISER,
        ),
        ability(
            "mirror fleet",
            "Once, pay 1 money for each hull point of any fleet. Its hulls, except starbases, appear again at your "
            "home world, built to your blueprints.",
            COPY_FLEET,
        ),
    ],
)
