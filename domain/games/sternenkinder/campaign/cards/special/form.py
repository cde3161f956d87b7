"""The company Form and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import company, for_favour, gain_favour
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    COLONISED,
    LEVEL_CHANGED,
    LIMIT,
    PLANET_YIELD,
)
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.state import planets

DEFINITIONS = [
    company(
        "form",
        "Form",
        "Gain 1 favour for each colony you found and each level your planets gain.",
        COLONISED.then(gain_favour),
        LEVEL_CHANGED.then(lambda use: gain_favour(use, max(0, use["level"] - use["before"]))),
        income=F,
    ),
    policy(
        "farm-settlements",
        "Agrarsiedlungen",
        "Your planets without a food yield count as yielding 1 food. For 2 favour with Form, each of your food "
        "buildings yields 1 more from then on, up to 4 more.",
        PLANET_YIELD.add(1, resource=F, when=lambda use: not planets.printed_yield(use.g, use["system"]).get(F)),
        BUILDING_YIELD.add(Use.counter, kind="food-building", resource=F),
        for_favour(
            "form",
            2,
            "expand-farms",
            "improve your food buildings",
            Use.raise_counter,
            when=lambda use: use.counter() < 4,
        ),
        of="form",
        price=5,
    ),
    policy(
        "autonomous-administration",
        "Autonome Verwaltung",
        "+1 state size, and 1 more for each favour with Form that you spend on it.",
        LIMIT.add(lambda use: 1 + use.counter(), what="state-size"),
        for_favour("form", 1, "expand-administration", "raise your state size", Use.raise_counter),
        of="form",
        price=10,
    ),
]
