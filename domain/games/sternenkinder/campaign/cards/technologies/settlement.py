"""Colonies and their resource buildings."""

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import (
    Field,
    capacity_levels,
    upgraded_levels,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F, Goods
from starledger.domain.games.sternenkinder.campaign.points import BUILDING_UPKEEP, COST, LIMIT
from starledger.domain.games.sternenkinder.campaign.rules.building import ANY_RESOURCE, BUILD, RAISE_LEVEL, UPGRADE
from starledger.domain.games.sternenkinder.campaign.state import planets, routes
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains
from starledger.domain.games.sternenkinder.campaign.state.planets import RESOURCE_BUILDINGS

technology = Field("settlement")

FREE_HUB = ("a free hub", BUILD.free("bonus-hub", "Build a hub for free", only={"kind": "hub"}).offer)


def _connected_industry(use: Use) -> int:
    connected = routes.connected(use.g, use.seat)
    if use.get("system") not in connected:
        return 0
    return -3 * sum(capacity_levels(use, system) for system in (planets.home(use.g, use.seat), *connected))


def _price_of_growth(use: Use) -> Goods:
    return {F: max(1, 20 - sum(planets.level(use.g, system) for system in routes.connected(use.g, use.seat)))}


GROW = Action("grow-state", "Raise your state size by 1", Use.raise_counter, price=_price_of_growth, once="round")

DEFINITIONS = [
    technology(
        "refineries",
        "Raffinerien",
        1,
        "Resource buildings can be built at level 2, or upgraded to it.",
        permits=[f"{kind}-2" for kind in RESOURCE_BUILDINGS],
        bonus=(
            "upgrade one of them to level 2 for free",
            UPGRADE.free(
                "bonus-refinery", "Upgrade a resource building for free", only={"kind": RESOURCE_BUILDINGS, "level": 2}
            ).offer,
        ),
    ),
    technology(
        "mass-administration",
        "Massenadministration",
        1,
        "+1 state size. Levels cost 3 food less.",
        LIMIT.add(1, what="state-size"),
        COST.add(-3, item="level", resource=F),
        unlocks="squadron-centre",
        bonus=(
            "raise a colony from level 1 to 2 for free",
            RAISE_LEVEL.free(
                "bonus-level",
                "Raise a colony to level 2 for free",
                provided=lambda use: planets.level(use.g, use["system"]) == 1,
            ).offer,
        ),
    ),
    technology(
        "urban-planning",
        "Optimierte Stadtplanung",
        2,
        "Resource buildings cost 1 food less in upkeep, down to 1.",
        BUILDING_UPKEEP.add(-1, least=1, kind=RESOURCE_BUILDINGS, resource=F),
        needs="refineries",
        bonus=(
            "2 food for each resource building of level 2, and 4 for each of level 3",
            gains(food=lambda use: 2 * upgraded_levels(use, RESOURCE_BUILDINGS)),
        ),
    ),
    technology(
        "terraforming",
        "Terrainformung",
        2,
        "You may build any resource building on any of your planets.",
        needs="mass-administration",
        unlocks="salvage-module stabilisers",
        permits=[ANY_RESOURCE],
        bonus=(
            "a free resource building",
            BUILD.free(
                "bonus-terraforming", "Build a resource building for free", only={"kind": RESOURCE_BUILDINGS}
            ).offer,
        ),
    ),
    technology(
        "economic-hub", "Wirtschaftszentrum", 2, "", needs="refineries", unlocks="hub headquarters", bonus=FREE_HUB
    ),
    technology(
        "metropolises",
        "Metropolen",
        3,
        "Your planets have 1 more building slot at level 3, and 2 more at level 4.",
        LIMIT.add(lambda use: {3: 1, 4: 2}.get(planets.level(use.g, use["system"]), 0), what="slots"),
        needs="urban-planning",
        bonus=("a free building", BUILD.free("bonus-building", "Build anything for free").offer),
    ),
    technology(
        "hypercommunication",
        "Hyperkommunikation",
        3,
        "A connected colony's levels cost 3 food less for each level of capacity buildings on your home world and "
        "connected colonies, down to 1. Once a round you may pay 20 food, less 1 for each level of your connected "
        "colonies and at least 1, for +1 state size.",
        COST.add(_connected_industry, least=1, item="level", resource=F),
        LIMIT.add(Use.counter, what="state-size"),
        GROW,
        needs="mass-administration drives-1",
        bonus=("+1 state size", Use.raise_counter),
    ),
    technology(
        "multipolar-economy",
        "Multipolare Wirtschaft",
        4,
        "You may own one more hub.",
        LIMIT.add(1, what="hubs"),
        needs="economic-hub",
        bonus=FREE_HUB,
    ),
]
