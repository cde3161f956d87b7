"""The Lobbyocracy, the Cosmocracy, and the policy slot that Welle and Tor bring."""

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Part, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    COST,
    GAINED,
    INCOME,
    LIMIT,
    ORDERED,
    PHASE_START,
    VICTORY_POINTS,
    VOTES,
)
from starledger.domain.games.sternenkinder.campaign.rules.goals import goal
from starledger.domain.games.sternenkinder.campaign.rules.government import MORE_POLICIES, government
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held, holds, take_card

_CHOOSE_COMPANY = choice(
    "first-company",
    "Activate your first company",
    lambda use: give_card(use.g, use.seat, use["card"]),
    One("card", "Which company?", ("welle", "tor")),
    required=True,
)


def _may_be_a_guest(use: Use, policy: str) -> bool:
    facts = CARDS[policy].facts
    regular = CARDS[facts["of"]].kind == "government" and not CARDS[facts["of"]].facts["special"]
    return (
        (regular or facts["of"] in ("form", "seele")) and not facts["bound"] and not holds(use.g, use.seat, facts["of"])
    )


def _guest(use: Use) -> str:
    """The policy in the extra slot."""
    policy: str = use.counter("guest", "")
    return policy if holds(use.g, use.seat, policy) and _may_be_a_guest(use, policy) else ""


def _adopts_a_guest(use: Use) -> bool:
    return _may_be_a_guest(use, use["policy"])


def _seat_the_guest(use: Use) -> None:
    take_card(use.g, use.seat, _guest(use))
    use.set_counter(use["policy"], "guest")


def extra_policy_slot(*free: str) -> tuple[Part, ...]:
    """For one unbound policy from elsewhere, which costs nothing if it belongs to one of the governments named."""
    return (
        LIMIT.add(1, what="policies"),
        MORE_POLICIES.give(lambda use: [it.id for it in cards_of_kind("policy") if _may_be_a_guest(use, it.id)]),
        COST.at_most(0, action="adopt-policy", when=lambda use: CARDS[use["policy"]].facts["of"] in free),
        BAN.give(
            action="adopt-policy",
            when=lambda use: _adopts_a_guest(use) and _guest(use) not in ("", use.get("replacing", _guest(use))),
        ),
        ORDERED.then(_seat_the_guest, action="adopt-policy", when=_adopts_a_guest),
    )


def _half_the_lowest_favour(use: Use) -> int:
    return min((favour(use.g, use.seat, it) for it in held(use.g, use.seat, "company")), default=0) // 2


DEFINITIONS = [
    government(
        "lobbyocracy",
        "Lobbykratie",
        "2 free actions. State size 2. Trades money for food, research or culture, and back, at 4:1. It cannot be left "
        "by choice. Activate the company Welle or Tor. Companies gather favour, which yields income and can be spent, "
        "and bring their own policies.",
        GAINED.then(_CHOOSE_COMPANY.offer, when=lambda use: not held(use.g, use.seat, "company")),
        level=1,
        actions={"free": 2},
        state_size=2,
        trade=(4,) * 6,
        special=True,
    ),
    goal(
        "great-game",
        "Das große Spiel",
        "1 victory point for every 2 favour with the active company that favours you least, for as long as that holds.",
        VICTORY_POINTS.add(_half_the_lowest_favour),
        of="lobbyocracy",
        name="The great game",
    ),
    government(
        "cosmocracy",
        "Kosmokratie",
        "4 free actions. X starts at 0 and rises by 1 in each end phase. +X money, food, research, culture and votes. "
        "State size 2 + X. Trades money for food, research or culture, and back, at 3:1. Your companies stay.",
        PHASE_START.then(Use.raise_counter, phase="end"),
        INCOME.add(Use.counter, resource=RESOURCES),
        VOTES.add(Use.counter),
        level=2,
        actions={"free": 4},
        state_size=lambda use: 2 + use.counter(),
        trade=(3,) * 6,
        partner="lobbyocracy",
        special=True,
    ),
]
