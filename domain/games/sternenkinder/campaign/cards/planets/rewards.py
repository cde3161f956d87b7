"""The rewards that several chains share. `use.at` is the planet."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import get, put
from starledger.domain.games.sternenkinder.campaign.cards.planets.terms import DEFENCES, buildings, level
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import change_favour
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    COST,
    LEVEL_CHANGED,
    ORDERED,
    STEP_RESOLVED,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import HUB_FACTOR
from starledger.domain.games.sternenkinder.campaign.rules.research import grant_technology
from starledger.domain.games.sternenkinder.campaign.state import planets, units
from starledger.domain.games.sternenkinder.campaign.state.fights import STAGED
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds


def rise(use: Use) -> None:
    """A free level. The fourth still needs a hub (SKC-39)."""
    if level(use) < planets.TOP_LEVEL - (not buildings(use, "hub")):
        planets.change_level(use.g, use.at, 1)


def builds(kind: str, grade: int = 1, **marks: Any) -> Effect:
    """A free building. The chain's first card needs `waiting_buildings`, since it waits for a slot."""

    def give(use: Use) -> None:
        put(use, "waiting", [*get(use, "waiting", ()), {"kind": kind, "level": grade, **marks}])
        _place_waiting(use)

    return give


def _place_waiting(use: Use) -> None:
    while use.seat != NEUTRAL and (waiting := get(use, "waiting", ())) and planets.has_free_slot(use.g, use.at):
        put(use, "waiting", waiting[1:])
        if not has_its_one(use, use.at, waiting[0]["kind"]):
            planets.add_building(use.g, use.seat, use.at, **waiting[0])


def has_its_one(use: Use, system: str, kind: str) -> bool:
    return kind in ("hub", *DEFENCES) and any(it["kind"] == kind for it in planets.in_slots(use.g, system))


def waiting_buildings() -> list[Part]:
    return [
        ORDERED.then(_place_waiting, when=lambda use: get(use, "waiting")),
        LEVEL_CHANGED.then(_place_waiting, here=True),
        STEP_RESOLVED.then(_place_waiting),
    ]


def upgrade(use: Use, kinds: tuple[str, ...], grade: int = 3) -> None:
    for building in planets.in_slots(use.g, use.at):
        if building["kind"] in kinds and building["level"] < grade:
            planets.change_building(use.g, building["id"], level=grade)


def places(design: str, number: int = 1, **marks: Any) -> Effect:
    return lambda use: units.place_fleet(use.g, use.seat, use.at, {design: number}, **marks)


def teaches(*technologies: str) -> Effect:
    def teach(use: Use) -> None:
        for technology in technologies:
            grant_technology(use.g, use.seat, technology)

    return teach


def pleases(company: str, by: int = 1) -> Effect:
    """Only for a player who has that company or clan."""
    return lambda use: change_favour(use, company, by * holds(use.g, use.seat, company))


def provokes(use: Use) -> None:
    raise_heaven(use.g, seat=use.seat)


def yield_of(use: Use, good: str) -> int:
    """For a part on `BUILDING_YIELD`: that building's yield of another good, before a hub doubles both."""
    about = {name: use[name] for name in ("system", "kind", "level", "building")}
    doubled = BUILDING_YIELD.of(use.g, use.seat, 2 * use["level"], resource=good, **about)
    return doubled // (hub_factor(use) if planets.active(use.g, use["system"], "hub") else 1)


def hub_factor(use: Use) -> int:
    return HUB_FACTOR.of(use.g, use.seat, 2, kind=use["kind"])


def half_price_rounded_up(**keywords: Any) -> list[Part]:
    return [COST.add(1, **keywords), COST.times(1, 2, **keywords)]


def yields_more(kind: str | tuple[str, ...], good: str, amount: Amount, *, here: bool = True) -> Part:
    return BUILDING_YIELD.add(amount, kind=kind, resource=good, here=here)


def call_off(use: Use, tag: str) -> None:
    """An attack that is staged for this battle phase."""
    use.g.set(STAGED, [it for it in use.g.get(STAGED) if (it["at"], it["tag"]) != (use.at, tag)])


def builds_one(kind: str) -> Effect:
    """Of a kind that a planet has only once."""
    return lambda use: any(it["kind"] == kind for it in planets.in_slots(use.g, use.at)) or builds(kind)(use)
