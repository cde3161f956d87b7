"""Drives, protection and sensors."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import FREE_PART, Field, offers
from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.points import MOVEMENT
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import anomalies_at, explore_again
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD
from starledger.domain.games.sternenkinder.campaign.rules.events import EVENT_DECKS
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal
from starledger.domain.games.sternenkinder.campaign.state import systems, units

technology = Field("engineering")

ROUTE = BUILD.free("bonus-route", "Build a trade route for free", only={"kind": "route"})
GATE = BUILD.free("bonus-gate", "Build an artificial gate for free", only={"kind": "gate"})


def _has_fusion_drive(use: Use) -> bool:
    return units.is_ship(use["unit"]) and use["hull"] not in ("fighter", "bomber", "starbase")


def _unrevealed(use: Use) -> Iterator[str]:
    near = (it for system, _ in units.research_ships(use.g, use.seat) for it in systems.NEIGHBOURS[system])
    return (system for system in dict.fromkeys(near) if not systems.tile(use.g, system))


def _scanners(use: Use) -> Iterator[str]:
    for system, unit in units.research_ships(use.g, use.seat):
        if systems.tile(use.g, system) in EVENT_DECKS or anomalies_at(use.g, system):
            yield unit["id"]


def _rescan_all(use: Use) -> None:
    for unit in _scanners(use):
        RESCAN.offer(use, unit=unit)


SURVEY = choice(
    "bonus-survey",
    "Reveal a system",
    lambda use: reveal(use.g, use.seat, use["system"]),
    One("system", "Which system?", _unrevealed),
    late=True,
)
RESCAN = choice(
    "bonus-rescan",
    "Explore a system again",
    lambda use: explore_again(use.g, use.seat, use["unit"]),
    One("unit", "With which ship?", _scanners),
    late=True,
)

_PROTECTION = (
    "simple-armour simple-shield hologram-field",
    "improved-armour improved-shield heavy-armour shield-capacitors",
    "advanced-armour advanced-shield absorption-shield gravity-shield silksteel-armour regenerative-armour "
    "planetary-shield",
)

DEFINITIONS = [
    technology("drives-1", "Antriebe", 1, "", unlocks="route thrusters", bonus=("a free trade route", ROUTE.offer)),
    technology(
        "drives-2",
        "Antriebe",
        2,
        "Your ships have +1 strategic movement, except fighters, bombers and starbases.",
        MOVEMENT.add(1, when=_has_fusion_drive),
        unlocks="rotation-drive tritium-injection",
        bonus=FREE_PART,
    ),
    technology(
        "drives-3",
        "Antriebe",
        3,
        "Your ships reach any of your gates from anywhere for 1 movement, except fighters and bombers.",
        unlocks="lifeline gate",
        bonus=("two free gates, in two systems", offers(GATE, 2)),
    ),
    *(
        technology(f"protection-{tier}", "Schutz", tier, "", unlocks=unlocks, bonus=FREE_PART)
        for tier, unlocks in enumerate(_PROTECTION, 1)
    ),
    technology(
        "sensors-1",
        "Sensoren",
        1,
        "",
        unlocks="sensors",
        bonus=("before movement, reveal a system next to one of your research ships; its event waits", SURVEY.offer),
    ),
    technology(
        "sensors-2",
        "Sensoren",
        2,
        "Your sensors detect cloaked ships in their system, and there draw two events of a safe deck to choose from.",
        bonus=("one research ship draws another event in its system, or adds a stage to its anomaly", RESCAN.offer),
    ),
    technology(
        "sensors-3",
        "Sensoren",
        3,
        "Your sensors also work in adjacent systems, and take no slot.",
        bonus=("each research ship may draw another event in its system, or add a stage to its anomaly", _rescan_all),
    ),
]
