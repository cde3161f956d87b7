"""How Seele's mercenaries come and go. Each is a card, which pays the upkeep, and its units bear its id as `seele`."""

from collections.abc import Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Part, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods, M
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import BANKRUPT, LOST, PHASE_END, UNIT_DESTROYED, UNIT_UPKEEP
from starledger.domain.games.sternenkinder.campaign.state import planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import (
    give_card,
    held,
    holders,
    holds,
    take_card,
    unlocked,
)

KIND, PERMIT = "mercenary", "seele-mercenaries"
# Those that were wholly destroyed.
FALLEN = Value[list[str]]("fallen-mercenaries", [])


def troops(g: Galaxy, seat: int, card: str) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(g, seat) if unit.get("seele") == card]


def _withdraw(use: Use) -> None:
    for _, unit in troops(use.g, use.seat, use.card):
        units.remove_unit(use.g, unit["id"])


def _fall(use: Use) -> None:
    if holds(use.g, use.seat, use.card) and not troops(use.g, use.seat, use.card):
        use.g.append(FALLEN, use.card)
        take_card(use.g, use.seat, use.card)


def mercenary(
    id: str,
    german: str,
    text: str,
    *parts: Part,
    price: int,
    designs: tuple[str, ...] = (),
    needs: tuple[str, ...] = (),
    **facts: Any,
) -> Card:
    """`designs` are its units, the ship first. `needs` are the cards that its employer must hold."""
    parts += (BANKRUPT.then(lambda use: take_card(use.g, use.seat, id)),)
    if designs:
        parts += (
            LOST.then(_withdraw),
            UNIT_DESTROYED.then(_fall),
            PHASE_END.then(_fall, phase="battles"),
            UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("seele") == id),
        )
    text += f" Costs {price} money, and {price // 2} money upkeep."
    facts |= {"price": {M: price}, "upkeep": {M: price // 2}, "designs": designs, "needs": needs}
    return Card(id, german, KIND, text, *parts, **facts)


def own_stations(g: Galaxy, seat: int) -> list[str]:
    """The seat's planets and fleets."""
    fleets = (system for system, unit in units.units_of(g, seat) if units.is_ship(unit))
    return list(dict.fromkeys([*planets.planets(g, seat), *fleets]))


def enlist(g: Galaxy, seat: int, card: str, system: str) -> None:
    g.remove(FALLEN, card)
    give_card(g, seat, card)
    if designs := CARDS[card].facts["designs"]:
        bare: dict[str, Any] = {"fitted": {"weapons": [], "parts": []}} if designs[1:] else {}
        ship = units.place_unit(g, seat, system, designs[0], seele=card, **bare)
        aboard = {} if planets.owner(g, system) == seat else {"aboard": ship["id"]}
        for design in designs[1:]:
            units.place_unit(g, seat, system, design, quietly=True, seele=card, **aboard)


def available(use: Use, *, fallen: bool = False) -> Iterator[str]:
    for card in cards_of_kind(KIND):
        allowed = all(holds(use.g, use.seat, needed) for needed in card.facts["needs"])
        if allowed and not holders(use.g, card.id) and (card.id in use.g.get(FALLEN)) == fallen:
            yield card.id


def _postings(use: Use) -> list[str]:
    g, seat = use.g, use.seat
    own = own_stations(g, seat) if holds(g, seat, "veterans-council") else [planets.home(g, seat)]
    if not CARDS[use["card"]].facts.get("anywhere"):
        return own
    safe = (system for system in systems.revealed(g) if systems.is_safe(g, system))
    clear = (system for system in safe if not any(units.fleet(g, system, other) for other in g.others(seat)))
    return list(dict.fromkeys([*own, *clear]))


def hire(use: Use) -> None:
    enlist(use.g, use.seat, use["card"], use.get("system", ""))


def fee(use: Use) -> Goods:
    price: Goods = CARDS[use["card"]].facts["price"]
    return price


POSTING = One("system", "Where?", _postings, when=lambda use: CARDS[use["card"]].facts["designs"])

RULES = [
    Action(
        "hire-seele",
        "Hire a Seele mercenary",
        hire,
        [One("card", "Which one?", available), POSTING],
        when=lambda use: PERMIT in unlocked(use.g, use.seat) and planets.planets(use.g, use.seat),
        price=fee,
        item=KIND,
    ),
    Action(
        "dismiss-seele",
        "Dismiss a Seele mercenary",
        lambda use: take_card(use.g, use.seat, use["card"]),
        [One("card", "Which one?", lambda use: held(use.g, use.seat, KIND))],
    ),
]
