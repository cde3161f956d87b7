"""Reads a seat's view of the table, for the text form, the board and the bot."""

from dataclasses import dataclass
from typing import Any, TypeVar

from starledger.domain.games.sternenkinder.distant_war.layout import FOUGHT
from starledger.domain.games.sternenkinder.field import BATTLE, DESIGN_IDS, ROUND_CAP, SHOTS, units_on
from starledger.domain.games.sternenkinder.forces import DESIGNS, SIDES, Design
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.ships import Ship
from starledger.domain.kernel import Marker, TableView

T = TypeVar("T")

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


class Sight:
    def __init__(self, table: TableView) -> None:
        self.stage, self._values = table["stage"], table["values"]
        self.battle, self.fought = self.get(BATTLE), self.get(FOUGHT)

    def get(self, marker: Marker[T]) -> T:
        value: T = self._values.get(marker.key, marker.default)
        return value

    @property
    def has_map(self) -> bool:
        return self.fought["theatre"] == "space" and not self.fought["quick"]

    @property
    def objectives(self) -> list[list[int]]:
        scenario = SCENARIOS.get(self.fought["scenario"])
        return scenario.rules.get("objectives", []) if scenario and self.has_map else []

    @property
    def when(self) -> str:
        if self.battle["ending"]:
            return "over"
        return f"round {self.battle['round']} of {ROUND_CAP}" if self.battle["round"] else "approach"

    def pieces(self) -> list[Piece]:
        """Without the members of a stack but its first."""
        designs = [DESIGNS[self.fought["theatre"]][key] for key in self.get(DESIGN_IDS)]
        units = enumerate(units_on(self.get), 1)
        return [
            Piece(number, designs[unit["design"]], unit) for number, unit in units if unit.get("place") != "stacked"
        ]

    def shots(self) -> dict[int, list[Json]]:
        return {number: shots for number in range(1, ROUND_CAP + 1) if (shots := self.get(SHOTS[str(number)]))}
