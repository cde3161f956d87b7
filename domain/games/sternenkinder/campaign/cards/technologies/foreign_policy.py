"""Diplomats, agents and the police."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import (
    Field,
    free_operative,
    offers,
    own_planets,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.points import LIMIT, POLITICAL_ACTIONS, WATCH_LEVEL
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD
from starledger.domain.games.sternenkinder.campaign.rules.institutions import FREE_GO_UNDERGROUND
from starledger.domain.games.sternenkinder.campaign.rules.voting import VOTE_PRICE
from starledger.domain.games.sternenkinder.campaign.state import networks, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.operatives import (
    AGENT,
    DIPLOMAT,
    HIDEOUTS,
    POLICE,
    POLICE_UNIT,
    has_role,
    operatives,
)

technology = Field("foreign-policy")


def _own_networks(use: Use) -> dict[str, int]:
    return use.g.get(networks.NETWORKS[use.seat])


def _watch_sites(use: Use) -> Iterator[str]:
    g, built = use.g, use.g.get(networks.WATCHES[use.seat])
    for system in systems.revealed(g):
        if built.get(system, 0) < networks.TOP_LEVEL and (system in built or units.controller(g, system) == use.seat):
            yield system


def _all_go_underground(use: Use) -> None:
    for _, unit in units.research_ships(use.g, use.seat):
        FREE_GO_UNDERGROUND.offer(use, unit=unit["id"], granted=True)


NETWORK = choice(
    "bonus-network",
    "Place a network for free",
    lambda use: networks.change_network(use.g, use.seat, use["system"], 1),
    One("system", "Where?", lambda use: (it for it in networks.charted(use.g) if it not in _own_networks(use))),
)
TOP_NETWORK = choice(
    "bonus-top-network",
    "Raise a network to level 4 for free",
    lambda use: networks.change_network(use.g, use.seat, use["system"], 4 - _own_networks(use)[use["system"]]),
    One("system", "Which network?", lambda use: (it for it, level in _own_networks(use).items() if level < 4)),
)
WATCH = choice(
    "bonus-watch",
    "Build or raise a watch for free",
    lambda use: networks.change_watch(use.g, use.seat, use["system"], 1),
    One("system", "Where?", _watch_sites),
)

DEFINITIONS = [
    technology(
        "diplomatic-corps",
        "Diplomatischer Chor",
        1,
        "",
        unlocks=DIPLOMAT,
        bonus=(
            "a research ship at your home world, and the diplomat on its blueprint",
            free_operative(DIPLOMAT, lambda use: [planets.home(use.g, use.seat)] if own_planets(use) else []),
        ),
    ),
    technology(
        "jurisprudence",
        "Rechtslehre",
        1,
        "+1 law action.",
        POLITICAL_ACTIONS.add(1, kind="law"),
        unlocks=POLICE_UNIT,
        bonus=(
            "a research ship at one of your planets, and the police unit on its blueprint",
            free_operative(POLICE_UNIT, own_planets),
        ),
    ),
    technology(
        "strategic-infiltration",
        "Strategische Infiltration",
        1,
        "Your research ships may build networks.",
        bonus=("a network of level 1 in any revealed system", NETWORK.offer),
    ),
    technology(
        "interportal-community",
        "Interportale Gemeinschaft",
        2,
        "+1 treaty action. An extra vote costs 4 culture instead of 5.",
        POLITICAL_ACTIONS.add(1, kind="treaty"),
        VOTE_PRICE.add(-1),
        needs="diplomatic-corps",
        unlocks="embassy",
        bonus=(
            "a free embassy",
            BUILD.free("bonus-embassy", "Build an embassy for free", only={"kind": "embassy"}).offer,
        ),
    ),
    technology(
        "secret-service",
        "Geheimdienst",
        2,
        "+1 institution action.",
        POLITICAL_ACTIONS.add(1, kind="institution"),
        needs="strategic-infiltration",
        unlocks=f"{AGENT} jammer",
        bonus=(
            "a research ship at one of your networks, and the agent on its blueprint",
            free_operative(AGENT, _own_networks),
        ),
    ),
    technology(
        "deep-contacts",
        "Tiefenkontakte",
        3,
        "+1 treaty action. Your diplomats may lobby and mediate. They go underground "
        "as if each of them stood on a network.",
        POLITICAL_ACTIONS.add(1, kind="treaty"),
        HIDEOUTS.give(
            lambda use: [system for system, _ in operatives(use.g, use.seat, DIPLOMAT)],
            when=lambda use: has_role(use.g, use["unit"], DIPLOMAT),
        ),
        needs="interportal-community",
        bonus=("each of your research ships may go underground once, for free", _all_go_underground),
    ),
    technology(
        "celestial-law",
        "Himmlisches Recht",
        3,
        "+1 law action. Each of your police units counts as two, and each watch as one level higher.",
        POLITICAL_ACTIONS.add(1, kind="law"),
        POLICE.times(2),
        WATCH_LEVEL.add(1, when=lambda use: use["built"]),
        needs="jurisprudence",
        bonus=(
            "up to three times, raise a watch by one level or build one in a system that you control",
            offers(WATCH, 3),
        ),
    ),
    technology(
        "hybrid-war",
        "Hybrider Krieg",
        3,
        "+1 institution action. Your networks can reach level 4. Your agents may use "
        "assassination, terror and rebellion.",
        POLITICAL_ACTIONS.add(1, kind="institution"),
        LIMIT.add(1, what="network"),
        needs="secret-service",
        unlocks="ew-centre cloak",
        bonus=("raise one of your networks to level 4", TOP_NETWORK.offer),
    ),
]
