"""Planets: who owns them, their levels and their buildings."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import PLANETS, planet_owners
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, momentary, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, SCAP, Goods
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import BUILT, COLONISED, LEVEL_CHANGED, LIMIT, PLANET_LOST
from starledger.domain.games.sternenkinder.campaign.state import systems
from starledger.domain.games.sternenkinder.campaign.state.holdings import next_serial

# `id`, `owner`, `kind`, `level` and `serial`, then any marks. With `off` it is inactive, and `slotless` takes no slot.
Building = dict[str, Any]

LEVEL = Value("level", 0)
FOUNDER = Value[int | None]("founder", None)
# For each seat. Another that it settles, once its people are gone, is a colony.
HOME_WORLD = Value("home-world", "")
# For each system, oldest first. Gates and embassies stand here too, so the owner need not be the planet's.
BUILDINGS = Value[list[Building]]("buildings", [])
# For each system: the seats that are blockaded there (SKC-119).
BLOCKADED = Value[list[int]]("blockaded", [])
# For each seat: the planets that it wants to produce before the others (SKC-29).
PREFERRED = Value[list[str]]("preferred", [])

KINDS: dict[str, dict[str, Any]] = HOUSE["buildings"]
# The kind of building that yields each resource and capacity.
BUILDING_FOR = {good: kind for kind, facts in KINDS.items() for good in facts.get("yields", ())}
RESOURCE_BUILDINGS = tuple(BUILDING_FOR[good] for good in RESOURCES)
CAPACITY_BUILDINGS = (BUILDING_FOR[GCAP], BUILDING_FOR[SCAP])
TOP_LEVEL = 4
HABITAT = "void-habitat"

_TAKE_SLOTS = {kind for kind, facts in KINDS.items() if facts.get("slot", True)}
_YIELDS = {name: dict(zip(RESOURCES, row, strict=True)) for name, row in HOUSE["planets"].items()}
_YIELDS[systems.HOME] = dict(zip(RESOURCES, HOUSE["home"]["yields"], strict=True)) | {
    GCAP: HOUSE["home"]["ground_capacity"],
    SCAP: HOUSE["home"]["space_capacity"],
}

_FOUNDED = Line("founded", "{seat} founds a colony on {system}.")
_LEVEL = Line("level", "{system} is now at level {level}.")
_GONE = Line("colony-gone", "The colony on {system} is gone.")
_RAZED = Line("building-gone", "{building} at {system} is gone.")


def planets(g: Galaxy, seat: int) -> list[str]:
    return g.get(PLANETS[seat])


def owner(g: Galaxy, system: str) -> int | None:
    return planet_owners(g).get(system)


def is_own_home(g: Galaxy, seat: int, system: str) -> bool:
    return systems.tile(g, system) == systems.HOME and g.get(HOME_WORLD[seat]) == system


def colonies(g: Galaxy, seat: int) -> list[str]:
    return [system for system in planets(g, seat) if not is_own_home(g, seat, system)]


def level(g: Galaxy, system: str) -> int:
    return g.get(LEVEL[system])


def home(g: Galaxy, seat: int) -> str:
    """Or the colony that stands in for it (SKC-82). Only for a seat that has a planet."""
    own = planets(g, seat)
    if is_own_home(g, seat, own[0]):
        return own[0]
    return max(own, key=lambda system: (is_own_home(g, seat, system), level(g, system)))


def printed_yield(g: Galaxy, system: str) -> Goods:
    """SKC-14."""
    return _YIELDS.get(systems.tile(g, system) or "", {})


def is_blockaded(g: Galaxy, seat: int, system: str) -> bool:
    return seat in g.get(BLOCKADED[system])


def state_size(g: Galaxy, seat: int) -> int:
    return LIMIT.of(g, seat, HOUSE["colonies"]["state_size"], what="state-size")


@momentary
def producing(g: Galaxy, seat: int) -> list[str]:
    """SKC-29. A void habitat takes no place."""
    own, preferred = planets(g, seat), g.get(PREFERRED[seat])
    counted = [system for system in own if systems.is_planet(g, system)]
    size = state_size(g, seat)
    if len(counted) <= size:
        return own
    idle = sorted(counted, key=lambda system: (system not in preferred, not is_own_home(g, seat, system)))
    return [system for system in own if system not in idle[size:]]


@momentary
def slots(g: Galaxy, system: str) -> int:
    seat = owner(g, system)
    return 0 if seat is None else LIMIT.of(g, seat, level(g, system), what="slots", system=system)


def in_slots(g: Galaxy, system: str) -> list[Building]:
    return [it for it in g.get(BUILDINGS[system]) if it["kind"] in _TAKE_SLOTS and "slotless" not in it]


@momentary
def has_free_slot(g: Galaxy, system: str) -> bool:
    return len(in_slots(g, system)) < slots(g, system)


@momentary
def active(g: Galaxy, system: str, *kinds: str) -> list[Building]:
    """Without those that are switched off or beyond the slots (SKC-41)."""
    found = [it for it in g.get(BUILDINGS[system]) if (not kinds or it["kind"] in kinds) and not it.get("off")]
    beyond = in_slots(g, system)[slots(g, system) :] if found else []
    return [it for it in found if it not in beyond] if beyond else found


@remembered(BUILDINGS)
def built_up(g: Galaxy) -> list[str]:
    return [system for system in systems.SYSTEMS if g.get(BUILDINGS[system])]


def buildings_of(g: Galaxy, seat: int, *kinds: str) -> list[tuple[str, Building]]:
    """The active ones, with their systems."""
    own = (system for system in built_up(g) if any(it["owner"] == seat for it in g.get(BUILDINGS[system])))
    return [(system, it) for system in own for it in active(g, system, *kinds) if it["owner"] == seat]


def find_building(g: Galaxy, building_id: str) -> tuple[str, Building] | None:
    found = ((system, it) for system in built_up(g) for it in g.get(BUILDINGS[system]) if it["id"] == building_id)
    return next(found, None)


def add_building(g: Galaxy, seat: int, system: str, kind: str, level: int = 1, **marks: Any) -> Building:
    serial, tag = next_serial(g, seat)
    building = {"id": f"{kind}-{tag}", "owner": seat, "kind": kind, "level": level, "serial": serial, **marks}
    g.append(BUILDINGS[system], building)
    BUILT.fire(g, seat, system=system, kind=kind, building=building)
    return building


def change_building(g: Galaxy, building_id: str, **changes: Any) -> None:
    """A mark that is set to None goes."""
    if found := find_building(g, building_id):
        system, old = found
        new = {name: value for name, value in (old | changes).items() if value is not None}
        g.set(BUILDINGS[system], [new if it is old else it for it in g.get(BUILDINGS[system])])


def remove_building(g: Galaxy, building_id: str) -> None:
    if found := find_building(g, building_id):
        g.remove(BUILDINGS[found[0]], found[1])
        _RAZED(g, system=found[0], building=building_id)


def found_colony(g: Galaxy, seat: int, system: str, level: int = 1) -> None:
    g.append(PLANETS[seat], system)
    g.set(FOUNDER[system], seat)
    g.set(LEVEL[system], level)
    _FOUNDED(g, seat=seat, system=system)
    COLONISED.fire(g, seat, system=system)


def top_level(g: Galaxy, seat: int, system: str) -> int:
    """SKC-38."""
    return LIMIT.of(g, seat, TOP_LEVEL if active(g, system, "hub") else TOP_LEVEL - 1, what="level", system=system)


def change_level(g: Galaxy, system: str, by: int) -> None:
    """Checks no upper limit. At 0 a colony is destroyed, but a home world stays at 1 (SKC-41)."""
    seat, before = owner(g, system), level(g, system)
    new = max(before + by, int(systems.tile(g, system) == systems.HOME))
    if seat is None or new == before or systems.tile(g, system) == HABITAT:
        return
    if new == 0:
        destroy_colony(g, system)
        return
    g.set(LEVEL[system], new)
    _LEVEL(g, system=system, level=new)
    LEVEL_CHANGED.fire(g, seat, system=system, level=new, before=before)


def destroy_colony(g: Galaxy, system: str) -> None:
    """A void habitat stands as long as its owner is in the game."""
    seat = owner(g, system)
    if seat is None or (systems.tile(g, system) == HABITAT and seat in g.players):
        return
    g.remove(PLANETS[seat], system)
    g.set(LEVEL[system], 0)
    g.set(FOUNDER[system], None)
    g.set(BUILDINGS[system], [])
    _GONE(g, system=system)
    PLANET_LOST.fire(g, seat, system=system)


def hand_over(g: Galaxy, system: str, seat: int) -> None:
    """With its level, its owner's buildings and the cards that lie there (SKC-82)."""
    before = owner(g, system)
    assert before is not None
    g.remove(PLANETS[before], system)
    g.append(PLANETS[seat], system)
    kept = [it for it in g.get(BUILDINGS[system]) if it["kind"] != "embassy" or it["owner"] != seat]
    g.set(BUILDINGS[system], [it | {"owner": seat} if it["owner"] == before else it for it in kept])
    PLANET_LOST.fire(g, before, system=system)
