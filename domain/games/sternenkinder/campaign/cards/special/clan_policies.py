"""What the clans' policies share."""

from collections.abc import Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import for_favour
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import GAINED, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules import advisers
from starledger.domain.games.sternenkinder.campaign.rules.black_market import give_black_market
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted

CLANS = ("broken-mask", "last-witnesses", "sleeping-swan", "syndicate")


def clan_policy(
    id: str, german: str, text: str, *parts: Part, of: str, price: int, level: int = 1, **facts: Any
) -> Card:
    """The price is in money. At `level` 2 it is the Kakistocracy's."""
    if level == 2:
        text = f"Only for the Kakistocracy. {text}"
        facts.setdefault("needs", lambda use: holds(use.g, use.seat, "kakistocracy"))
    return policy(id, german, text, *parts, of=of, price={M: price}, upkeep={}, level=level, **facts)


def is_clan_policy(id: str) -> bool:
    return CARDS[id].facts["of"] in CLANS


def _followers(use: Use) -> Iterator[str]:
    for card in CARDS[use.card].facts["followers"]:
        fits = CARDS[card].kind != "adviser" or advisers.free_slots(use.g, use.seat) > 0
        if fits and not holds(use.g, use.seat, card):
            yield card


def _take_followers(use: Use) -> None:
    # The adviser first, since a card may bring the same one.
    for card in sorted(use["cards"], key=lambda card: CARDS[card].kind):
        if CARDS[card].kind == "adviser":
            advisers.grant_adviser(use.g, use.seat, card)
        else:
            give_black_market(use.g, use.seat, card)


# For a policy with the fact `followers`.
CALLS = GAINED.then(
    choice("answer-the-call", "Take the clan's cards", _take_followers, Some("cards", "Which ones?", _followers)).offer
)


def in_the_end_phase(clan: str, cost: int, id: str, label: str, effect: Effect, *asks: Ask) -> tuple[Part, Part]:
    """Ordered and paid for with the round's orders, as often as favour allows (SKC-18)."""

    def order(use: Use) -> None:
        note_for_round(use, "due", [*noted(use, "due", []), {ask.name: use[ask.name] for ask in asks}])

    def deliver(use: Use) -> None:
        for details in noted(use, "due", []):
            effect(Use(use.g, use.seat, use.card, args=details))

    action = for_favour(clan, cost, id, f"{label} in the end phase", order, *asks, steps=ORDERS)
    return action, PHASE_START.then(deliver, phase="end")
