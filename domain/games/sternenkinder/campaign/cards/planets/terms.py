"""The conditions and queries that several chains share. `use.at` is the planet."""

from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import put
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICAL_KINDS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.points import (
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.rules import sensors
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of
from starledger.domain.games.sternenkinder.campaign.state import designs, ledger, operatives, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS

MONEY, FOOD, RESEARCH, CULTURE = planets.RESOURCE_BUILDINGS
CAPACITY = planets.CAPACITY_BUILDINGS
DEFENCES = ("fortress", "missile-base", "planetary-shield")
CLANS = ("kleptocracy", "kakistocracy")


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
    return GROUND_UNITS[design].kind if design in GROUND_UNITS else designs.hull_of(design)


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
    return bool(army(use))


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


def is_vehicle(design: str) -> bool:
    return kind_of(design) not in INFANTRY_CLASS


def setting(id: str, label: str, ask: Ask) -> Action:
    """A choice of the end phase, made ahead. It stands until it is changed, under the name of its detail."""
    return Action(id, label, lambda use: put(use, ask.name, use[ask.name]), [ask], once="round")


def army(use: Use) -> list[units.Unit]:
    return units.army(use.g, use.at, use.seat)


def never(use: Use) -> bool:
    """For an option that is not ordered, but comes about."""
    return False
