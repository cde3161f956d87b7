"""The company Welle and its policies."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import (
    activation,
    company,
    favour_for_sale,
    for_favour,
    gain_favour,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.lobbyocracy import extra_policy_slot
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, R
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED, PHASE_START, UNLOCKS
from starledger.domain.games.sternenkinder.campaign.rules import cargo
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government, policy
from starledger.domain.games.sternenkinder.campaign.state import planets, units
from starledger.domain.games.sternenkinder.campaign.state.accounts import scores
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds

SUIT = "flood-suit"


def _is_cosmocracy(use: Use) -> bool:
    return holds(use.g, use.seat, "cosmocracy")


def _berths(use: Use) -> Iterator[str]:
    yield from planets.planets(use.g, use.seat)
    yield from (
        unit["id"] for system, unit in units.units_of(use.g, use.seat) if cargo.room(use.g, system, unit, cargo.HANGAR)
    )


def _deliver_suit(use: Use) -> None:
    if carrier := units.find(use.g, use["berth"]):
        units.place_unit(use.g, use.seat, carrier[0], SUIT, aboard=use["berth"])
    else:
        units.place_unit(use.g, use.seat, use["berth"], SUIT)


DEFINITIONS = [
    company(
        "welle",
        "Welle",
        "Gain 1 favour for each anomaly you finish studying, and for each 10 research you pay in politics. 1 favour "
        "activates Form or Seele. +1 policy slot, which may hold an unbound policy of any regular government, Form or "
        "Seele; one of the Technocracy or Logocracy costs only its upkeep.",
        ANOMALY_STUDIED.then(gain_favour),
        favour_for_sale("welle-favour", "Welle", R),
        activation("welle", "welle-activate", "company", "form", "seele"),
        *extra_policy_slot("technocracy", "logocracy"),
        income=R,
    ),
    policy(
        "flood-suits",
        "Flut-Kampfanzüge",
        "You may buy flood suits. 1 favour with Welle brings one to your planet, or aboard your ship with hangar room.",
        UNLOCKS.give([SUIT]),
        for_favour("welle", 1, "flood-suit", "gain a flood suit", _deliver_suit, One("berth", "Where?", _berths)),
        of="welle",
        price=10,
    ),
    policy(
        "celestial-government",
        "Himmlische Regierung",
        "4 favour with Welle makes you the Cosmocracy. Once a round, 1 favour and 10 research then raise its X by 1.",
        for_favour(
            "welle",
            4,
            "found-cosmocracy",
            "become the Cosmocracy",
            lambda use: install_government(use.g, use.seat, "cosmocracy"),
            when=lambda use: not _is_cosmocracy(use),
        ),
        for_favour(
            "welle",
            1,
            "advance-cosmocracy",
            "raise the Cosmocracy's X",
            lambda use: use.of("cosmocracy").raise_counter(),
            when=_is_cosmocracy,
            price={R: 10},
            once="round",
        ),
        of="welle",
        price=15,
    ),
    policy(
        "dream-project",
        "Traum-Geheimprojekt",
        "Only for the Cosmocracy. Score 1 victory point in each end phase.",
        PHASE_START.then(scores(), phase="end"),
        of="welle",
        price=dict.fromkeys(RESOURCES, 15),
        needs=_is_cosmocracy,
    ),
]
