"""How a loot card is defined, and what several of them do."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import LOOT, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.rules import cargo, loot
from starledger.domain.games.sternenkinder.campaign.rules.loot import (
    LOOTED,
    change_haul,
    points_left,
)
from starledger.domain.games.sternenkinder.campaign.state import (
    designs,
    holdings,
    planets,
    units,
)


def loot_card(id: str, german: str, level: int, text: str, effect: Effect, *parts: Part, **facts: Any) -> Card:
    return Card(
        id, german, "loot", text, LOOTED.then(effect), *parts, decks=[loot.DECKS[level].name], level=level, **facts
    )


def loot_choice(id: str, label: str, effect: Effect, *asks: Ask, **keywords: Any) -> Action:
    return choice(id, label, effect, *asks, steps=LOOT, **keywords)


def offers(action: Action) -> Effect:
    return lambda use: action.offer(use, place=use["system"])


def knows(technology: str) -> Effect:
    return lambda use: holdings.holds(use.g, use.seat, technology)


def budget(use: Use) -> int:
    """With the card's own price, which comes back if it is used."""
    return points_left(use) + int(CARDS[use.card].facts["level"])


def spend(use: Use, points: int) -> None:
    change_haul(use, points=budget(use) - points)


def deliver(use: Use, design: str, **marks: Any) -> None:
    """Troops that find neither a transport nor a planet of their own there go to the home world."""
    g, seat, system = use.g, use.seat, use["place"]
    fleet = units.fleet(g, system, seat)
    if designs.is_ship(design) or planets.owner(g, system) == seat:
        units.place_unit(g, seat, system, design, **marks)
    elif any(cargo.room(g, system, ship, cargo.TRANSPORT) for ship in fleet):
        cargo.load(g, system, fleet, [units.place_unit(g, seat, system, design, **marks)["id"]])
    elif planets.planets(g, seat):
        units.place_unit(g, seat, planets.home(g, seat), design, **marks)
