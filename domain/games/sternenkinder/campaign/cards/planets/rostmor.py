"""Rostmor: red sand that eats through metal."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    put,
    revealed,
    sets,
    until,
)
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, F, M
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_UPKEEP,
    BUILT,
    COST,
    GAINED,
    INCOME,
    LIMIT,
    ORDERED,
    STEP_RESOLVED,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import ANY_RESOURCE
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, fights, holdings, planets, units

WORST, MOST_SLOTS = 6, 6


def _rust(use: Use) -> int:
    rust: int = 0 if done(use, "2c2") else get(use, "rust")
    return max(rust, int(done(use, "3b3")))


def _corrodes(by: int) -> Effect:
    return lambda use: bump(use, "rust", by, WORST)


def _is_its_upkeep(use: Use) -> bool:
    return use["resource"] in planets.KINDS[use["kind"]].get("upkeep", (F,))


def _one_for_each_building(kind: str) -> Test:
    return lambda use: t.count(use, kind) >= max(1, len(t.buildings(use)))


def _is_doomed(use: Use, design: str) -> bool:
    """The third card calls for war drones."""
    return t.is_vehicle(design) and not (revealed(use) == 3 and t.kind_of(design) == "war-drones")


def _grade(use: Use) -> int:
    return max((it["level"] for it in t.buildings(use, *t.CAPACITY)), default=1)


def _dig(use: Use) -> None:
    rewards.builds(use.get("kind", t.MONEY), _grade(use), mine=True)(use)


def _deepen_mines(use: Use) -> None:
    for building in planets.in_slots(use.g, use.at):
        if building.get("mine") and building["level"] < _grade(use):
            planets.change_building(use.g, building["id"], level=_grade(use))


def _buildable(use: Use) -> Iterator[str]:
    anything = ANY_RESOURCE in holdings.unlocked(use.g, use.seat)
    return (planets.BUILDING_FOR[it] for it in RESOURCES if anything or planets.printed_yield(use.g, use.at).get(it))


def _large_hulls(use: Use) -> int:
    fleet = (unit for _, unit in units.units_of(use.g, use.seat) if units.is_warship(unit))
    return sum(units.design(use.g, unit).hull for unit in fleet if designs.size_class(unit["design"]) > designs.KS)


DEFINITIONS = chain(
    "rostmor",
    Event(
        "Rust-red sand",
        "Rostroter Sand",
        "The rust starts at 1. The upkeep of each building here is higher by the rust; that of a food building is in "
        "food.",
        GAINED.then(sets("rust", 1)),
        rewards.waiting_buildings(),
        BUILDING_UPKEEP.add(_rust, here=True, when=_is_its_upkeep),
        LIMIT.add(lambda use: get(use, "slots"), what="slots", here=True),
        LIMIT.at_most(MOST_SLOTS, what="slots", here=True, when=lambda use: done(use, "2b2")),
        Option(
            "a",
            "Hire cleaners",
            "Have an infantry here for each building, and at least one. Buildings here cost 1 less upkeep.",
            needs=_one_for_each_building("infantry"),
            lasts=[BUILDING_UPKEEP.add(-1, here=True, when=_is_its_upkeep)],
        ),
        Option(
            "b1",
            "Prospect for metals",
            "Have a capacity building here. Gain a slot and a money building, which rises with the level of your best "
            "capacity building here. This rules out C1.",
            needs=t.has(*t.CAPACITY),
            excludes="1c1",
            does=[bumps("slots"), _dig],
            lasts=[ORDERED.then(_deepen_mines, item="building"), STEP_RESOLVED.then(_deepen_mines)],
        ),
        Option(
            "c1",
            "Analyse the soil",
            "Have no building here, and a research ship with improved sensors. Gain 9 research. This rules out B1.",
            needs=t.both(lambda use: not planets.in_slots(use.g, use.at), t.scans(2)),
            excludes="1b1",
            gets=accounts.gains(research=9),
        ),
        then="b1 c1",
    ),
    Event(
        "Rust plague",
        "Rostseuche",
        "After B1, the rust is now 2. It rises by 1 in each end phase and with each new building, up to 6. Vehicles "
        "here are destroyed.",
        GAINED.then(lambda use: put(use, "rust", 1 + done(use, "1b1"))),
        until("2a 2c2", t.each_end(_corrodes(1))),
        until("2c2", BUILT.then(_corrodes(1), here=True), *restrictions.deadly_ground(_is_doomed)),
        Option(
            "a",
            "Import rust steel",
            "Get the permission of a player with a clan government, or spend a treaty action and 5 money for each "
            "building here. The rust falls by 1, and no longer rises in the end phase.",
            price=lambda use: {M: 5 * len(t.buildings(use))},
            takes="treaty",
            permit=t.clans,
            does=_corrodes(-1),
        ),
        Option(
            "b2",
            "Dig an industrial complex",
            "Pay 6 money, and the rust rises by 1. Gain a slot and a resource building that could be built here, "
            "which rises with the level of your best capacity building here. The colony has at most 6 slots.",
            asks=[One("kind", "Which building?", _buildable)],
            price={M: 6},
            does=[_corrodes(1), bumps("slots"), _dig],
        ),
        Option(
            "c2",
            "Develop an anticorrosive",
            "Have Protection III. The rust does no harm any more, and vehicles are safe here.",
            needs=t.knows("protection-3"),
        ),
    ),
    Event(
        "Red gold",
        "Rotes Gold",
        "War drones are now safe here.",
        Option(
            "a",
            "Deploy repair drones",
            "Have a unit of war drones here for each building, and at least one. The rust falls by 1 for each "
            "building.",
            needs=_one_for_each_building("war-drones"),
            does=lambda use: bump(use, "rust", -len(t.buildings(use))),
        ),
        Option(
            "b3",
            "Blast caverns for a hub",
            "The rust rises by 1, and never again counts as less than 1. Gain a slot, and a hub if there is none here.",
            does=[_corrodes(1), bumps("slots"), rewards.builds_one("hub")],
        ),
        Option(
            "c3",
            "Make your own rust steel",
            "Yield 6 money here. Underground actions cost you 2 money less. When a ship of yours loses armour, each "
            "adjacent enemy ship loses 1 armour. Each of your warships but the small ones yields its hull in money.",
            needs=t.produces(M, 6),
            keeps=[
                COST.add(-2, item="underground-action", resource=M),
                fights.BATTLE_SETUP.then(lambda use: use["side"].cards.update(rust_steel=True), theatre="space"),
                INCOME.add(_large_hulls, resource=M),
            ],
        ),
    ),
    shown=lambda use: {"rust": _rust(use)},
)
