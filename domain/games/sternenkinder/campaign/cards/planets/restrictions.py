"""What a harsh planet denies its colony, until an option lifts it."""

from collections.abc import Callable

from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bump, get, put
from starledger.domain.games.sternenkinder.campaign.cards.planets.terms import level
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    LIMIT,
    ORDERED,
    PHASE_END,
    PLANET_YIELD,
    UNIT_PLACED,
)
from starledger.domain.games.sternenkinder.campaign.state import designs, units

NO_GROWTH = "The colony cannot rise in level."
CLOSED = "All building slots are closed."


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


def regular(use: Use) -> None:
    for name in ("grows", "builds", "yields"):
        put(use, name)
