"""A battle as a view of the table shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from starledger.domain.games.sternenkinder.field import ROUND_CAP, Field, Getter, hex_name, units_on
from starledger.domain.games.sternenkinder.forces import SIDES, Design
from starledger.domain.games.sternenkinder.scenarios import Scenario
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.ships import Ship

_MARKERS = ("support", "emp", "burn", "infection", "boarders")
_STANCES = (
    "aloft",
    "retreating",
    "cloaked",
    "hologram",
    "jamming",
    "stabilised",
    "disabled",
    "marked",
    "untouchable",
    "captured",
)


@dataclass(frozen=True)
class Piece:
    """A unit of the battle on the field."""

    number: int
    design: Design
    state: Json

    def __getitem__(self, name: str) -> Any:
        return self.state.get(name, 0)

    @property
    def side(self) -> int:
        return SIDES.index(self.state["side"])

    @property
    def is_ship(self) -> bool:
        return isinstance(self.design, Ship) and self.design.size is not None

    @property
    def is_faced(self) -> bool:
        return self.is_ship and self.design.keywords.keys().isdisjoint({"small", "faceless"})

    @property
    def members(self) -> int:
        return 1 + len(self.state.get("mates", ()))

    @property
    def label(self) -> str:
        return f"{self.design.name} {self.number}" + f" (stack of {self.members})" * (self.members > 1)

    @property
    def fate(self) -> str:
        """Empty while it is on the field."""
        if not self["hull"]:
            return "destroyed"
        return (
            "gone"
            if self["left"]
            else {"left": "gone", "reserve": "in reserve", "aboard": "aboard"}.get(self["place"], "")
        )

    @property
    def layers(self) -> dict[str, int]:
        return {"shield": self["shield"] + self["absorption"], "armour": self["armour"], "hull": self["hull"]}

    @property
    def marks(self) -> list[str]:
        return [f"{name} {self[name]}" for name in _MARKERS if self[name]] + [name for name in _STANCES if self[name]]


@dataclass(frozen=True)
class Sight:
    get: Getter
    field: Field
    # By their place in the engine's setup.
    designs: Sequence[Design]
    title: str
    commanders: Sequence[int | None]
    # What the two sides are called.
    names: Sequence[str]
    # None in a battle without a map.
    terrain: Json | None
    scenario: Scenario | None

    @property
    def battle(self) -> Json:
        battle: Json = self.get(self.field.battle)
        return battle

    @property
    def has_map(self) -> bool:
        return self.terrain is not None

    @property
    def features(self) -> dict[str, str]:
        """By the name of the hex."""
        return {hex_name(place): kind for kind, places in (self.terrain or {}).items() for place in places}

    @property
    def objectives(self) -> list[list[int]]:
        return self.scenario.rules.get("objectives", []) if self.scenario and self.has_map else []

    @property
    def when(self) -> str:
        if self.battle["ending"]:
            return "over"
        return f"round {self.battle['round']} of {ROUND_CAP}" if self.battle["round"] else "approach"

    def pieces(self) -> list[Piece]:
        """Without the members of a stack but its first."""
        units = enumerate(units_on(self.get, self.field), 1)
        return [
            Piece(number, self.designs[unit["design"]], unit)
            for number, unit in units
            if unit.get("place") != "stacked"
        ]

    def shots(self) -> dict[int, list[Json]]:
        return {
            number: shots for number in range(1, ROUND_CAP + 1) if (shots := self.get(self.field.shots[str(number)]))
        }
