"""Two forces and their circumstances, as the engine takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import orjson

from starledger.domain.games.sternenkinder.units.blueprints import blueprint
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, GroundUnit
from starledger.domain.games.sternenkinder.units.notation import Json, read_file
from starledger.domain.games.sternenkinder.units.ships import DEFENCES, SHIPS, Ship

Theatre = Literal["ground", "space"]
WayOut = Literal["open", "free", "cut_off", "unwilling", "never"]
Design = GroundUnit | Ship
Counts = Mapping[str, int]

SIDES = ("attacker", "defender")
TERRAIN: dict[str, Json] = read_file("terrain")
# Bare hulls are no ships, but these two are of use without a weapon.
TRANSPORTS = {hull: blueprint(hull) for hull in ("transport", "advanced-transport")}
DESIGNS: dict[Theatre, Mapping[str, Design]] = {"ground": GROUND_UNITS, "space": SHIPS | TRANSPORTS | DEFENCES}


@dataclass(frozen=True)
class Unit:
    design: Design
    # What sets it apart from others of its design, such as damage or being the flagship (docs/odds.md).
    marks: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Force:
    units: Sequence[Unit]
    way_out: WayOut = "open"
    threshold: int = 0
    lawless: bool = False
    watchful: bool = False
    cards: Json = field(default_factory=dict)

    @classmethod
    def of(cls, theatre: Theatre, counts: Counts) -> "Force":
        return cls([Unit(DESIGNS[theatre][unit]) for unit, count in counts.items() for _ in range(count)])


@dataclass(frozen=True)
class Engagement:
    """Units are numbered from 0 in the order given, the attacker's first."""

    theatre: Theatre
    attacker: Force
    defender: Force
    mission: Json = field(default_factory=dict)
    # Designs that arrive later. The mission names them by their place here.
    reserves: Sequence[Design] = ()

    @cached_property
    def units(self) -> list[tuple[int, Unit]]:
        return [(side, unit) for side, force in enumerate((self.attacker, self.defender)) for unit in force.units]

    @cached_property
    def designs(self) -> list[Design]:
        designs = [*self.reserves, *(unit.design for _, unit in self.units)]
        return list({id(design): design for design in designs}.values())

    @cached_property
    def json(self) -> str:
        place = {id(design): index for index, design in enumerate(self.designs)}
        setup = {
            "theatre": self.theatre,
            "designs": [design.for_engine for design in self.designs],
            "units": [
                {"side": SIDES[side], "design": place[id(unit.design)], **unit.marks} for side, unit in self.units
            ],
            "sides": [
                {name: value for name, value in vars(force).items() if name != "units"}
                for force in (self.attacker, self.defender)
            ],
            "mission": self.mission,
        }
        return orjson.dumps(setup).decode()


def skirmish(
    theatre: Theatre, attacker: Force, defender: Force, terrain: str = "open", quick: bool = False
) -> Engagement:
    """A battle with no special rules."""
    mission = {"terrain": TERRAIN[terrain], "quick": quick} if theatre == "space" else {}
    return Engagement(theatre, attacker, defender, mission)


def cost_of(theatre: Theatre, counts: Counts) -> int:
    return sum(DESIGNS[theatre][unit].cost * count for unit, count in counts.items())
