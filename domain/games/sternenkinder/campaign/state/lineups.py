"""A fight and its two sides, as the cards find and change them before it begins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import IMMUNE
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets, systems, units
from starledger.domain.games.sternenkinder.forces import DESIGNS, Design, Theatre
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, GroundUnit
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.parts import PARTS
from starledger.domain.games.sternenkinder.units.ships import (
    BUILDING,
    COLONY_LEVEL,
    DEFENCES,
    HOME_WORLD,
    Ship,
    on_planet,
)

Kind = Literal["space", "ground", "bombardment", "distant-war", "mock"]

# For each player in a fight: `side` and `enemy` are the two `Side`s, to be changed in place. It is also fired for odds,
# so an effect must leave the table alone.
BATTLE_SETUP = Moment("battle-setup", "system kind theatre other attacker side enemy fight")
# Then once for all, for the cards of those who take no part. `sides` has the attacker's first.
LINED_UP = Moment("lined-up", "system kind theatre sides fight")
# This unit of `other` and the seat do not fight each other.
TRUCE = Gathered("truce", "system other unit")

# For each system: bombardment damage to the colony's top level (SKB-138). Units and buildings have a mark `damage`.
LEVEL_DAMAGE = Value("level-damage", 0)
MILITIA_PER_LEVEL = 2
SHIELD = "planetary-shield"
LEVEL = "colony-level"


@dataclass
class Fight:
    """Each pair has the attacker's first. Only JSON, so that it can lie on the table."""

    system: str
    kind: Kind
    theatre: Theatre
    # The seat that leads a side comes first.
    seats: list[list[int]]
    # Ids. With None, all that the side has there.
    units: list[list[str] | None] = field(default_factory=lambda: [None, None])
    # Designs that are there for this fight only.
    extra: list[list[str]] = field(default_factory=lambda: [[], []])
    # The side for which the planet's militia and defences fight.
    planet: int | None = None
    conquers: bool = False
    raid: bool = False
    # An omega crisis has reached its target.
    omega: bool = False
    scenario: str = ""
    # As in data/scenarios.toml.
    rules: Json = field(default_factory=dict)
    loot: int = 0
    # Of a fight that a card has staged.
    stager: int = NEUTRAL
    card: str = ""
    at: str = ""
    tag: str = ""

    @property
    def players(self) -> list[int]:
        return [seat for seats in self.seats for seat in seats if seat != NEUTRAL]

    def side_of(self, seat: int) -> int:
        return int(seat not in self.seats[0])


@dataclass(eq=False)
class Member:
    design: Design
    owner: int
    # That of its unit or building, or else of its design.
    id: str
    # The record on the table, if it has one.
    unit: units.Unit | None = None
    building: planets.Building | None = None
    # As in docs/odds.md.
    marks: Json = field(default_factory=dict)

    @property
    def is_ship(self) -> bool:
        return isinstance(self.design, Ship) and self.design.size is not None

    def refit(self, **changes: Any) -> None:
        """For this fight, as in `refit(armour=member.design.armour + 1)`. `keywords` and `parts` are added."""
        fields = {name: getattr(self.design, name) for name in type(self.design).model_fields}
        if "keywords" in changes:
            changes["keywords"] = fields["keywords"] | changes["keywords"]
        if "parts" in changes:
            changes["parts"] = [*fields["parts"], *changes["parts"]]
        self.design = type(self.design).model_construct(**fields | changes)


@dataclass
class Side:
    theatre: Theatre
    seats: list[int]
    members: list[Member] = field(default_factory=list)
    # The engine's cards (docs/odds.md). One that names a unit takes a `Member`.
    cards: Json = field(default_factory=dict)
    # The militia, who join after the cards have had their say: how many, as what, and whether for the enemy.
    militia: int = 0
    militia_design: str = "militia"
    militia_defect: bool = False
    # Sees cloaked ships.
    watchful: bool = False
    # Seats that command by hand whatever their stance; and by seat, single questions that it wants to be asked.
    by_hand: list[int] = field(default_factory=list)
    questions: dict[int, list[str]] = field(default_factory=dict)

    def of(self, seat: int) -> list[Member]:
        """Its units that are on the table."""
        return [member for member in self.members if member.owner == seat and member.unit]

    def add(self, design: str, count: int = 1) -> None:
        """Units for this fight only."""
        self.members += [Member(DESIGNS[self.theatre][design], self.seats[0], design) for _ in range(count)]


def fights_in(theatre: Theatre, unit: units.Unit) -> bool:
    """A flood suit fights in both."""
    return units.is_ship(unit) if theatre == "space" else unit["design"] in GROUND_UNITS


def in_truce(g: Galaxy, system: str, unit: units.Unit, enemy: int) -> bool:
    return enemy != NEUTRAL and TRUCE.holds(g, enemy, system=system, other=unit["owner"], unit=unit)


def _member(g: Galaxy, theatre: Theatre, system: str, unit: units.Unit) -> Member:
    marks = {name: unit[name] for name in ("damage", "flagship") if unit.get(name)}
    built = units.design(g, unit)
    if theatre == "ground" and isinstance(built, Ship):
        built = GROUND_UNITS[unit["design"]]
    member = Member(built, unit["owner"], unit["id"], unit, marks=marks)
    if isinstance(built, Ship):
        given = [PARTS[part] for part in units.parts(g, system, unit)[len(built.parts) :] if part in PARTS]
        if more := [part for part in given if part.adds_up or part.id not in built.parts]:
            member.refit(
                parts=[part.id for part in more],
                initiative=max(0, built.initiative + sum(part.initiative for part in more)),
                shield=built.shield + sum(part.points for part in more if part.slot == "shield"),
                armour=built.armour + sum(part.points for part in more if part.slot == "armour"),
            )
        if IMMUNE.holds(g, unit["owner"], unit=unit):
            member.refit(parts=["diplomat"])
        if unit.get("freebooter"):
            member.refit(keywords={"privateer": True})
    return member


def _worn(design: Design, building: planets.Building) -> Member:
    marks = {"damage": {"hull": building["damage"]}} if building.get("damage") else {}
    member = Member(design, building["owner"], building["id"], building=building, marks=marks)
    if building.get("crystal") and building["kind"] != SHIELD:
        member.refit(hull=design.hull + building["crystal"])
    return member


def defences(g: Galaxy, system: str) -> Iterator[Member]:
    """The fortress and the missile base, as ground units."""
    for building in planets.active(g, system, "fortress", "missile-base"):
        advanced = building["kind"] == "missile-base" and holdings.holds(g, building["owner"], "missiles-3")
        yield _worn(GROUND_UNITS["advanced-" * advanced + building["kind"]], building)


def shield(g: Galaxy, system: str) -> planets.Building | None:
    """While it is up (SKB-139)."""
    return next((it for it in planets.active(g, system, SHIELD) if it.get("damage", 0) < DEFENCES[SHIELD].hull), None)


def guns(g: Galaxy, system: str, seat: int) -> list[Member]:
    """What fires from the planet (SKB-60, SKB-61)."""
    return [
        member for member in _garrison(g, system, seat) if isinstance(member.design, Ship) and member.design.weapons
    ]


def _garrison(g: Galaxy, system: str, seat: int) -> list[Member]:
    members = [_member(g, "ground", system, unit) for unit in units.army(g, system, seat)]
    members += [member for member in defences(g, system) if member.owner == seat]
    for member in members:
        assert isinstance(member.design, GroundUnit)
        member.design = on_planet(member.design)
    return members


def _colony(g: Galaxy, system: str, seat: int) -> list[Member]:
    """Its ordinary buildings, then its levels from the top."""
    members = [_worn(BUILDING, it) for it in planets.in_slots(g, system) if it["kind"] not in DEFENCES]
    designs = [COLONY_LEVEL] * planets.level(g, system)
    if systems.tile(g, system) == systems.HOME:
        designs[-1] = HOME_WORLD
    levels = [Member(design, seat, LEVEL) for design in designs]
    if levels and (damage := g.get(LEVEL_DAMAGE[system])):
        levels[0].marks["damage"] = {"hull": damage}
    return members + levels


def _sites(g: Galaxy, fight: Fight, index: int) -> list[Member]:
    """Raiders, neutrals and a fleet with the Kosme's ships reach only what fires at them (SKC-79, SKB-136)."""
    system, seats = fight.system, fight.seats[index]
    spared = any(unit.get("spares_planets") for _, unit in _present(g, fight, 1 - index))
    whole = not (fight.raid or spared) and fight.seats[1 - index] != [NEUTRAL]
    members = [it for seat in seats for it in (_garrison if whole else guns)(g, system, seat)]
    owner = planets.owner(g, system)
    if owner is not None and owner in seats:
        members += [_worn(DEFENCES[SHIELD], up)] if (whole or members) and (up := shield(g, system)) else []
        members += _colony(g, system, owner) if whole else []
    return members


def _present(g: Galaxy, fight: Fight, index: int) -> Iterable[tuple[str, units.Unit]]:
    named, system = fight.units[index], fight.system
    if named is not None:
        found = filter(None, (units.find(g, unit) for unit in named))
        return [(place, unit) for place, unit in found if unit["owner"] in fight.seats[index]]
    here = sorted(units.units_at(g, system), key=lambda unit: unit["serial"])
    return [
        (system, unit)
        for seat in fight.seats[index]
        for unit in here
        if unit["owner"] == seat
        and (fight.omega or not unit.get("omega"))
        and not (fight.theatre == "ground" and "aboard" in unit)
        and not in_truce(g, system, unit, fight.seats[1 - index][0])
    ]


def _side(g: Galaxy, fight: Fight, index: int) -> Side:
    theatre, side = fight.theatre, Side(fight.theatre, fight.seats[index])
    side.members = [_member(g, theatre, *it) for it in _present(g, fight, index) if fights_in(theatre, it[1])]
    if fight.planet == index and theatre == "space":
        side.members += _sites(g, fight, index)
    elif fight.planet == index and planets.owner(g, fight.system) in side.seats:
        side.members += defences(g, fight.system)
        side.militia = MILITIA_PER_LEVEL * planets.level(g, fight.system)
    for design in fight.extra[index]:
        side.add(design)
        if fight.scenario:
            side.members[-1].marks |= SCENARIOS[fight.scenario].marks.get(design, {})
    return side


def line_up(g: Galaxy, fight: Fight) -> list[Side]:
    sides = [_side(g, fight, index) for index in (0, 1)]
    about = {"system": fight.system, "kind": fight.kind, "theatre": fight.theatre, "fight": fight}
    for side, enemy in (sides, sides[::-1]):
        for seat in side.seats:
            if seat != NEUTRAL:
                BATTLE_SETUP.fire(
                    g, seat, side=side, enemy=enemy, other=enemy.seats[0], attacker=side is sides[0], **about
                )
    for side, enemy in (sides, sides[::-1]):
        (enemy if side.militia_defect else side).add(side.militia_design, side.militia)
    LINED_UP.fire_for_all(g, sides=sides, **about)
    return sides


def _defect(use: Use) -> None:
    use["side"].militia_defect = True


# A card's part: its holder's militia fight for the attacker.
MILITIA_DEFECT = BATTLE_SETUP.then(_defect, when=lambda use: planets.owner(use.g, use["system"]) == use.seat)
