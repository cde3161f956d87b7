"""The goals of a government (SKC-101). A seat holds those it may pursue, has begun, or has completed."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import (
    CARDS,
    Card,
    Effect,
    Part,
    Test,
    Use,
    cards_of_kind,
)
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import CARD_GAINED, PHASE_END, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules.government import family
from starledger.domain.games.sternenkinder.campaign.state.accounts import score
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held, holds, take_card

# For each seat.
COMPLETED = Value[list[str]]("completed-goals", [])

# A moment of its own, so that the goals of a government that has just taken over are among them.
_CHECKED = Moment("goals-checked", "phase")
_COMPLETED = Line("goal-completed", "{seat} completes the goal {card}.")


def goal(id: str, german: str, text: str, *parts: Part, of: str, **facts: Any) -> Card:
    """`of` is its level-I government."""
    return Card(id, german, "goal", text, *parts, of=of, **facts)


def completed_goals(g: Galaxy, seat: int) -> list[str]:
    return g.get(COMPLETED[seat])


def is_completed(use: Use) -> bool:
    return use.card in completed_goals(use.g, use.seat)


def is_open(use: Use) -> bool:
    return not is_completed(use) and CARDS[use.card].facts["of"] in family(use.g, use.seat)


def completes(*rewards: Effect) -> Effect:
    def complete(use: Use) -> None:
        use.g.append(COMPLETED[use.seat], use.card)
        _COMPLETED(use.g, seat=use.seat, card=use.card)
        if len(completed_goals(use.g, use.seat)) == 2:
            score(use, 2, "two-goals")
        for reward in rewards:
            reward(use)

    return complete


def achieved(condition: Test, *rewards: Effect, after: str = "") -> Part:
    """A goal that costs nothing. It is checked in the end phase, or else `after` politics or economy."""
    return _CHECKED.then(completes(*rewards), phase=after or "end", when=lambda use: is_open(use) and condition(use))


def _deal_goals(use: Use) -> None:
    g, seat = use.g, use.seat
    for id in held(g, seat, "goal"):
        own = Use(g, seat, id)
        if not (is_open(own) or is_completed(own) or g.get(own.counters)):
            take_card(g, seat, id)
    for card in cards_of_kind("goal"):
        if card.facts["of"] in family(g, seat) and not holds(g, seat, card.id):
            give_card(g, seat, card.id, quietly=True)


def _check(use: Use) -> None:
    _CHECKED.fire_for_all(use.g, phase=use["phase"])


RULES = [
    CARD_GAINED.then(_deal_goals, kind="government"),
    PHASE_START.then(_check, phase="end", rank=22),
    PHASE_END.then(_check, phase=("politics", "economy"), rank=21),
]
