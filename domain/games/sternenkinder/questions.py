"""Turns a question about odds into the battle that it means, or refuses it."""

from collections import Counter

from starledger.domain.games.sternenkinder.forces import (
    DESIGNS,
    SIDES,
    TERRAIN,
    Counts,
    Engagement,
    Force,
    Theatre,
    skirmish,
)
from starledger.domain.games.sternenkinder.names import Names
from starledger.domain.games.sternenkinder.scenarios import SCENARIO_NAMES, SCENARIOS
from starledger.domain.games.sternenkinder.units.parts import HULLS
from starledger.domain.games.sternenkinder.units.ships import DEFENCES, FLEETS, SHIPS
from starledger.domain.kernel.odds import OddsQuestion
from starledger.domain.refusal import Code, Refusal

MAX_UNITS: dict[Theatre, int] = {"ground": 200, "space": 60}

_UNIT_NAMES = Names(
    "unit",
    {key: [unit.name, unit.german] for designs in DESIGNS.values() for key, unit in designs.items()}
    | {key: [ship.name, ship.german, ship.german.split()[-1]] for key, ship in SHIPS.items() if ship.standard}
    | {
        "war-drones": ["Kriegsdrohnen", "Kampfdrohnen", "drones", "Drohnen"],
        "flood-suit": ["Flut-Kampfanzug", "Flut-Kampfanzüge"],
    }
    | {key: [] for key in FLEETS},
)
_HULL_NAMES = Names("hull", {key: [hull.german] for key, hull in HULLS.items()})
_GERMAN_TERRAIN = {"asteroids": "Asteroiden", "nebula": "Nebel", "black-hole": "Schwarzes Loch", "wrecks": "Wracks"}
_TERRAIN_NAMES = Names("terrain", {key: [_GERMAN_TERRAIN.get(key, "")] for key in TERRAIN})


def _refuse(detail: str) -> Refusal:
    return Refusal(Code.BAD_REQUEST, detail)


def engagement_of(question: OddsQuestion) -> Engagement:
    scenario = None if question.scenario is None else SCENARIOS[SCENARIO_NAMES.find(question.scenario)]
    if scenario and (question.defender or question.terrain):
        raise _refuse("A scenario brings its own defender and terrain, so leave them out.")
    forces = [
        _counts("attacker", question.attacker),
        scenario.enemies if scenario else _counts("defender", question.defender),
    ]
    theatre = _theatre(
        forces, scenario.theatre if scenario else "space" if question.quick or question.terrain else None
    )
    for side, counts in zip(SIDES, forces, strict=True):
        if sum(counts.values()) > MAX_UNITS[theatre]:
            raise _refuse(f"The {side} has more than the limit of {MAX_UNITS[theatre]} units in a {theatre} battle.")
    if scenario and theatre != scenario.theatre:
        raise _refuse(f"{scenario.name} is a {scenario.theatre} battle, but the attacker is a {theatre} force.")
    if theatre == "ground" and (question.quick or question.terrain):
        raise _refuse("Terrain and quick mode are for space battles only.")
    attacker, defender = (Force.of(theatre, counts) for counts in forces)
    if scenario:
        return scenario.against(attacker, question.quick)
    planet = theatre == "space" and not DEFENCES.keys().isdisjoint(forces[1])
    terrain = _TERRAIN_NAMES.find(question.terrain) if question.terrain else "planet" if planet else "open"
    if planet and terrain != "planet":
        raise _refuse("The defender's buildings stand on a planet, so the terrain must be 'planet'.")
    return skirmish(theatre, attacker, defender, terrain, question.quick)


def _counts(side: str, given: Counts) -> Counts:
    counts: Counter[str] = Counter()
    for name, count in given.items():
        unit = _unit(name)
        counts += Counter({member: each * count for member, each in FLEETS.get(unit, {unit: 1}).items()})
    if not counts:
        raise _refuse(f"The {side} has no units.")
    return counts


def _unit(name: str) -> str:
    if not _UNIT_NAMES.get(name) and (hull := _HULL_NAMES.get(name)):
        built = [key for key, ship in SHIPS.items() if ship.built_on == hull]
        hint = f"Did you mean a ship built on it: {', '.join(built)}?" if built else "No finished ship is built on it."
        raise _refuse(f"{name!r} is a bare hull, with no weapons. {hint}")
    return _UNIT_NAMES.find(name)


def _theatre(forces: list[Counts], wanted: Theatre | None) -> Theatre:
    """A flood suit fights in both, and so do a defender's buildings."""
    units = [*forces[0], *forces[1]]
    ships = [unit for unit in units if unit not in DESIGNS["ground"]]
    troops = [unit for unit in units if unit not in DESIGNS["space"]] + [unit for unit in forces[0] if unit in DEFENCES]
    if "planetary-shield" in units and (troops or len(ships) == 1) and wanted != "space":
        raise _refuse("A planetary shield takes no part in a ground battle, and only defends in a space battle.")
    if ships and troops:
        raise _refuse(
            f"Ground and space forces cannot be mixed: {troops[0]} fights on the ground, {ships[0]} in space."
        )
    return "space" if ships or (wanted == "space" and not troops) else "ground"
