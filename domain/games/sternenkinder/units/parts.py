"""Hulls, and what can be fitted to them."""

from typing import Literal

from pydantic import Field

from starledger.domain.games.sternenkinder.units.notation import Entry, Json, Line, Size, SizeClass, read_entries


class Weapon(Entry, frozen=True):
    type: Literal["missile", "energy", "projectile", "other"]
    reserved_for: Literal["fighter", "bomber"] | None = None
    size: Size
    cost: int = 0
    range: int
    base: Line | None = None
    against_close: Line | None = None
    against_swarm: Line | None = None
    area: Line | None = None
    # The engine checks these.
    keywords: Json = Field(default_factory=dict)

    def for_engine(self) -> Json:
        fields = self.model_dump(include={"type", "range", "base", "against_close", "against_swarm", "area"})
        return fields | self.keywords | {"colossal": self.size == "C"}


class Part(Entry, frozen=True):
    text: str
    slot: Literal["shield", "armour", "equipment", "none"]
    size: Size = "S"
    cost: int = 0
    points: int = 0
    initiative: int = 0
    plain: bool = False
    only_for: list[str] = Field(default_factory=list)
    adds_up: bool = False


class Hull(Entry, frozen=True):
    size: SizeClass
    initiative: int
    speed: int
    strategic: int
    hull: int
    shield_slots: str = ""
    armour_slots: str = ""
    weapon_slots: list[list[str]] = Field(default=[[]])
    equipment_slots: int = 0
    cost: int
    civil: bool = False
    variants: bool = False
    keywords: Json = Field(default_factory=dict)


WEAPONS = read_entries("weapons", Weapon)
PARTS = read_entries("parts", Part)
HULLS = read_entries("hulls", Hull)
