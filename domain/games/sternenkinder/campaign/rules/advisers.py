"""Selecting, recruiting and raising advisers (SKC-102, SKC-103).

An adviser's fact `prices` lists what recruiting and each level cost. Its abilities are cards of their own, named as in
`kosmoral-1a`, and go when it goes.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from starledger.domain.games.sternenkinder.campaign.core.actions import (
    ANSWERS,
    ENCOUNTERS,
    OFFERS,
    POLITICS,
    Action,
    choice,
)
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Pile, Value
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import CARD_LOST, ELIMINATED, LIMIT, VICTORY_POINTS
from starledger.domain.games.sternenkinder.campaign.state import decks
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held, holds, take_card, unlocked
from starledger.domain.kernel import SeenBy, Zone

ADVISERS = decks.Deck("adviser")
# For each seat: those that it has drawn to choose from, and the one that it has selected.
DRAWN = Pile("advisers-drawn", SeenBy.OWNER)
SELECTED = Pile("adviser-selected", SeenBy.OWNER)
# For each seat: the advisers that it holds only a copy of.
COPIES = Value[list[str]]("adviser-copies", [])
# For each seat, by adviser: the cards that are out of play for a while.
SUSPENDED = Value[dict[str, list[str]]]("advisers-suspended", {})
# The adviser cannot be replaced, dismissed or given up.
KEEPS_ADVISER = Gathered("keeps-adviser", "adviser")
# For the card that allowed a selection, once an adviser has been kept.
ADVISER_KEPT = Moment("adviser-kept")

# The permit that Expert council gives.
HIRING = "advisers"
ABILITY = "adviser-ability"
TOP_LEVEL = 2


def advisers(g: Galaxy, seat: int) -> list[str]:
    return held(g, seat, "adviser")


def abilities(g: Galaxy, seat: int, adviser: str) -> list[str]:
    return [card for card in held(g, seat, ABILITY) if CARDS[card].facts["adviser"] == adviser]


def adviser_level(g: Galaxy, seat: int, adviser: str) -> int:
    return len(abilities(g, seat, adviser))


def is_permanent(adviser: str) -> bool:
    """It takes no slot, and cannot be raised, lowered, copied or discarded."""
    return bool(CARDS[adviser].facts.get("permanent"))


def in_slots(g: Galaxy, seat: int) -> list[str]:
    return [adviser for adviser in advisers(g, seat) if not is_permanent(adviser)]


def replaceable(g: Galaxy, seat: int) -> list[str]:
    return [adviser for adviser in in_slots(g, seat) if not KEEPS_ADVISER.holds(g, seat, adviser=adviser)]


def free_slots(g: Galaxy, seat: int) -> int:
    taken = len(in_slots(g, seat)) + sum(not is_permanent(adviser) for adviser in g.get(SUSPENDED[seat]))
    return LIMIT.of(g, seat, HOUSE["advisers"]["slots"], what="advisers") - taken


def employs(g: Galaxy, seat: int, adviser: str) -> bool:
    return holds(g, seat, adviser) or adviser in g.get(SUSPENDED[seat])


def suspend_adviser(g: Galaxy, seat: int, adviser: str) -> None:
    """It has no effect and no upkeep, but keeps its slot and its victory points."""
    if holds(g, seat, adviser):
        cards = [adviser, *abilities(g, seat, adviser)]
        g.put(SUSPENDED[seat], adviser, cards)
        g.set(HELD[seat], [card for card in g.get(HELD[seat]) if card not in cards])


def resume_adviser(g: Galaxy, seat: int, adviser: str) -> None:
    g.set(HELD[seat], [*g.get(HELD[seat]), *g.get(SUSPENDED[seat]).get(adviser, ())])
    g.put(SUSPENDED[seat], adviser, [])


def _points(use: Use) -> int:
    """An adviser with the counter `unscored` gives none."""
    g, seat = use.g, use.seat
    cards = (CARDS[it] for it in chain(held(g, seat, ABILITY), *g.get(SUSPENDED[seat]).values()))
    scoring = (card.facts for card in cards if card.facts.get("points"))
    return sum(facts["points"] for facts in scoring if not use.of(facts["adviser"]).counter("unscored"))


def _seat_adviser(g: Galaxy, seat: int, adviser: str, levels: Sequence[str]) -> None:
    give_card(g, seat, adviser)
    for ability in levels:
        give_card(g, seat, ability)


def grant_adviser(g: Galaxy, seat: int, adviser: str, levels: Sequence[str] = ()) -> None:
    """With those abilities, from wherever it is; a copy if another player has it. One too many must be dismissed."""
    employers = [other for other in g.players if employs(g, other, adviser)]
    if seat in employers or (employers and is_permanent(adviser)):
        return
    copy = any(adviser not in g.get(COPIES[other]) for other in employers)
    if copy:
        g.append(COPIES[seat], adviser)
    _seat_adviser(g, seat, adviser, levels)
    _check_slots(Use(g, seat))
    if not copy and not g.is_sketch:
        hands = (pile[other] for other in g.seats for pile in (SELECTED, DRAWN))
        if not any(decks.move(g, adviser, hand, ADVISERS.out) for hand in hands):
            ADVISERS.fetch(g, adviser)


def dismiss_adviser(g: Galaxy, seat: int, adviser: str) -> None:
    if adviser in replaceable(g, seat):
        take_card(g, seat, adviser)


def lower_adviser(g: Galaxy, seat: int, adviser: str) -> None:
    """By one level. At level 0 it is dismissed."""
    if (levels := abilities(g, seat, adviser)) and not is_permanent(adviser):
        take_card(g, seat, levels[-1])
    else:
        dismiss_adviser(g, seat, adviser)


def _leave(use: Use) -> None:
    g, seat, adviser = use.g, use.seat, use["card"]
    for ability in reversed(abilities(g, seat, adviser)):
        take_card(g, seat, ability)
    if adviser in g.get(COPIES[seat]):
        g.remove(COPIES[seat], adviser)
    else:
        ADVISERS.put_under(g, adviser)


def _return(g: Galaxy, hand: Zone) -> None:
    for adviser in decks.cards_in(g, hand):
        ADVISERS.put_under(g, adviser, hand)


def _select(use: Use) -> None:
    waiting = bool(use.g.pieces(DRAWN[use.seat]))
    for _ in range(HOUSE["advisers"]["drawn"]):
        ADVISERS.draw(use.g, DRAWN[use.seat])
    if not waiting:
        KEEP_ADVISER.offer(use)


def _keep(use: Use) -> None:
    g, drawn = use.g, DRAWN[use.seat]
    if g.pieces(drawn):
        _return(g, SELECTED[use.seat])
        decks.move(g, use.get("adviser") or decks.cards_in(g, drawn)[0], drawn, SELECTED[use.seat])
        _return(g, drawn)
        if use.card:
            ADVISER_KEPT.fire_on(use)


def _recruit(use: Use) -> None:
    decks.move(use.g, use["adviser"], SELECTED[use.seat], ADVISERS.out)
    _seat_adviser(use.g, use.seat, use["adviser"], ())
    if use.get("replaced"):
        dismiss_adviser(use.g, use.seat, use["replaced"])


def _recruitable(use: Use) -> Iterator[str]:
    return (it for it in decks.cards_in(use.g, SELECTED[use.seat]) if not employs(use.g, use.seat, it))


def _next_abilities(use: Use) -> list[str]:
    level = adviser_level(use.g, use.seat, use["adviser"]) + 1
    return [f"{use['adviser']}-{level}{side}" for side in "ab" if level <= TOP_LEVEL]


def _may_hire(use: Use) -> bool:
    return HIRING in unlocked(use.g, use.seat)


def _too_many(use: Use) -> bool:
    return free_slots(use.g, use.seat) < 0


def _check_slots(use: Use) -> None:
    waiting = sum(offer["action"] == MAKE_ROOM.id for offer in use.g.get(OFFERS[use.seat]))
    if in_slots(use.g, use.seat) and free_slots(use.g, use.seat) + waiting < 0:
        MAKE_ROOM.offer(use)


SELECT_ADVISER = Action(
    "select-adviser",
    "Draw advisers to select one",
    _select,
    steps=POLITICS,
    when=lambda use: _may_hire(use) and ADVISERS.can_draw(use.g),
    takes="government",
)
KEEP_ADVISER = choice(
    "keep-adviser",
    "Keep one of the advisers drawn",
    _keep,
    One("adviser", "Which adviser?", lambda use: decks.cards_in(use.g, DRAWN[use.seat])),
    steps=(ANSWERS, ENCOUNTERS),
    secret=True,
    required=True,
    otherwise=_keep,
)
RECRUIT_ADVISER = Action(
    "recruit-adviser",
    "Recruit the selected adviser",
    _recruit,
    [
        One("adviser", "Which adviser?", _recruitable),
        One(
            "replaced",
            "In place of whom?",
            lambda use: replaceable(use.g, use.seat),
            when=lambda use: not is_permanent(use["adviser"]) and free_slots(use.g, use.seat) <= 0,
        ),
    ],
    steps=POLITICS,
    when=_may_hire,
    price=lambda use: CARDS[use["adviser"]].facts["prices"][0],
    item="adviser",
    takes="government",
    # If it lapses, the adviser stays hidden.
    secret=True,
)
RAISE_ADVISER = Action(
    "raise-adviser",
    "Raise an adviser",
    lambda use: give_card(use.g, use.seat, use["ability"], quietly=True),
    [
        One("adviser", "Which adviser?", lambda use: in_slots(use.g, use.seat)),
        One("ability", "With which ability?", _next_abilities),
    ],
    steps=POLITICS,
    when=lambda use: advisers(use.g, use.seat),
    price=lambda use: CARDS[use["adviser"]].facts["prices"][CARDS[use["ability"]].facts["level"]],
    item="adviser",
    takes="government",
)
MAKE_ROOM = choice(
    "dismiss-adviser",
    "Dismiss an adviser for whom you have no slot",
    lambda use: dismiss_adviser(use.g, use.seat, use["adviser"]),
    One("adviser", "Which adviser?", lambda use: replaceable(use.g, use.seat)),
    when=_too_many,
    required=True,
)


def _let_all_go(use: Use) -> None:
    """Suspended ones come back first, to be discarded with the seat's other cards."""
    for adviser in use.g.get(SUSPENDED[use.seat]):
        resume_adviser(use.g, use.seat, adviser)
    _return(use.g, DRAWN[use.seat])
    _return(use.g, SELECTED[use.seat])


RULES = [
    SELECT_ADVISER,
    RECRUIT_ADVISER,
    RAISE_ADVISER,
    CARD_LOST.then(_leave, kind="adviser"),
    CARD_LOST.then(_check_slots, rank=1),
    VICTORY_POINTS.add(_points, label="advisers"),
    ELIMINATED.then(_let_all_go),
]
