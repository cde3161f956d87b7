"""The two omega crises: the Kosme fleet and the Hegemony (SKC-128, SKC-129, SKC-137 to SKC-140)."""

from dataclasses import asdict
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    ELIMINATED,
    MOVEMENT,
    PHASE_END,
    PHASE_START,
    UNIT_DESTROYED,
)
from starledger.domain.games.sternenkinder.campaign.rules import blockade
from starledger.domain.games.sternenkinder.campaign.rules.elimination import CANNOT_LOSE, MUST_HOLD_OUT, OUT, eliminate
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal
from starledger.domain.games.sternenkinder.campaign.rules.victory import SUSPENDED, decide
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight
from starledger.domain.games.sternenkinder.units.ships import FLEETS, SHIPS

KOSME, HEGEMONY = "kosme-fleet", "hegemony"
KOSME_MOVEMENT = 5
CRISIS_AT = 5
OMEGA = "omega"

# `kind`, `owner` and `target`, once one is in play. The units of the Kosme fleet have the mark `omega`.
CRISIS = Value[dict[str, Any]]("crisis", {})
# The optional crisis has started.
LOOMING = Value("crisis-looming", False)
# The Kosme fleet turns to this seat before any other.
KOSME_FIRST_TARGET = Gathered("kosme-first-target")
# The Kosme fleet never turns to this seat, which wins if it eliminates all others.
KOSME_ALLY = Gathered("kosme-ally")
# For all. A unit that is then given the mark `omega` and put in the centre is part of it.
KOSME_APPEARED = Moment("kosme-appeared")

_KOSME = Line("kosme-fleet", "The Kosme fleet appears at {system}. No one can win until it is destroyed.")
_HEGEMONY = Line("hegemony", "{seat} launches the Hegemony at {system}. If it is destroyed, all others win.")
_TARGET = Line("crisis-target", "The {crisis} turns to {seat}.")
_MOVES = Line("crisis-moves", "The {crisis} moves to {system}.")


def _crisis(use: Use, name: str) -> Any:
    return use.g.get(CRISIS).get(name)


def crisis_units(g: Galaxy) -> list[tuple[str, units.Unit]]:
    crisis = g.get(CRISIS)
    owned = units.units_of(g, crisis["owner"]) if crisis else []
    return [(system, unit) for system, unit in owned if unit.get("omega") or unit["design"] == HEGEMONY]


def summon_kosme_fleet(g: Galaxy) -> None:
    if g.get(CRISIS):
        return
    g.set(CRISIS, {"kind": KOSME, "owner": NEUTRAL, "target": None})
    _KOSME(g, system=systems.CENTRE)
    for design, count in FLEETS[KOSME].items():
        for _ in range(count):
            units.place_unit(g, NEUTRAL, systems.CENTRE, design, quietly=True, omega=True, passive=True)
    KOSME_APPEARED.fire_for_all(g)


def launch_hegemony(g: Galaxy, seat: int) -> None:
    if g.get(CRISIS) or not planets.planets(g, seat):
        return
    g.set(CRISIS, {"kind": HEGEMONY, "owner": seat, "target": None})
    _HEGEMONY(g, seat=seat, system=planets.home(g, seat))
    units.place_unit(g, seat, planets.home(g, seat), HEGEMONY, quietly=True)
    NAME_TARGET.offer(Use(g, seat))


def _turn_to(g: Galaxy, seat: int) -> None:
    g.set(CRISIS, g.get(CRISIS) | {"target": seat})
    _TARGET(g, crisis=g.get(CRISIS)["kind"], seat=seat)


def _prey(g: Galaxy) -> list[int]:
    crisis = g.get(CRISIS)
    return [it for it in g.others(crisis["owner"]) if crisis["kind"] != KOSME or not KOSME_ALLY.holds(g, it)]


def _target(g: Galaxy) -> int | None:
    """The one it has, or else the leader."""
    prey = _prey(g)
    if prey and g.get(CRISIS)["target"] not in prey:
        first = [it for it in prey if g.get(CRISIS)["kind"] == KOSME and KOSME_FIRST_TARGET.holds(g, it)]
        points = {seat: accounts.victory_points(g, seat) for seat in first or prey}
        _turn_to(g, g.at_random([seat for seat in points if points[seat] == max(points.values())]))
    return g.get(CRISIS)["target"] if prey else None


def _steps_to(g: Galaxy, goal: str) -> dict[str, int]:
    steps, found = {goal: 0}, [goal]
    for system in found:
        for other in systems.NEIGHBOURS[system]:
            if other not in steps and systems.tile(g, other) != "supernova":
                steps[other] = steps[system] + 1
                found.append(other)
    return steps


def _advance(use: Use) -> None:
    g, crisis = use.g, use.g.get(CRISIS)
    target, fleet = _target(g), crisis_units(g)
    if target is None or not fleet:
        return
    start = system = fleet[0][0]
    goal, left = planets.home(g, target), KOSME_MOVEMENT if crisis["kind"] == KOSME else SHIPS[HEGEMONY].strategic
    while left and (steps := _steps_to(g, goal)).get(system):
        ahead = g.at_random([it for it in systems.NEIGHBOURS[system] if steps.get(it) == steps[system] - 1])
        reveal(g, NEUTRAL, ahead)
        if systems.tile(g, ahead) != "supernova":
            system, left = ahead, left - 1
    if system != start:
        units.move_units(g, [unit["id"] for _, unit in fleet], start, system)
        blockade.refresh(g, start, system)
        _MOVES(g, crisis=crisis["kind"], system=system)
    if system == goal:
        defenders = [target, *(it for it in g.others(crisis["owner"]) if it != target and units.fleet(g, goal, it))]
        named = [unit["id"] for _, unit in fleet] if crisis["kind"] == KOSME else None
        fight = Fight(goal, "space", "space", [[crisis["owner"]], defenders], [named, None], planet=1, omega=True)
        fight.tag = OMEGA
        g.append(fights.STAGED, asdict(fight))


def kosme_commander(g: Galaxy) -> int | None:
    """SKC-138."""
    others = [seat for seat in g.players if seat != g.get(CRISIS)["target"]]
    return next(iter(g.get(OUT)), min(others, key=lambda seat: accounts.victory_points(g, seat), default=None))


def _fall(use: Use) -> None:
    """A target that has not won has lost or withdrawn."""
    if use.seat == _crisis(use, "target") and crisis_units(use.g):
        eliminate(use.g, use.seat)


def _is_due(use: Use) -> bool:
    """SKC-128, SKC-129."""
    g = use.g
    levels = sum(planets.level(g, system) for seat in g.players for system in planets.colonies(g, seat))
    return levels >= CRISIS_AT * len(g.players) or any(accounts.victory_points(g, it) >= CRISIS_AT for it in g.players)


def _provoke(use: Use) -> None:
    if use.g.get(LOOMING) or _is_due(use):
        use.g.set(LOOMING, True)
        raise_heaven(use.g)


def _check_destroyed(use: Use) -> None:
    if not crisis_units(use.g):
        decide(use.g, use.g.others(_crisis(use, "owner")), "crisis_averted")


def _after_elimination(use: Use) -> None:
    g = use.g
    if _crisis(use, "kind") == KOSME and g.players and not _prey(g):
        decide(g, g.players, "last_standing")
    elif _crisis(use, "kind") == HEGEMONY and _crisis(use, "target") == use.seat:
        NAME_TARGET.offer(Use(g, _crisis(use, "owner")))


NAME_TARGET = choice(
    "hegemony-target",
    "Name the Hegemony's target",
    lambda use: _turn_to(use.g, use["other"]),
    One("other", "On whose home world does it close, until they are out?", lambda use: _prey(use.g)),
    when=lambda use: _crisis(use, "target") not in use.g.players,
)

RULES = [
    SUSPENDED.give(lambda use: bool(use.g.get(CRISIS))),
    MUST_HOLD_OUT.give(lambda use: _crisis(use, "kind") == KOSME),
    CANNOT_LOSE.give(lambda use: _crisis(use, "owner") == use.seat and bool(crisis_units(use.g))),
    # It takes no orders, but closes on its target by itself.
    MOVEMENT.at_most(0, design=HEGEMONY, label=HEGEMONY),
    PHASE_END.then(_advance, phase="movement", rank=-5, when=lambda use: use.g.get(CRISIS)),
    UNIT_DESTROYED.then(_check_destroyed, when=lambda use: _crisis(use, "owner") == use.seat),
    BATTLE_ENDED.then(_fall, tag=OMEGA, won=False, rank=100),
    PHASE_START.then(_provoke, phase="end", rank=-1, when=lambda use: use.g.option("crisis") and not use.g.get(CRISIS)),
    ELIMINATED.then(_after_elimination),
]
