"""The parts on a blueprint, and which more would fit it (SKC-57 to SKC-59)."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, momentary
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.state.designs import (
    BLUEPRINTS,
    hull_id,
    hull_of,
    sensor_level,
    size_class,
)
from starledger.domain.games.sternenkinder.units.blueprints import SIZES, check_fit
from starledger.domain.games.sternenkinder.units.parts import HULLS, WEAPONS, Hull

# Gives one more slot: "weapon" (the largest again), "shield", "armour", "protection" (either) or "equipment".
EXTRA_SLOTS = Gathered("extra-slots", "hull size")
_UNFIT = Line("part-unfit", "{part} no longer fits the {design} blueprint of {seat}, and is removed.")


def installed(g: Galaxy, seat: int, design: str) -> list[str]:
    blueprint = g.get(BLUEPRINTS[seat]).get(design)
    return blueprint["weapons"] + blueprint["parts"] if blueprint else []


def as_blueprint(parts: Sequence[str]) -> dict[str, list[str]]:
    return {"weapons": [it for it in parts if it in WEAPONS], "parts": [it for it in parts if it not in WEAPONS]}


def set_parts(g: Galaxy, seat: int, design: str, parts: Sequence[str]) -> None:
    g.put(BLUEPRINTS[seat], design, as_blueprint(parts) if parts else {})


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
    extra = EXTRA_SLOTS.all(g, seat, hull=hull_of(design), size=size_class(design))
    return hull_id(g, seat, design), tuple(extra), sensor_level(g, seat)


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
    for design in g.get(BLUEPRINTS[seat]):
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
