"""Ships and ground units on the map."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import planet_owners
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line, remembered
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import EXTRA_PARTS, UNIT_DESTROYED, UNIT_PLACED
from starledger.domain.games.sternenkinder.campaign.state import designs
from starledger.domain.games.sternenkinder.campaign.state.holdings import next_serial
from starledger.domain.games.sternenkinder.campaign.state.relations import hostile
from starledger.domain.games.sternenkinder.units.ground import GroundUnit
from starledger.domain.games.sternenkinder.units.parts import WEAPONS
from starledger.domain.games.sternenkinder.units.ships import Ship

# `id`, `owner`, `design` and `serial`, then any marks: `aboard`, `damage`, `mercenary`, `passive`, `card` and so on.
# The design is a ground unit, a finished ship, or a hull, which stands for the owner's blueprint (`-2`: its variant).
Unit = dict[str, Any]

# For each system, in order of arrival.
UNITS = Value[list[Unit]]("units", [])
OCCUPIED = Value[list[str]]("occupied", [])
# For each system: the seat that owns its outpost or wonder.
CLAIM = Value[int | None]("claim", None)

AS_RESEARCH_SHIP = Gathered("as-research-ship", "unit")

_PLACED = Line("unit-placed", "{unit} of {seat} appears at {system}.")
_DESTROYED = Line("unit-destroyed", "{unit} of {seat} is destroyed at {system}.")


def units_at(g: Galaxy, system: str, seat: int | None = None) -> list[Unit]:
    units = g.get(UNITS[system])
    return units if seat is None else [unit for unit in units if unit["owner"] == seat]


@remembered(UNITS)
def _index(g: Galaxy) -> dict[str, tuple[str, Unit]]:
    return {unit["id"]: (system, unit) for system in g.get(OCCUPIED) for unit in g.get(UNITS[system])}


@remembered(UNITS)
def units_of(g: Galaxy, seat: int) -> list[tuple[str, Unit]]:
    """With their systems, oldest first."""
    return sorted((found for found in _index(g).values() if found[1]["owner"] == seat), key=lambda it: it[1]["serial"])


def find(g: Galaxy, unit_id: str) -> tuple[str, Unit] | None:
    return _index(g).get(unit_id)


def among(g: Galaxy, system: str, unit_ids: Collection[str]) -> list[Unit]:
    """Those of them that are in the system."""
    return [unit for unit in g.get(UNITS[system]) if unit["id"] in unit_ids]


def is_ship(unit: Unit) -> bool:
    return designs.is_ship(unit["design"])


def design(g: Galaxy, unit: Unit) -> Ship | GroundUnit:
    """The mark `fitted` stands in for the owner's blueprint."""
    if fitted := unit.get("fitted"):
        sensors = designs.sensor_level(g, unit["owner"])
        return designs.fitted_with(unit["design"], tuple(fitted["weapons"]), tuple(fitted["parts"]), sensors)
    return designs.design_of(g, unit["owner"], unit["design"])


def parts(g: Galaxy, system: str, unit: Unit) -> list[str]:
    built = design(g, unit)
    about = {"system": system, "design": unit["design"], "hull": designs.hull_of(unit["design"]), "unit": unit}
    extra = [part for given in EXTRA_PARTS.all(g, unit["owner"], **about) for part in given]
    return [*(built.parts if isinstance(built, Ship) else ()), *unit.get("parts", ()), *extra]


def is_warship(unit: Unit) -> bool:
    return designs.is_warship(unit["design"])


def is_research_ship(unit: Unit) -> bool:
    return unit["design"] in ("research-ship", "research-ship-2", "plover")


def can_research(g: Galaxy, unit: Unit) -> bool:
    """A research ship, or one that counts as such wherever that helps."""
    return is_research_ship(unit) or AS_RESEARCH_SHIP.holds(g, unit["owner"], unit=unit)


def is_armed(g: Galaxy, unit: Unit) -> bool:
    built = design(g, unit)
    return isinstance(built, Ship) and bool(built.weapons)


def can_bombard(g: Galaxy, unit: Unit) -> bool:
    built = design(g, unit)
    if not isinstance(built, Ship) or unit.get("spares_planets"):
        return False
    massive = built.keywords.get("massive_bombardment")
    return any(WEAPONS[it].keywords.get("bombard") or (massive and WEAPONS[it].size == "C") for it in built.weapons)


def has_researcher(g: Galaxy, ships: Iterable[Unit]) -> bool:
    return any(can_research(g, ship) for ship in ships)


def fleet(g: Galaxy, system: str, seat: int) -> list[Unit]:
    return [unit for unit in g.get(UNITS[system]) if unit["owner"] == seat and is_ship(unit)]


def army(g: Galaxy, system: str, seat: int) -> list[Unit]:
    """Those on the planet, not those aboard a ship."""
    return [unit for unit in units_at(g, system, seat) if not is_ship(unit) and "aboard" not in unit]


def research_ships(g: Galaxy, seat: int) -> list[tuple[str, Unit]]:
    return [(system, unit) for system, unit in units_of(g, seat) if can_research(g, unit)]


def military(g: Galaxy, seat: int) -> list[tuple[str, Unit]]:
    return [(system, unit) for system, unit in units_of(g, seat) if not designs.is_civil(unit["design"])]


def hostile_units(g: Galaxy, system: str, seat: int) -> list[Unit]:
    return [unit for unit in g.get(UNITS[system]) if unit["owner"] != seat and hostile(g, unit["owner"], seat)]


def is_threatened(g: Galaxy, system: str, seat: int) -> bool:
    """By hostile units. Passive ones, such as the Kosme's at a watch, threaten nobody."""
    return any(not unit.get("passive") for unit in hostile_units(g, system, seat))


def is_hidden(g: Galaxy, system: str, unit: Unit) -> bool:
    """Cloaked and undetected."""
    return "detected" not in unit and "cloak" in parts(g, system, unit)


def stands_guard(g: Galaxy, system: str, unit: Unit) -> bool:
    """Whether it can be in another player's way."""
    return "aboard" not in unit and not unit.get("passive") and not is_hidden(g, system, unit)


def controller(g: Galaxy, system: str) -> int | None:
    """SKC-15."""
    if system in planet_owners(g):
        return planet_owners(g)[system]
    ships = [unit for unit in g.get(UNITS[system]) if is_ship(unit) and not is_hidden(g, system, unit)]
    if any(unit["owner"] == NEUTRAL for unit in g.get(UNITS[system])):
        return None
    owners = {unit["owner"] for unit in [unit for unit in ships if is_warship(unit)] or ships}
    return g.get(CLAIM[system]) if not owners else owners.pop() if len(owners) == 1 else None


def holder(g: Galaxy, system: str) -> int | None:
    """The player who controls it with a warship."""
    seat = controller(g, system)
    ships = [] if seat is None else fleet(g, system, seat)
    return seat if any(is_warship(ship) and not is_hidden(g, system, ship) for ship in ships) else None


def _set_units(g: Galaxy, system: str, units: list[Unit]) -> None:
    if not units:
        g.remove(OCCUPIED, system)
    elif system not in g.get(OCCUPIED):
        g.append(OCCUPIED, system)
    g.set(UNITS[system], units)


def place_unit(g: Galaxy, seat: int, system: str, design: str, *, quietly: bool = False, **marks: Any) -> Unit:
    serial, tag = next_serial(g, seat)
    unit = {"id": f"{design.removesuffix('-2')}-{tag}", "owner": seat, "design": design, "serial": serial, **marks}
    _set_units(g, system, [*units_at(g, system), unit])
    if not quietly:
        _PLACED(g, seat=seat, system=system, unit=unit["id"])
    UNIT_PLACED.fire(g, seat, system=system, design=design, unit=unit)
    return unit


def place_fleet(g: Galaxy, seat: int, system: str, designs: Mapping[str, int], **marks: Any) -> list[Unit]:
    return [place_unit(g, seat, system, design, **marks) for design, count in designs.items() for _ in range(count)]


def restore_units(g: Galaxy, system: str, records: Iterable[Unit]) -> None:
    """Those that were taken off the map come back as they were."""
    _set_units(g, system, [*units_at(g, system), *records])


def change_unit(g: Galaxy, unit_id: str, **changes: Any) -> None:
    """A mark that is set to None goes."""
    if found := find(g, unit_id):
        changed = {name: value for name, value in (found[1] | changes).items() if value is not None}
        _set_units(g, found[0], [changed if unit["id"] == unit_id else unit for unit in units_at(g, found[0])])


def with_cargo(records: Iterable[Unit], unit_ids: Iterable[str]) -> list[Unit]:
    wanted = set(unit_ids)
    return [unit for unit in records if unit["id"] in wanted or unit.get("aboard") in wanted]


def _going_and_staying(g: Galaxy, system: str, unit_ids: Iterable[str]) -> tuple[list[Unit], list[Unit]]:
    units = units_at(g, system)
    going = with_cargo(units, unit_ids)
    return going, [unit for unit in units if unit not in going]


def move_units(g: Galaxy, unit_ids: Iterable[str], source: str, system: str) -> None:
    """With what they carry. Nothing is revealed or triggered."""
    going, staying = _going_and_staying(g, source, unit_ids)
    _set_units(g, source, staying)
    _set_units(g, system, [*units_at(g, system), *going])


def remove_unit(g: Galaxy, unit_id: str) -> None:
    """Quietly, with what it carries."""
    if found := find(g, unit_id):
        _set_units(g, found[0], _going_and_staying(g, found[0], [unit_id])[1])


def destroy_unit(g: Galaxy, unit_id: str, by: int | None = None) -> None:
    if found := find(g, unit_id):
        system = found[0]
        going, staying = _going_and_staying(g, system, [unit_id])
        _set_units(g, system, staying)
        for unit in going:
            _DESTROYED(g, seat=unit["owner"], system=system, unit=unit["id"])
            UNIT_DESTROYED.fire(g, unit["owner"], system=system, design=unit["design"], unit=unit, by=by)
