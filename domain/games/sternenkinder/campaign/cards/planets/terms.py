"""The conditions, restrictions and rewards that several chains share. `use.at` is the planet."""

from collections.abc import Callable, Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Option, bump, get, put
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import change_favour
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICAL_KINDS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BUILDING_YIELD,
    COST,
    LEVEL_CHANGED,
    LIMIT,
    ORDERED,
    PHASE_END,
    PHASE_START,
    PLANET_YIELD,
    STEP_RESOLVED,
    UNIT_PLACED,
)
from starledger.domain.games.sternenkinder.campaign.rules import sensors
from starledger.domain.games.sternenkinder.campaign.rules.building import HUB_FACTOR
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of
from starledger.domain.games.sternenkinder.campaign.rules.research import grant_technology
from starledger.domain.games.sternenkinder.campaign.state import designs, ledger, operatives, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.fights import STAGED
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS

MONEY, FOOD, RESEARCH, CULTURE = planets.RESOURCE_BUILDINGS
CAPACITY = planets.CAPACITY_BUILDINGS
DEFENCES = ("fortress", "missile-base", "planetary-shield")
CLANS = ("kleptocracy", "kakistocracy")
NO_GROWTH = "The colony cannot rise in level."
CLOSED = "All building slots are closed."


def level(use: Use) -> int:
    return planets.level(use.g, use.at)


def buildings(use: Use, *kinds: str, at_least: int = 1) -> list[planets.Building]:
    """The active ones in its slots."""
    standing = planets.in_slots(use.g, use.at)
    return [it for it in planets.active(use.g, use.at, *kinds) if it in standing and it["level"] >= at_least]


def count(use: Use, *kinds: str) -> int:
    """The seat's units here of these hulls or kinds of ground unit."""
    return len(units_of_kind(use, *kinds))


def units_of_kind(use: Use, *kinds: str) -> list[units.Unit]:
    return [unit for unit in units.units_at(use.g, use.at, use.seat) if kind_of(unit["design"]) in kinds]


def kind_of(design: str) -> str:
    return GROUND_UNITS[design].kind if design in GROUND_UNITS else units.hull_of(design)


def has(*kinds: str, level: int = 1) -> Test:
    return lambda use: buildings(use, *kinds, at_least=level)


def knows(*technologies: str) -> Test:
    """Any of them."""
    return lambda use: any(holds(use.g, use.seat, technology) for technology in technologies)


def produces(good: str, amount: int, *, by_buildings: bool = False) -> Test:
    return lambda use: ledger.produced(use.g, use.at, good, by_buildings=by_buildings) >= amount


def both(one: Test, other: Test) -> Test:
    return lambda use: one(use) and other(use)


def researchers(use: Use) -> list[units.Unit]:
    return [unit for unit in units.fleet(use.g, use.at, use.seat) if units.can_research(use.g, unit)]


def scans(grade: int) -> Test:
    return lambda use: any(sensors.sensors_of(use.g, use.at, ship) >= grade for ship in researchers(use))


def has_diplomat(use: Use) -> bool:
    return operatives.is_present(use.g, use.seat, operatives.DIPLOMAT, use.at)


def can_bombard(use: Use) -> bool:
    return any(units.can_bombard(use.g, unit) for unit in units.fleet(use.g, use.at, use.seat))


def has_army(use: Use) -> bool:
    return bool(units.army(use.g, use.at, use.seat))


def takes_a_slot(use: Use) -> bool:
    """For a part on a building's order. Routes and gates are not on the planet."""
    return bool(planets.KINDS[use["kind"]].get("slot", True))


def linked(use: Use) -> list[str]:
    """The seat's other planets that routes join to this one."""
    reached = routes.reached(use.g, use.seat)
    return (
        [it for it in planets.planets(use.g, use.seat) if it in reached and it != use.at] if use.at in reached else []
    )


def is_clan(use: Use) -> bool:
    return government_of(use.g, use.seat) in CLANS


def clans(use: Use) -> list[int]:
    return [other for other in use.g.players if is_clan(use.by(other))]


def any_action(use: Use) -> str:
    """A typed action goes before a free one."""
    return next((kind for kind in POLITICAL_KINDS if bills.actions_left(use.g, use.seat, kind) > 0), "free")


def each_end(*effects: Effect, rank: int = 0) -> Part:
    """Each effect runs only while the colony stands."""

    def run(use: Use) -> None:
        for effect in effects:
            if planets.owner(use.g, use.at) == use.seat != NEUTRAL:
                effect(use)

    return PHASE_START.then(run, phase="end", rank=rank)


def no_growth() -> list[Part]:
    """Until `grows` is set. Each of `rises` allows one level to be bought."""

    def is_stunted(use: Use) -> bool:
        return not get(use, "grows")

    return [
        LIMIT.at_most(lambda use: level(use) + get(use, "rises"), what="level", here=True, when=is_stunted),
        ORDERED.then(lambda use: bump(use, "rises", -1), action="raise-level", here=True),
    ]


def closed_slots() -> Part:
    """Only the `slots` that options have opened, until `builds` is set."""
    return LIMIT.set(lambda use: max(get(use, "slots"), use["base"] * get(use, "builds")), what="slots", here=True)


def no_yield() -> Part:
    return PLANET_YIELD.at_most(0, here=True, when=lambda use: not get(use, "yields"))


def deadly_ground(is_doomed: Callable[[Use, str], object]) -> list[Part]:
    """Ground units whose design fits are destroyed as soon as they stand here, and so are not sold here."""

    def purge(use: Use) -> None:
        for unit in units.units_at(use.g, use.at):
            if not units.is_ship(unit) and "aboard" not in unit and is_doomed(use, unit["design"]):
                units.destroy_unit(use.g, unit["id"])

    return [
        UNIT_PLACED.then(purge, here=True, reach="anyone"),
        PHASE_END.then(purge, phase=("movement", "battles")),
        BAN.give(
            item="unit",
            here=True,
            when=lambda use: not designs.is_ship(use["design"]) and is_doomed(use, use["design"]),
        ),
    ]


def is_vehicle(design: str) -> bool:
    return kind_of(design) not in INFANTRY_CLASS


def regular(use: Use) -> None:
    for name in ("grows", "builds", "yields"):
        put(use, name)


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
        if not _has_its_one(use, use.at, waiting[0]["kind"]):
            planets.add_building(use.g, use.seat, use.at, **waiting[0])


def _has_its_one(use: Use, system: str, kind: str) -> bool:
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
        if site := next((it for it in free if not _has_its_one(use, it, building["kind"])), None):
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


def setting(id: str, label: str, ask: Ask) -> Action:
    """A choice of the end phase, made ahead. It stands until it is changed, under the name of its detail."""
    return Action(id, label, lambda use: put(use, ask.name, use[ask.name]), [ask], once="round")


def army(use: Use) -> list[units.Unit]:
    return units.army(use.g, use.at, use.seat)


def never(use: Use) -> bool:
    """For an option that is not ordered, but comes about."""
    return False


def call_off(use: Use, tag: str) -> None:
    """An attack that is staged for this battle phase."""
    use.g.set(STAGED, [it for it in use.g.get(STAGED) if (it["at"], it["tag"]) != (use.at, tag)])


def builds_one(kind: str) -> Effect:
    """Of a kind that a planet has only once."""
    return lambda use: any(it["kind"] == kind for it in planets.in_slots(use.g, use.at)) or builds(kind)(use)
