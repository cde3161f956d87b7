"""The Logocracy and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import regular
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    CAPACITY_COST,
    COST,
    INCOME,
    TRADE_RATE,
    UNLOCKS,
)
from starledger.domain.games.sternenkinder.campaign.rules import research, wonders
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.state import planets

# For each seat. It is chosen once in a match, so it outlasts the policy.
FOCUS = Value("hyperfocus", "")


def _topic(use: Use) -> str:
    """The wonder that was named, until it is finished."""
    wonder: str = use.counter("wonder", "")
    return wonder if wonder and not wonders.is_complete(use.g, wonder) else ""


def _is_halved(use: Use) -> bool:
    return bool(use["resource"] != R and use["wonder"] == _topic(use))


def _in_focus(use: Use) -> bool:
    return bool(CARDS[use["technology"]].facts["field"] == use.g.get(FOCUS[use.seat]))


def _distracts(use: Use) -> bool:
    focus = use.g.get(FOCUS[use.seat])
    return bool(focus) and not _in_focus(use) and focus not in use.g.get(research.FIELDS_DONE[use.seat])


DEFINITIONS = [
    regular(
        "logocracy",
        "Logokratie",
        "+4 research income for each research building. With Ships V you may start wonders.",
        INCOME.add(lambda use: 4 * len(planets.buildings_of(use.g, use.seat, "research-building")), resource=R),
        UNLOCKS.give((wonders.WONDER_PERMIT,)),
        actions={"free": 2},
        state_size=2,
        trade=(5, 5, 3, 3),
        partner="technocracy",
    ),
    policy(
        "great-symposium",
        "Das große Symposium",
        "Name a wonder. Its stages cost you half of everything but research. When it is finished, name another.",
        Action(
            "symposium",
            "Name the wonder of your symposium",
            lambda use: use.set_counter(use["wonder"], "wonder"),
            [
                One(
                    "wonder",
                    "Which wonder?",
                    lambda use: (it.id for it in cards_of_kind("wonder") if not wonders.is_complete(use.g, it.id)),
                )
            ],
            when=lambda use: not _topic(use),
        ),
        COST.times(1, 2, item="wonder", when=_is_halved),
        CAPACITY_COST.times(1, 2, item="wonder", when=_is_halved),
        of="logocracy",
        price=10,
    ),
    policy(
        "holistic-thinking",
        "Ganzheitliches Denken",
        "+1 culture income for every 2 technologies that you have.",
        INCOME.add(lambda use: len(research.technologies(use.g, use.seat)) // 2, resource=C),
        of="logocracy",
        price=10,
    ),
    policy(
        "hyperfocus",
        "Hyperfokus",
        "Once in the match, name a field of research. Its technologies cost you half, rounded down. Until you have "
        "completed it, all others cost 3 research more.",
        Action(
            "focus",
            "Name the field that you focus on",
            lambda use: use.g.set(FOCUS[use.seat], use["field"]),
            [One("field", "Which field?", lambda use: research.fields())],
            once="match",
        ),
        COST.times(1, 2, item="technology", resource=R, when=_in_focus),
        COST.add(3, item="technology", resource=R, when=_distracts),
        of="logocracy",
        price=10,
        bound=True,
    ),
    policy(
        "transmutation",
        "Transmutation",
        "You trade research for money or food at 2:1. Your money and food buildings yield 2 more.",
        TRADE_RATE.set(2, give=R, take=(M, F)),
        BUILDING_YIELD.add(2, kind="money-building", resource=M),
        BUILDING_YIELD.add(2, kind="food-building", resource=F),
        of="logocracy",
        price=8,
    ),
]
