"""What a design is to the economy: its hull, class and price, and what fits its blueprint (SKC-57 to SKC-60)."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import get_args

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, momentary
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.state import units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.units.blueprints import SIZES, check_fit
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.notation import SizeClass, read_file
from starledger.domain.games.sternenkinder.units.parts import HULLS, PARTS, WEAPONS, Hull
from starledger.domain.games.sternenkinder.units.ships import SHIPS

UNIT_COSTS = read_file("campaign-units")
# Gives one more slot: "weapon" (the largest again), "shield", "armour", "protection" (either) or "equipment".
EXTRA_SLOTS = Gathered("extra-slots", "hull size")

KS, US, HS, GS, MK = range(1, 6)
# The designs that stand for a player's blueprint. With Advanced construction, the same ids mean the advanced hulls.
BLUEPRINT_DESIGNS = tuple(
    design
    for hull in HULLS.values()
    if not hull.id.startswith("advanced-")
    for design in (hull.id, f"{hull.id}-2")[: 1 + hull.variants]
)

_UNFIT = Line("part-unfit", "{part} no longer fits the {design} blueprint of {seat}, and is removed.")


def is_ship(design: str) -> bool:
    return design in SHIPS or design not in GROUND_UNITS


def is_warship(design: str) -> bool:
    return is_ship(design) and not units.is_civil(design)


def is_standard(design: str) -> bool:
    return design in SHIPS and SHIPS[design].standard


@cache
def size_class(design: str) -> int:
    """From KS to MK, and 0 for a ground unit."""
    size = SHIPS[design].size if design in SHIPS else HULLS[units.hull_of(design)].size if is_ship(design) else None
    return get_args(SizeClass).index(size) + 1 if size else 0


def hull_id(g: Galaxy, seat: int, design: str) -> str:
    """The hull as it is built, advanced or not. Empty for what has none."""
    if design in SHIPS:
        return SHIPS[design].built_on or ""
    hull = design.removesuffix("-2")
    if f"advanced-{hull}" in HULLS and holds(g, seat, "advanced-construction"):
        return f"advanced-{hull}"
    return hull if hull in HULLS else ""


@cache
def currency(design: str) -> str:
    """SKC-60."""
    return M if is_warship(design) else F


def printed_price(g: Galaxy, seat: int, design: str) -> int:
    """A blueprint's parts are already paid (SKC-58). A ship that is not for sale counts as its hull."""
    finished, hull = SHIPS.get(design) or GROUND_UNITS.get(design), hull_id(g, seat, design)
    return finished.cost if finished and finished.cost else HULLS[hull].cost if hull else 0


def part_price(part: str) -> int:
    return (WEAPONS.get(part) or PARTS[part]).cost


def installed(g: Galaxy, seat: int, design: str) -> list[str]:
    blueprint = g.get(units.BLUEPRINTS[seat]).get(design)
    return blueprint["weapons"] + blueprint["parts"] if blueprint else []


def as_blueprint(parts: Sequence[str]) -> dict[str, list[str]]:
    return {"weapons": [it for it in parts if it in WEAPONS], "parts": [it for it in parts if it not in WEAPONS]}


def set_parts(g: Galaxy, seat: int, design: str, parts: Sequence[str]) -> None:
    g.put(units.BLUEPRINTS[seat], design, as_blueprint(parts) if parts else {})


def _widened(hull: Hull, slot: str) -> list[Hull]:
    if slot == "protection":
        return _widened(hull, "shield") + _widened(hull, "armour")
    wider: object
    if slot == "weapon":
        wider = [[*it, *sorted(it, key=lambda slot: SIZES.index(slot[0]))[-1:]] for it in hull.weapon_slots]
    elif slot == "equipment":
        wider = hull.equipment_slots + 1
    else:
        slots = hull.shield_slots if slot == "shield" else hull.armour_slots
        wider = slots + (slots[:1] or SIZES[0])
    return [hull.model_copy(update={f"{slot}_slots": wider})]


@lru_cache(maxsize=65536)
def _fit(frame: tuple[str, tuple[str, ...], int], parts: tuple[str, ...]) -> bool:
    hull, extra, sensors = frame
    hulls, split = [HULLS[hull]], as_blueprint(parts)
    for slot in extra:
        hulls = [wider for it in hulls for wider in _widened(it, slot)]
    for candidate in hulls:
        with suppress(ValueError):
            check_fit(candidate, split["weapons"], split["parts"], sensors)
            return True
    return False


@momentary
def _frame(g: Galaxy, seat: int, design: str) -> tuple[str, tuple[str, ...], int]:
    extra = EXTRA_SLOTS.all(g, seat, hull=units.hull_of(design), size=size_class(design))
    return hull_id(g, seat, design), tuple(extra), units.sensor_level(g, seat)


def fits(g: Galaxy, seat: int, design: str, parts: Sequence[str]) -> bool:
    """As the whole of that blueprint."""
    return _fit(_frame(g, seat, design), tuple(parts))


@lru_cache(maxsize=8192)
def _room(frame: tuple[str, tuple[str, ...], int], fitted: tuple[str, ...], parts: tuple[str, ...]) -> list[str]:
    return [part for part in parts if _fit(frame, (*fitted, part))]


def with_room(g: Galaxy, seat: int, design: str, parts: Sequence[str]) -> list[str]:
    """Those of the parts that could each be added."""
    return _room(_frame(g, seat, design), tuple(installed(g, seat, design)), tuple(parts))


def install(g: Galaxy, seat: int, design: str, part: str) -> None:
    """Does nothing if it does not fit."""
    if with_room(g, seat, design, [part]):
        set_parts(g, seat, design, [*installed(g, seat, design), part])


def trim_blueprints(g: Galaxy, seat: int) -> None:
    """After slots have changed, the oldest parts stay."""
    for design in g.get(units.BLUEPRINTS[seat]):
        parts = installed(g, seat, design)
        if fits(g, seat, design, parts):
            continue
        kept: list[str] = []
        for part in parts:
            if fits(g, seat, design, [*kept, part]):
                kept.append(part)
            else:
                _UNFIT(g, seat=seat, design=design, part=part)
        set_parts(g, seat, design, kept)
