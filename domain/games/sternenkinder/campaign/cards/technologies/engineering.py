"""Drives, protection and sensors."""

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import FREE_PART, Field, offers
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.points import MOVEMENT
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD
from starledger.domain.games.sternenkinder.campaign.state import units

technology = Field("engineering")

ROUTE = BUILD.free("bonus-route", "Build a trade route for free", only={"kind": "route"})
GATE = BUILD.free("bonus-gate", "Build an artificial gate for free", only={"kind": "gate"})


def _has_fusion_drive(use: Use) -> bool:
    return units.is_ship(use["unit"]) and use["hull"] not in ("fighter", "bomber", "starbase")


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
    technology("sensors-1", "Sensoren", 1, "", unlocks="sensors", bonus=FREE_PART),
    technology("sensors-2", "Sensoren", 2, "", bonus=FREE_PART),
    technology("sensors-3", "Sensoren", 3, "", bonus=FREE_PART),
]
