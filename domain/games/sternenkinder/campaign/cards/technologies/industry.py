"""Capacity, and what it makes cheaper."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import (
    Field,
    capacity_buildings,
    capacity_levels,
    offers,
    own_planets,
    takers,
    upgraded_levels,
)
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES, RESOURCES, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_UPKEEP,
    BUILDING_YIELD,
    CAPACITY_COST,
    COST,
    INCOME_ENTRIES,
    ORDERED,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD, GRADED, UPGRADE, WORK_STARTS
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import BUY_UNIT, is_starbase
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    ledger,
    outfitting,
    planets,
    relations,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains
from starledger.domain.games.sternenkinder.campaign.state.planets import BUILDING_FOR, CAPACITY_BUILDINGS

technology = Field("industry")

_MINED = {"asteroids": M, "nebula": R}


def _mining(use: Use) -> Iterator[ledger.Entry]:
    for system in dict.fromkeys(system for system, _ in units.research_ships(use.g, use.seat)):
        if good := _MINED.get(systems.tile(use.g, system) or ""):
            yield ledger.Entry(good, 2, "card", use.card, system)


def _mining_sites(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    near = {*own_planets(use), *(system for system, _ in units.units_of(g, seat))}
    for system in systems.with_tile(g, *_MINED):
        if not near.isdisjoint(systems.NEIGHBOURS[system]) and units.units_at(g, system) == units.units_at(
            g, system, seat
        ):
            yield system


def _unused(use: Use) -> list[planets.Building]:
    """The capacity buildings there that this card has not used in this round, the smallest first."""
    fresh = (it for it in capacity_buildings(use) if not bills.times_used(use.g, use.seat, f"{use.card}/{it['id']}"))
    return sorted(fresh, key=lambda building: building["level"])


def _use_up(use: Use, levels: int) -> None:
    while levels > 0 and (fresh := _unused(use)):
        building = next((it for it in fresh if it["level"] >= levels), fresh[-1])
        bills.mark_used(use.g, use.seat, f"{use.card}/{building['id']}")
        levels -= building["level"]


def _mass_produce(use: Use) -> None:
    _use_up(use, use["saved"].get(use.card, 0))


def _duplicate(use: Use) -> None:
    _use_up(use, 1)
    BUY_UNIT.effect(use)


def _is_duplicable(design: str) -> bool:
    return not designs.is_civil(design) and not is_starbase(design)


def _offer_duplicate(use: Use) -> None:
    if relations.at_war(use.g, use.seat) and _is_duplicable(use["design"]) and _unused(use):
        DUPLICATE.offer(use, design=use["design"], system=use["system"])


def _regulars(use: Use) -> Iterator[str]:
    """Of a blueprint or a standard design, or ground units; and not hired."""
    for _, unit in units.units_of(use.g, use.seat):
        design = unit["design"]
        regular = design in designs.BLUEPRINT_DESIGNS or designs.is_standard(design) or not designs.is_ship(design)
        if regular and _is_duplicable(design) and not unit.get("mercenary") and "aboard" not in unit:
            yield unit["id"]


def _copy_unit(use: Use) -> None:
    if found := units.find(use.g, use["unit"]):
        units.place_unit(use.g, use.seat, found[0], found[1]["design"])


def _convertible(use: Use) -> int:
    return capacity_levels(use) - bills.times_used(use.g, use.seat, f"{use.card}/{use['system']}")


def _convert(use: Use) -> None:
    bills.mark_used(use.g, use.seat, f"{use.card}/{use['system']}", use["amount"])
    accounts.gain(use, {use["product"]: use["amount"]})


def _install_copy(use: Use) -> None:
    outfitting.install(use.g, use.seat, use["design"], use["part"])
    _offer_copy(use)


def _offer_copy(use: Use) -> None:
    if any(takers(use)) and any(accounts.amount(use.g, use.seat, it) for it in CAPACITIES):
        COPY_PART.offer(use, part=use["part"])


def _arsenal(use: Use) -> int:
    g, seat = use.g, use.seat
    return len(units.units_of(g, seat)) + sum(
        len(outfitting.installed(g, seat, it)) for it in g.get(designs.BLUEPRINTS[seat])
    )


def _building_levels(use: Use) -> int:
    return sum(building["level"] for _, building in planets.buildings_of(use.g, use.seat))


_CAPACITY = One("capacity", "With which capacity?", CAPACITIES)
PROSPECTOR = choice(
    "bonus-prospector",
    "Take a free research ship in asteroids or a nebula",
    lambda use: units.place_unit(use.g, use.seat, use["system"], use["design"]),
    One("design", "Of which blueprint?", ("research-ship", "research-ship-2")),
    One("system", "Where?", _mining_sites),
)
DUPLICATE = BUY_UNIT.variant(
    "duplicate", "Duplicate the new unit for its capacity alone", effect=_duplicate, price={}, spare="", when=_unused
)
COPY_UNIT = choice("bonus-duplicate", "Duplicate a unit for free", _copy_unit, One("unit", "Which unit?", _regulars))
CONVERT = Action(
    "convert-capacity",
    "Turn capacity into resources",
    _convert,
    [
        One("system", "On which planet?", lambda use: (it for it in own_planets(use) if capacity_buildings(use, it))),
        _CAPACITY,
        Many("amount", "How much?", 1, _convertible),
        One("product", "Into what?", lambda use: (it for it in RESOURCES if ledger.produced(use.g, use["system"], it))),
    ],
    when=lambda use: any(accounts.amount(use.g, use.seat, it) for it in CAPACITIES),
    price=lambda use: {use["capacity"]: use["amount"]},
    in_debt=True,
)
COPY_PART = Action(
    "copy-part",
    "Install another {part} for 1 capacity",
    _install_copy,
    [One("design", "On which blueprint?", takers), _CAPACITY],
    price=lambda use: {use["capacity"]: 1},
)

DEFINITIONS = [
    technology(
        "automated-factories",
        "Automatisierte Fabriken",
        1,
        "Factories and shipyards can be built at level 2, or upgraded to it.",
        permits=[f"{kind}-2" for kind in CAPACITY_BUILDINGS],
        bonus=(
            "upgrade one of them to level 2 for free",
            UPGRADE.free(
                "bonus-automation",
                "Upgrade a capacity building for free",
                only={"kind": CAPACITY_BUILDINGS, "level": 2},
            ).offer,
        ),
    ),
    technology(
        "advanced-exploitation",
        "Fortschrittliche Ausbeutung",
        1,
        "Where you have a capacity building, buildings cost 1 less, and warships 1 money less for each level of your "
        "capacity buildings there, down to 1.",
        COST.add(-1, item="building", when=capacity_buildings),
        COST.add(
            lambda use: -capacity_levels(use),
            least=1,
            item="unit",
            when=lambda use: use.get("design") and designs.is_warship(use["design"]),
        ),
        bonus=(
            "a free capacity building of level 1",
            BUILD.free(
                "bonus-exploitation",
                "Build a capacity building for free",
                only={"kind": CAPACITY_BUILDINGS, "level": 1},
            ).offer,
        ),
    ),
    technology(
        "mass-production",
        "Massenproduktion",
        2,
        "Once a round, each capacity building lowers the capacity needed for one building or unit in its system by up "
        "to its level.",
        CAPACITY_COST.add(
            lambda use: -sum(it["level"] for it in _unused(use)), least=0, action=(BUILD.id, UPGRADE.id, BUY_UNIT.id)
        ),
        WORK_STARTS.then(_mass_produce),
        needs="automated-factories",
        bonus=(
            "a free capacity or resource building",
            BUILD.free(
                "bonus-production", "Build a capacity or resource building for free", only={"kind": GRADED}
            ).offer,
        ),
    ),
    technology(
        "robotisation",
        "Robotronisierung",
        2,
        "Capacity buildings cost 1 money less in upkeep, down to 1. Each round, for each level of your capacity "
        "buildings on a planet, you may turn 1 capacity into 1 of a resource that is produced there.",
        BUILDING_UPKEEP.add(-1, least=1, kind=CAPACITY_BUILDINGS, resource=M),
        CONVERT,
        needs="automated-factories",
        unlocks="logistics-centre",
        bonus=(
            "2 money for each capacity building of level 2, and 4 for each of level 3",
            gains(money=lambda use: 2 * upgraded_levels(use, CAPACITY_BUILDINGS)),
        ),
    ),
    technology(
        "exotic-mining",
        "Exotischer Materialienabbau",
        2,
        "Each asteroid field with a research ship of yours yields 2 money, and each such nebula 2 research. Your "
        "money, research and culture buildings yield 1 more.",
        INCOME_ENTRIES.give(_mining),
        *(BUILDING_YIELD.add(1, kind=BUILDING_FOR[good], resource=good) for good in RESOURCES if good != F),
        needs="advanced-exploitation",
        bonus=(
            "up to two research ships, in asteroids or nebulae with no foreign units next to your units or planets",
            offers(PROSPECTOR, 2),
        ),
    ),
    technology(
        "war-economy",
        "Kriegswirtschaft",
        3,
        "At war, each capacity building can once a round duplicate a military unit just built in its system. The "
        "duplicate costs only its capacity.",
        ORDERED.then(_offer_duplicate, action=BUY_UNIT.id),
        needs="mass-production",
        bonus=("duplicate one of your regular military units for free", COPY_UNIT.offer),
    ),
    technology(
        "military-industrial-complex",
        "Wehrtechnischer-industrieller Komplex",
        3,
        "When you pay for a part, each ground or space capacity that you add installs it once more, on any blueprint. "
        "Where you have a capacity building, standard designs cost 1 money less for each size class, down to 1.",
        ORDERED.then(_offer_copy, action="install", when=lambda use: not use.get("free")),
        COST.add(
            lambda use: -designs.size_class(use["design"]),
            least=1,
            item="unit",
            when=lambda use: designs.is_standard(use.get("design")) and capacity_buildings(use),
        ),
        needs="mass-production",
        name="Military-industrial complex",
        bonus=(
            "1 money for each of your units and installed parts, and 1 food for each level of your buildings",
            gains(money=_arsenal, food=_building_levels),
        ),
    ),
    technology(
        "heavy-industry",
        "Hochindustrie",
        4,
        "Resource and capacity buildings can be built at level 3, or upgraded to it.",
        needs="robotisation refineries",
        permits=[f"{kind}-3" for kind in GRADED],
        bonus=(
            "upgrade one of them to level 3 for free",
            UPGRADE.free("bonus-heavy-industry", "Upgrade a building to level 3 for free", only={"level": 3}).offer,
        ),
    ),
]
