"""Governments, policies and advisers."""

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import FREE_PART, Field
from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, Goods
from starledger.domain.games.sternenkinder.campaign.points import CARD_UPKEEP, COST, LIMIT
from starledger.domain.games.sternenkinder.campaign.rules.advisers import (
    ADVISER_KEPT,
    HIRING,
    RAISE_ADVISER,
    RECRUIT_ADVISER,
    SELECT_ADVISER,
)
from starledger.domain.games.sternenkinder.campaign.rules.government import (
    ADOPT_GOVERNMENT,
    ADOPT_POLICY,
    SWIFT_REFORM,
    level_of,
    policies,
)
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains

technology = Field("domestic-policy")


def _free_government(level: int, numeral: str) -> tuple[str, Effect]:
    action = ADOPT_GOVERNMENT.free(
        f"bonus-government-{level}",
        f"Adopt a government of level {numeral} for free",
        provided=lambda use: level_of(use["government"]) == level,
    )
    return f"adopt a government of level {numeral} at once, for free", action.offer


def _half_price(use: Use) -> Goods:
    return {good: (amount + 1) // 2 for good, amount in CARDS[use["adviser"]].facts["prices"][0].items()}


SELECT = SELECT_ADVISER.free("bonus-select-adviser", "Draw advisers, and recruit one at half price")
RECRUIT = RECRUIT_ADVISER.variant(
    "bonus-recruit-adviser", "Recruit the selected adviser at half price", price=_half_price, takes="", steps=ANY_STEP
)

DEFINITIONS = [
    technology(
        "political-philosophy",
        "Politische Philosophie",
        1,
        "You may adopt governments of level I and special governments, and their policies.",
        bonus=_free_government(1, "I"),
    ),
    technology(
        "expert-council",
        "Experten-Rat",
        2,
        "You may select and recruit advisers.",
        ADVISER_KEPT.then(RECRUIT.offer),
        unlocks="command-centre",
        permits=[HIRING],
        bonus=("select an adviser, and recruit it at half price, rounded up, with no action", SELECT.offer),
    ),
    technology(
        "efficient-bureaucracy",
        "Effiziente Bürokratie",
        2,
        "Each policy costs 1 culture less in upkeep.",
        CARD_UPKEEP.add(-1, kind="policy", resource=C),
        needs="political-philosophy",
        bonus=("4 culture for each of your policies", gains(culture=lambda use: 4 * len(policies(use.g, use.seat)))),
    ),
    technology(
        "polymorphic-cabinet",
        "Polymorphes Kabinett",
        2,
        "Adopting a government costs 3 culture less, takes no action and works at once, once a round.",
        COST.add(-3, item="government", resource=C),
        SWIFT_REFORM.give(),
        needs="political-philosophy",
        bonus=(
            "adopt another government at once, for free",
            ADOPT_GOVERNMENT.free("bonus-government", "Adopt another government for free").offer,
        ),
    ),
    technology(
        "excellence-initiative",
        "Exzellenz-Initiative",
        3,
        "Each adviser costs 1 culture less in upkeep. An adviser's levels cost 3 less, down to 1.",
        CARD_UPKEEP.add(-1, kind="adviser", resource=C),
        COST.add(-3, least=1, action=RAISE_ADVISER.id),
        needs="expert-council",
        unlocks="veteran-crew",
        bonus=FREE_PART,
    ),
    technology(
        "political-vision",
        "Politische Vision",
        3,
        "You may adopt governments of level II, and their policies.",
        needs="political-philosophy",
        bonus=_free_government(2, "II"),
    ),
    technology(
        "perfected-rule",
        "Vollendetes Regieren",
        3,
        "You have a fourth policy slot.",
        LIMIT.add(1, what="policies"),
        needs="efficient-bureaucracy",
        bonus=("adopt a policy for free", ADOPT_POLICY.free("bonus-policy", "Adopt a policy for free").offer),
    ),
]
