"""The option of giving up a colony, which several chains have."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.rewards import has_its_one
from starledger.domain.games.sternenkinder.campaign.cards.planets.terms import level
from starledger.domain.games.sternenkinder.campaign.core.asks import Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.points import (
    LIMIT,
)
from starledger.domain.games.sternenkinder.campaign.state import planets


def _room(use: Use) -> Iterator[str]:
    """Each planet once for each level that it can take. The fourth takes two."""
    for system in planets.planets(use.g, use.seat):
        now = planets.level(use.g, system)
        top = LIMIT.of(use.g, use.seat, planets.TOP_LEVEL, what="level", system=system)
        if system != use.at and now < min(top, planets.TOP_LEVEL):
            yield from [system] * (min(top, planets.TOP_LEVEL) + (top >= planets.TOP_LEVEL) - now)


def _evacuate(use: Use) -> None:
    g, seat, movable = use.g, use.seat, planets.in_slots(use.g, use.at)
    planets.destroy_colony(g, use.at)
    for system in dict.fromkeys(use["systems"]):
        reached = planets.level(g, system) + use["systems"].count(system)
        planets.change_level(g, system, reached - (reached >= planets.TOP_LEVEL) - planets.level(g, system))
    for building in movable:
        free = (it for it in planets.planets(g, seat) if planets.has_free_slot(g, it))
        if site := next((it for it in free if not has_its_one(use, it, building["kind"])), None):
            planets.add_building(g, seat, site, building["kind"], building["level"])


def evacuation() -> Option:
    return Option(
        "a",
        "Evacuate the colony",
        "Give up the colony. Its levels go to your other planets as you choose, where the fourth needs no hub but "
        "takes two. Its buildings go to your planets with free slots, the oldest first.",
        asks=[Some("systems", "Which planets take its levels? Pick one for each level.", _room, 0, level)],
        does=_evacuate,
    )
