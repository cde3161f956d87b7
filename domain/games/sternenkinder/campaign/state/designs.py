"""What a design is: its hull, class and price, and the unit that is built to it (SKC-57 to SKC-60)."""

from functools import cache, lru_cache
from typing import get_args

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.units.blueprints import assemble
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, GroundUnit
from starledger.domain.games.sternenkinder.units.notation import SizeClass, read_file
from starledger.domain.games.sternenkinder.units.parts import HULLS, PARTS, WEAPONS
from starledger.domain.games.sternenkinder.units.ships import SHIPS, Ship

# For each seat, by design: its `weapons` and `parts`.
BLUEPRINTS = Value[dict[str, dict[str, list[str]]]]("blueprints", {})
UNIT_COSTS = read_file("campaign-units")

KS, US, HS, GS, MK = range(1, 6)
# The designs that stand for a player's blueprint. With Advanced construction, the same ids mean the advanced hulls.
BLUEPRINT_DESIGNS = tuple(
    design
    for hull in HULLS.values()
    if not hull.id.startswith("advanced-")
    for design in (hull.id, f"{hull.id}-2")[: 1 + hull.variants]
)

_BARE: dict[str, list[str]] = {"weapons": [], "parts": []}


def is_ship(design: str) -> bool:
    return design in SHIPS or design not in GROUND_UNITS


def is_civil(design: str) -> bool:
    return design.removesuffix("-2") in ("research-ship", "colony-ship")


def is_warship(design: str) -> bool:
    return is_ship(design) and not is_civil(design)


def hull_of(design: str) -> str:
    """The plain hull that a ship is built on, if any, without `advanced-`."""
    hull = (SHIPS[design].built_on or "") if design in SHIPS else design.removesuffix("-2")
    return hull.removeprefix("advanced-") if hull in HULLS else ""


@lru_cache(maxsize=4096)
def fitted_with(design: str, weapons: tuple[str, ...], parts: tuple[str, ...], sensors: int) -> Ship:
    variant = 2 if design.endswith("-2") else 1
    return assemble(design.removesuffix("-2"), weapons, parts, variant=variant, sensors=sensors)


def sensor_level(g: Galaxy, seat: int) -> int:
    return 3 if holds(g, seat, "sensors-3") else 2 if holds(g, seat, "sensors-2") else 1


def design_of(g: Galaxy, seat: int, design: str) -> Ship | GroundUnit:
    """SKC-57."""
    finished = SHIPS.get(design) or GROUND_UNITS.get(design)
    if finished:
        return finished
    fitted = _BARE if seat == NEUTRAL else g.get(BLUEPRINTS[seat]).get(design, _BARE)
    if f"advanced-{design.removesuffix('-2')}" in HULLS and holds(g, seat, "advanced-construction"):
        design = f"advanced-{design}"
    sensors = sensor_level(g, seat) if "sensors" in fitted["parts"] else 1
    return fitted_with(design, tuple(fitted["weapons"]), tuple(fitted["parts"]), sensors)


def is_standard(design: str) -> bool:
    return design in SHIPS and SHIPS[design].standard


@cache
def size_class(design: str) -> int:
    """From KS to MK, and 0 for a ground unit."""
    size = SHIPS[design].size if design in SHIPS else HULLS[hull_of(design)].size if is_ship(design) else None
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
