"""Drawing, proposing and activating laws (SKC-90, SKC-91, SKC-94)."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import ANSWERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import ELIMINATED, LIMIT, SET_UP
from starledger.domain.games.sternenkinder.campaign.rules.voting import (
    MOTIONS,
    most_bought,
    price_of_votes,
    put_to_the_vote,
)
from starledger.domain.games.sternenkinder.campaign.state import decks
from starledger.domain.games.sternenkinder.campaign.state.laws import (
    LAW_HAND,
    LAWS,
    SPECIAL_LAWS,
    can_take_effect,
    fact,
    hand,
    pass_law,
)
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL

_DRAWS = Line("draws-law", "{seat} draws {card}.")


@cache
def laws_from(source: str) -> list[str]:
    return [card.id for card in cards_of_kind("law") if card.facts["source"] == source]


def _excess(use: Use) -> int:
    return len(hand(use.g, use.seat)) - LIMIT.of(use.g, use.seat, COUNCIL["laws"]["hand"], what="law-hand")


def _discard(use: Use, cards: list[str]) -> None:
    for card in cards:
        LAWS.discard(use.g, card, LAW_HAND[use.seat])


DISCARD_LAWS = choice(
    "discard-laws",
    "Discard laws down to the hand limit",
    lambda use: _discard(use, use["cards"]),
    Some("cards", "Which do you discard?", lambda use: hand(use.g, use.seat), _excess, _excess),
    steps=ANSWERS,
    when=lambda use: _excess(use) > 0,
    required=True,
)


def draw_laws(g: Galaxy, seat: int, count: int = COUNCIL["laws"]["draw"]) -> None:
    for _ in range(count):
        if card := LAWS.draw(g, LAW_HAND[seat]):
            _DRAWS(g, only_for=seat, seat=seat, card=card)
    if _excess(Use(g, seat)) > 0:
        DISCARD_LAWS.offer(Use(g, seat))


def give_special_laws(g: Galaxy, seat: int) -> None:
    g.set(SPECIAL_LAWS[seat], list(laws_from("special")))


def activate_law(g: Galaxy, law: str, proposer: int = NEUTRAL, **targets: Any) -> None:
    """Without a vote, from wherever its card is."""
    if not can_take_effect(g, law):
        return
    g.needs_reality()
    if not any(decks.move(g, law, LAW_HAND[seat], LAWS.out) for seat in g.seats):
        LAWS.fetch(g, law)
    pass_law(g, law, proposer, targets)


def _choices(use: Use, name: str) -> Iterable[Any] | None:
    targets = fact(use["law"], "targets")
    found: Iterable[Any] | None = targets[name](use) if targets and name in targets else None
    return found


def _target(name: str, question: str) -> One:
    return One(name, question, lambda use: _choices(use, name) or (), lambda use: _choices(use, name) is not None)


_TARGETS = [
    _target("card", "What is it aimed at?"),
    _target("other", "Which player?"),
    _target("system", "Which system?"),
    _target("weapon_kind", "Which weapons?"),
]


def _targets(use: Use) -> dict[str, Any]:
    return {ask.name: use[ask.name] for ask in _TARGETS if ask.name in use.args}


def _proposable(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    for law in (*hand(g, seat), *g.get(SPECIAL_LAWS[seat]), *laws_from("always")):
        if can_take_effect(g, law) and ((needs := fact(law, "needs")) is None or needs(use)):
            yield law


def _is_new(use: Use) -> bool:
    return not any((it["law"], it["targets"]) == (use["law"], _targets(use)) for it in use.g.get(MOTIONS))


def _propose(use: Use) -> None:
    g, seat, law = use.g, use.seat, use["law"]
    g.remove(SPECIAL_LAWS[seat], law)
    decks.move(g, law, LAW_HAND[seat], LAWS.out)
    put_to_the_vote(g, seat, law, _targets(use), use.get("bought", 0))


PROPOSE_LAW = Action(
    "propose-law",
    "Propose a law",
    _propose,
    [
        One("law", "Which law?", _proposable),
        *_TARGETS,
        Many("bought", "How many votes do you buy?", 0, most_bought, when=lambda use: fact(use["law"], "election")),
    ],
    steps=POLITICS,
    provided=_is_new,
    price=price_of_votes,
    item="vote",
    takes="law",
    in_debt=True,
    # If it lapses, the card stays hidden.
    secret=True,
)
DRAW_LAWS = Action(
    "draw-laws",
    "Draw law cards",
    lambda use: draw_laws(use.g, use.seat),
    steps=POLITICS,
    when=lambda use: LAWS.can_draw(use.g),
    takes="law",
)
# A reward: any law of the deck passes at once, as if the seat had proposed it.
ENACT_LAW = choice(
    "enact-law",
    "Put a law of your choice in force",
    lambda use: activate_law(use.g, use["law"], use.seat, **_targets(use)),
    One("law", "Which law?", lambda use: (it for it in laws_from("deck") if can_take_effect(use.g, it))),
    *_TARGETS,
    waits=True,
    late=True,
)


def _give_up_hand(use: Use) -> None:
    _discard(use, hand(use.g, use.seat))
    use.g.set(SPECIAL_LAWS[use.seat], [])


RULES = [
    PROPOSE_LAW,
    DRAW_LAWS,
    SET_UP.then(lambda use: draw_laws(use.g, use.seat, HOUSE["start"]["laws"]), each=True),
    ELIMINATED.then(_give_up_hand),
]
