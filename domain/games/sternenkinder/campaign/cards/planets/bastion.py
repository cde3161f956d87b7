"""Bastion: a rain of meteorites, and an asteroid that will break the planet."""

from collections.abc import Iterator
from dataclasses import replace

import orjson

from starledger._core import Battle
from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.evacuation import evacuation
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, complete, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bump, done, get, put, sets, until
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.cards import Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_UPKEEP,
    COST,
    EXTRA_PARTS,
    GAINED,
    INCOME,
    MOVEMENT,
    PHASE_START,
    UNIT_UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules.exploration import replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.paths import BARRED, usable_routes
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, ledger, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.engagements import engagement_of
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, guns, line_up
from starledger.domain.games.sternenkinder.campaign.state.outfitting import EXTRA_SLOTS
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.parts import WEAPONS
from starledger.domain.games.sternenkinder.units.ships import SHIPS, Ship

SMALL = ("fighter", "bomber")
ASTEROID = SHIPS["rogue-asteroid"]
# The most hull that the engine takes.
_ENDLESS = 1000

_SALVO = Line("bastion-salvo", "{seat} fires on the asteroid at {system}: {damage} damage, of {hull} needed.")


def _meteorites(use: Use) -> None:
    for unit in units.army(use.g, use.at, use.seat):
        if not unit.get("meteorite_proof"):
            units.destroy_unit(use.g, unit["id"])
    for building in planets.in_slots(use.g, use.at):
        if not building.get("falcons"):
            planets.remove_building(use.g, building["id"])


def _military(use: Use) -> list[units.Unit]:
    return [unit for unit in units.units_at(use.g, use.at, use.seat) if not designs.is_civil(unit["design"])]


def _damage_types(use: Use) -> Iterator[str]:
    for built in (units.design(use.g, unit) for unit in _military(use)):
        if isinstance(built, Ship):
            yield from (WEAPONS[weapon].type for weapon in built.weapons)
        else:
            yield from (built.against_vehicles or {}).get("damage", ())


def _samplers(use: Use) -> int:
    return min(4, len(_military(use)) - t.count(use, *SMALL))


def _promote_falcons(use: Use) -> None:
    for building in planets.in_slots(use.g, use.at):
        if building.get("falcons"):
            planets.change_building(use.g, building["id"], level=min(3, building["level"] + 1))
    put(use, "waiting", [it | {"level": it["level"] + 1} for it in get(use, "waiting", ())])


def _count_down(use: Use) -> None:
    if get(use, "sighted") == use.g.round or bump(use, "countdown", -1):
        return
    for unit in units.army(use.g, use.at, use.seat):
        units.destroy_unit(use.g, unit["id"])
    planets.destroy_colony(use.g, use.at)
    replace_tile(use.g, use.at, "asteroids")


def _salvo(use: Use, ships: list[units.Unit], *, with_guns: bool) -> int:
    """As in a bombardment, each unit attacks once from close by. The target outlasts it, so that all damage counts."""
    g, ids = use.g, [ship["id"] for ship in ships]
    fight = Fight(use.at, "mock", "space", [[use.seat], [NEUTRAL]], [ids, []], [[], [ASTEROID.id]])
    sides = line_up(g, fight)
    for gun in guns(g, use.at, use.seat) if with_guns else ():
        # Only ships fire in a bombardment.
        gun.refit(size="HS", keywords={"site": None})
        sides[0].members.append(gun)
    sides[1].members[0].refit(hull=_ENDLESS)
    events: list[Json] = []
    if sides[0].members:
        engagement = engagement_of(g, fight, sides)
        battle = Battle(replace(engagement, mission=engagement.mission | {"bombardment": True, "quick": False}).json)
        while battle.report() is None:
            battle.play(
                lambda side, faces, count: [g.roll(faces) - 1 for _ in range(count)],
                lambda event: events.append(orjson.loads(event)[0]),
            )
    target = len(sides[0].members)
    damage: int = sum(it["hull"] for it in events if it["event"] == "damaged" and it["unit"] == target)
    _SALVO(g, seat=use.seat, system=use.at, damage=damage, hull=ASTEROID.hull)
    return damage


def _counter_strike(use: Use) -> None:
    for key, ships in (("3b3", t.units_of_kind(use, *SMALL)), ("3c3", units.fleet(use.g, use.at, use.seat))):
        if get(use, f"{key}-begun"):
            put(use, f"{key}-begun", False)
            put(use, "damage", _salvo(use, ships, with_guns=key == "3c3"))
            if get(use, "damage") >= ASTEROID.hull:
                complete(use, key)


def _can_strike(has_weapons: Test) -> Test:
    return lambda use: not (get(use, "3b3-begun") or get(use, "3c3-begun")) and has_weapons(use)


def _is_armed(use: Use) -> bool:
    ships = units.fleet(use.g, use.at, use.seat)
    return any(units.is_armed(use.g, ship) for ship in ships) or bool(guns(use.g, use.at, use.seat))


def _flies_as_a_falcon(use: Use) -> bool:
    """Not from a hangar, where it would slow its carrier down."""
    unit, built = use["unit"], units.design(use.g, use["unit"])
    is_small = designs.hull_of(unit["design"]) in SMALL
    return is_small and "aboard" not in unit and isinstance(built, Ship) and not built.strategic


def _is_off_the_lanes(use: Use) -> bool:
    if not _flies_as_a_falcon(use):
        return False
    return not (systems.is_planet(use.g, use["system"]) or use["system"] in usable_routes(use.g, use.seat))


def _is_a_base(use: Use) -> bool:
    return t.kind_of(use.get("design", "")) in ("starbase", "anti-orbital-gun")


DEFINITIONS = chain(
    "bastion",
    Event(
        "Meteorite rain",
        "Meteoritenregen",
        f"{NO_GROWTH} In each end phase, its buildings and ground units are destroyed.",
        restrictions.no_growth(),
        rewards.waiting_buildings(),
        until("1a", t.each_end(_meteorites)),
        Option("a", "Dig bunkers", "Pay 3 money. The meteorites destroy nothing any more.", price={M: 3}),
        Option(
            "b1",
            "Settle the Silver Falcons",
            "Get the permission of a player with a clan government, or spend any political action and 5 money. Gain a "
            "money building that meteorites spare. B2 and B3 each raise it one level.",
            price={M: 5},
            takes=t.any_action,
            permit=t.clans,
            does=rewards.builds(t.MONEY, falcons=True),
        ),
        Option(
            "c1",
            "Recover samples",
            "Have military units here with a projectile and an energy weapon among them. +1 money and +1 research for "
            "each of your military units here but fighters and bombers, up to 4.",
            needs=lambda use: {"projectile", "energy"} <= set(_damage_types(use)),
            lasts=[INCOME.add(_samplers, resource=(M, R))],
        ),
    ),
    Event(
        "A planet breaker nears",
        "Ein Planetenbrecher naht",
        "From the next round on, a countdown of 3 falls in each end phase. At 0, the colony and its army are destroyed "
        "and the system becomes asteroids.",
        GAINED.then(sets("countdown", 3), lambda use: put(use, "sighted", use.g.round)),
        until("3b3 3c3", t.each_end(_count_down, rank=1)),
        Option(
            "a",
            "Set up freight traffic",
            "Join Bastion by routes to planets that yield 7 food in all. The colony can rise in level.",
            needs=lambda use: sum(ledger.produced(use.g, system, F) for system in t.linked(use)) >= 7,
            does=sets("grows"),
        ),
        Option(
            "b2",
            "Train pilots",
            "Have 4 fighters or bombers here. All your fighters and bombers have a veteran crew.",
            needs=lambda use: t.count(use, *SMALL) >= 4,
            does=_promote_falcons,
            keeps=[EXTRA_PARTS.give(["veteran-crew"], hull=SMALL)],
        ),
        Option(
            "c2",
            "Construct defensive weapons",
            "Have a third-level weapons technology. Gain Invasion tactics and 2 anti-orbital guns, which meteorites "
            "spare and which cost no upkeep.",
            needs=t.knows("energy-3", "projectile-3", "missiles-3"),
            gets=[rewards.teaches("invasion-tactics"), rewards.places("anti-orbital-gun", 2, meteorite_proof=True)],
            keeps=[UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("meteorite_proof"))],
        ),
    ),
    Event(
        "Counter-strike",
        "Gegenschlag",
        "The asteroid is a megastructure with 8 hull. In the battle phase, the units named attack it "
        "once. 8 damage destroys it and stops the countdown; otherwise you may try again in the next round.",
        PHASE_START.then(_counter_strike, phase="battles", when=is_still_owned),
        evacuation(),
        Option(
            "b3",
            "Falcons of the sea",
            "Attack with your fighters and bombers here. Gain 2 money for each damage. Your fighters and bombers have "
            "another equipment slot, and can fly by themselves to an adjacent planet or route.",
            needs=_can_strike(lambda use: t.count(use, *SMALL)),
            excludes="3c3",
            gets=accounts.gains(money=lambda use: 2 * get(use, "damage")),
            begins=lambda use: None,
            does=_promote_falcons,
            keeps=[
                EXTRA_SLOTS.give("equipment", hull=SMALL),
                MOVEMENT.add(1, when=_flies_as_a_falcon),
                BARRED.give(when=_is_off_the_lanes),
            ],
        ),
        Option(
            "c3",
            "Bastion of resistance",
            "Attack with all your ships and guns here. Gain 4 money for each damage beyond 8. Your defensive "
            "buildings, anti-orbital guns and starbases cost no upkeep, and here they cost half.",
            needs=_can_strike(_is_armed),
            excludes="3b3",
            gets=accounts.gains(money=lambda use: 4 * (get(use, "damage") - ASTEROID.hull)),
            begins=lambda use: None,
            keeps=[BUILDING_UPKEEP.at_most(0, kind=t.DEFENCES), UNIT_UPKEEP.at_most(0, when=_is_a_base)],
            lasts=[
                COST.times(1, 2, item="building", kind=t.DEFENCES, here=True),
                COST.times(1, 2, item="unit", here=True, when=_is_a_base),
            ],
        ),
    ),
    shown=lambda use: (
        {"countdown": get(use, "countdown")} if get(use, "countdown") and not done(use, "3b3", "3c3") else {}
    ),
)
