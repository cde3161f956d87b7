"""Ground units and defensive buildings, with their prefixes."""

from functools import cached_property

from pydantic import Field, model_validator

from starledger.domain.games.sternenkinder.units.notation import Entry, Json, Line, read_entries

INFANTRY_CLASS = ("militia", "infantry", "heavy-infantry")
FRONT_ROW = (*INFANTRY_CLASS, "tank")


class GroundUnit(Entry, frozen=True):
    # Its id for targeting, unit order and artillery's excess.
    kind: str
    prefix: str | None = None
    initiative: int
    shield: int = 0
    armour: int = 0
    hull: int
    cost: int = 0
    against_infantry: Line | None = None
    against_vehicles: Line | None = None
    guns: list[str] = Field(default_factory=list)
    keywords: Json = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _of_its_own_kind(cls, fields: Json) -> Json:
        return {"kind": fields["id"], **fields}

    @property
    def is_building(self) -> bool:
        return self.kind in ("anti-orbital-gun", "fortress", "missile-base")

    @cached_property
    def for_engine(self) -> Json:
        wanted = {"kind", "initiative", "shield", "armour", "hull", "against_infantry", "against_vehicles"}
        return self.model_dump(include=wanted) | self.keywords


class Prefix(Entry, frozen=True):
    # Any kind, if it names none.
    kinds: list[str] = Field(default_factory=list)
    initiative: int = 0
    armour: int = 0
    keywords: Json

    def on(self, unit: GroundUnit) -> GroundUnit:
        changes: Json = {
            "id": f"{self.id}-{unit.id}",
            "name": f"{self.name} {unit.name.lower()}",
            "german": f"{self.german}-{unit.german}",
            "prefix": self.id,
            "initiative": unit.initiative + self.initiative,
            "armour": unit.armour + self.armour,
            "keywords": unit.keywords | self.keywords,
        }
        # A copy would bring the unit's cached `for_engine` along.
        return GroundUnit.model_construct(**{name: getattr(unit, name) for name in GroundUnit.model_fields} | changes)


PREFIXES = read_entries("prefixes", Prefix)
_PLAIN = read_entries("ground", GroundUnit)
_PREFIXED = (
    prefix.on(unit)
    for prefix in PREFIXES.values()
    for unit in _PLAIN.values()
    if unit.kind in (prefix.kinds or [unit.kind])
)
GROUND_UNITS = _PLAIN | {unit.id: unit for unit in _PREFIXED}
