"""Spending loot points (SKC-121, SKB-73)."""

from functools import cache
from typing import Any

from starledger.domain.games.sternenkinder.aftermath import LOOT_LEVELS, loot_decks
from starledger.domain.games.sternenkinder.campaign.core.actions import LOOT, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.core.orders import unused
from starledger.domain.games.sternenkinder.campaign.state import decks

DECKS = {level: decks.Deck(f"loot-{level}") for level in LOOT_LEVELS}
# `points`, `system`, the enemy `other`, the seat's destroyed ships `wrecks`, the enemy's `parts`, the cards `drawn` so
# far, and those that are `out` until they have been used.
Haul = dict[str, Any]
# For each seat, by battle. The first is being spent.
HAULS = Value[list[Haul]]("hauls", [])
# For the card that was drawn. `system` and `other` are the battle's.
LOOTED = Moment("looted", "system other")
# For each card that `stays_out`, once all points are spent.
LOOT_SPENT = Moment("loot-spent")

_POINTS = Line("loot-points", "{seat} gains loot worth {count} at {system}.")
_DRAWS = Line("loot-drawn", "{seat} draws the loot card {card}.")


@cache
def technology_for(item: str) -> str | None:
    """The one that unlocks this hull, weapon or part."""
    return next((card.id for card in cards_of_kind("technology") if item in card.facts["unlocks"]), None)


def add_haul(g: Galaxy, seat: int, points: int, **about: Any) -> None:
    if points > 0:
        g.append(HAULS[seat], {"points": points, "drawn": [], "out": [], **about})
        _POINTS(g, seat=seat, count=points, system=about["system"])


def haul(use: Use) -> Haul:
    return use.g.get(HAULS[use.seat])[0]


def change_haul(use: Use, **changes: Any) -> None:
    first, *rest = use.g.get(HAULS[use.seat])
    use.g.set(HAULS[use.seat], [first | changes, *rest])


def points_left(use: Use) -> int:
    points: int = haul(use)["points"]
    return points


def add_points(use: Use, points: int) -> None:
    change_haul(use, points=points_left(use) + points)


def _levels(use: Use) -> list[int]:
    return [level for level in loot_decks(points_left(use)) if DECKS[level].can_draw(use.g)]


def _top_card(use: Use, deck: decks.Deck) -> str | None:
    """One that needs a player as the enemy is drawn again."""
    aside = []
    while (card := deck.draw(use.g)) and CARDS[card].facts.get("from_players") and haul(use)["other"] == NEUTRAL:
        aside.append(card)
    for other in aside:
        deck.shuffle_back(use.g, other)
    return card


def _draw(use: Use, level: int, count: int) -> None:
    """All are paid for first, so that the sketch shows what is left."""
    add_points(use, -level * count)
    for _ in range(count):
        if card := _top_card(use, DECKS[level]):
            held = haul(use)
            change_haul(use, drawn=[*held["drawn"], card], out=held["out"] + [card] * (level > 1))
            _DRAWS(use.g, seat=use.seat, card=card)
            LOOTED.fire_on(Use(use.g, use.seat, card), system=held["system"], other=held["other"])


def _draw_on_doctrine(use: Use) -> None:
    _draw(use, 1, points_left(use))


DRAW_LOOT = choice(
    "draw-loot",
    "Draw loot from {system} (or else all your points go on level 1)",
    lambda use: _draw(use, use["level"], use["count"]),
    One("level", "From which deck? A card costs its level in loot points.", _levels),
    Many(
        "count",
        "How many cards? You can spend the rest once you have seen them.",
        1,
        lambda use: min(points_left(use) // use["level"], len(use.g.pieces(DECKS[use["level"]].pile)) or 1),
    ),
    steps=LOOT,
    otherwise=_draw_on_doctrine,
)


def _return_cards(use: Use, *, all_spent: bool) -> None:
    out = haul(use)["out"]
    staying = [card for card in out if CARDS[card].facts.get("stays_out") and not all_spent]
    for card in out:
        if card not in staying:
            DECKS[CARDS[card].facts["level"]].shuffle_back(use.g, card)
    change_haul(use, out=staying)


def deal(g: Galaxy) -> None:
    """Goes on until each player has a choice to make, or nothing left."""
    for seat in g.players:
        use = Use(g, seat)
        while g.get(HAULS[seat]) and not any(order.action.steps for order in unused(g, seat, LOOT)):
            _return_cards(use, all_spent=False)
            if _levels(use) == [1]:
                _draw_on_doctrine(use)
            elif _levels(use):
                DRAW_LOOT.offer(use, system=haul(use)["system"])
            else:
                for card in haul(use)["out"]:
                    LOOT_SPENT.fire_on(use.of(card))
                _return_cards(use, all_spent=True)
                g.set(HAULS[seat], g.get(HAULS[seat])[1:])
