"""Energy weapons, projectile weapons and missiles."""

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import FREE_PART, Field

technology = Field("weapons")

_LINES = {
    ("energy", "Energy weapons", "Energiewaffen"): (
        "light-cannon target-marker",
        "concave-cannon convex-cannon frequency-modulator",
        "flash-fleet-defence focus-beam light-main-gun quantum-light-cannon ure-beam",
    ),
    ("projectile", "Projectile weapons", "Projektilwaffen"): (
        "kinetic-gun interceptor-gun",
        "rapid-fire-gun heavy-gun weak-point-analyser",
        "autocannons broadside kinetic-artillery mass-driver planet-breaker steel-hail-fleet-defence",
    ),
    ("missiles", "Missiles", "Raketen"): (
        "missile-launcher bombs mines decoys",
        "swarm-missiles cluster-bombs torpedo volcano-launcher missile-base",
        "artillery-torpedo multi-core-torpedo nox-bombs storm-torpedoes gate-missile macro-magazine",
    ),
}

DEFINITIONS = [
    technology(f"{stem}-{tier}", german, tier, "", unlocks=unlocks, bonus=FREE_PART, name=name)
    for (stem, name, german), tiers in _LINES.items()
    for tier, unlocks in enumerate(tiers, 1)
]
