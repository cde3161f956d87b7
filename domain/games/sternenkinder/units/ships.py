"""Finished ships, and the things on a planet as a space battle sees them."""

from functools import cached_property

from pydantic import Field, model_validator

from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, GroundUnit
from starledger.domain.games.sternenkinder.units.notation import Entry, Json, SizeClass, read_entries, read_file
from starledger.domain.games.sternenkinder.units.parts import HULLS, PARTS, WEAPONS


class Ship(Entry, frozen=True):
    standard: bool = False
    built_on: str | None = None
    # Nothing for what stands on a planet.
    size: SizeClass | None = None
    initiative: int = 0
    speed: int = 0
    strategic: int = 0
    shield: int = 0
    armour: int = 0
    hull: int
    cost: int = 0
    weapons: list[str] = Field(default_factory=list)
    parts: list[str] = Field(default_factory=list)
    keywords: Json = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _inherit_from_its_hull(cls, fields: Json) -> Json:
        if "built_on" not in fields:
            return fields
        hull = HULLS[fields["built_on"]]
        return fields | {"size": hull.size, "keywords": hull.keywords | fields.get("keywords", {})}

    @cached_property
    def for_engine(self) -> Json:
        numbers = self.model_dump(include={"initiative", "speed", "strategic", "shield", "armour", "hull", "cost"})
        return numbers | {
            **self.keywords,
            "class": self.size or "GROUND",
            "weapons": [WEAPONS[weapon].for_engine() for weapon in self.weapons],
            "parts": [part for part in self.parts if not PARTS[part].plain],
        }


def on_planet(unit: GroundUnit) -> Ship:
    """SKB-60, SKB-61."""
    fields = unit.model_dump(include={"id", "name", "german", "shield", "armour", "hull", "cost"})
    return Ship(**fields, weapons=unit.guns, keywords={"site": unit.kind})


def _site(site: str, german: str, hull: int) -> Ship:
    return Ship.model_validate({"id": site, "german": german, "hull": hull, "keywords": {"site": site}})


SHIPS = read_entries("ships", Ship)
FLEETS: dict[str, dict[str, int]] = read_file("fleets")
DEFENCES = {
    "planetary-shield": _site("planetary-shield", "Planetarer Schild", 8),
    **{key: on_planet(unit) for key, unit in GROUND_UNITS.items() if unit.is_building and not unit.prefix},
}
BUILDING = _site("building", "Gebäude", 2)
COLONY_LEVEL = _site("colony-level", "Koloniestufe", 4)
HOME_WORLD = _site("home-world", "Heimatwelt", 4)
