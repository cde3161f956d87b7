"""Blockades (SKC-119). What a blockade stops is with the rules of income and building."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END, STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.state import designs, planets, relations, routes, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import in_truce
from starledger.domain.games.sternenkinder.campaign.state.outposts import outposts

# For each seat, by system: the players that its fleet is set to blockade.
NAMED = Value[dict[str, list[int]]]("blockade-orders", {})
# By system: each blockade that holds, as its keeper and the blockaded player.
BLOCKADES = Value[dict[str, list[list[int]]]]("blockades", {})

_BEGINS = Line("blockade", "{seat} blockades {other} at {system}.")
_ENDS = Line("blockade-over", "{seat} no longer blockades {other} at {system}.")


def has_stake(g: Galaxy, seat: int, system: str) -> bool:
    """A planet, outpost or route."""
    return planets.owner(g, system) == seat or system in g.get(routes.ROUTES[seat]) or bool(outposts(g, seat, system))


def in_the_way(g: Galaxy, seat: int, system: str) -> list[units.Unit]:
    """The hostile military units that would fight the seat there."""
    return [
        unit
        for unit in units.hostile_units(g, system, seat)
        if not designs.is_civil(unit["design"]) and units.stands_guard(g, system, unit)
        if not in_truce(g, system, unit, seat)
    ]


def blockaded_systems(g: Galaxy, seat: int, other: int) -> list[str]:
    """Where the seat blockades a planet, outpost or route of the other."""
    return [it for it, pairs in g.get(BLOCKADES).items() if [seat, other] in pairs and has_stake(g, other, it)]


def set_blockade(g: Galaxy, seat: int, system: str, other: int) -> None:
    g.put(NAMED[seat], system, sorted({*g.get(NAMED[seat]).get(system, ()), other}))
    refresh(g, system)


def _armed_sides(g: Galaxy, system: str) -> dict[int, units.Unit]:
    """With one such ship of each."""
    sides: dict[int, units.Unit] = {}
    for unit in units.units_at(g, system):
        if unit["owner"] in sides or not units.is_warship(unit):
            continue
        if units.is_armed(g, unit) and units.stands_guard(g, system, unit):
            sides[unit["owner"]] = unit
    return sides


def _holding(g: Galaxy, system: str) -> Iterator[list[int]]:
    armed = _armed_sides(g, system)
    for seat in g.seats:
        if seat not in armed and system in g.get(NAMED[seat]):
            g.put(NAMED[seat], system, [])
    for seat in sorted(armed):
        named = [] if seat == NEUTRAL else g.get(NAMED[seat]).get(system, [])
        for other in sorted(g.players):
            if other in armed or in_truce(g, system, armed[seat], other):
                continue
            if relations.hostile(g, seat, other) or (other in named and not relations.has_permission(g, seat, other)):
                yield [seat, other]


def refresh(g: Galaxy, *systems: str) -> None:
    for system in systems:
        before, now = g.get(BLOCKADES).get(system, []), list(_holding(g, system))
        if now == before:
            continue
        g.put(BLOCKADES, system, now)
        g.set(planets.BLOCKADED[system], sorted({other for _, other in now}))
        for seat, other in before + now:
            if ([seat, other] in before) != ([seat, other] in now) and has_stake(g, other, system):
                (_BEGINS if [seat, other] in now else _ENDS)(g, seat=seat, other=other, system=system)


def _refresh_all(use: Use) -> None:
    g = use.g
    named = (system for seat in g.seats for system in g.get(NAMED[seat]))
    refresh(g, *dict.fromkeys((*g.get(BLOCKADES), *named, *g.get(units.OCCUPIED))))


def _give_causes(use: Use) -> None:
    """A blockade that goes on gives a new cause when the old one has expired."""
    g = use.g
    for system, pairs in g.get(BLOCKADES).items():
        for seat, other in pairs:
            if relations.hostile(g, seat, other) or not has_stake(g, other, system):
                continue
            if all(ship.get("freebooter") for ship in units.fleet(g, system, seat) if units.is_warship(ship)):
                continue
            if not any(it["other"] == seat and it["kind"] == 2 for it in g.get(relations.CAUSES[other])):
                relations.give_cause(g, other, seat, 2)


def _lift(use: Use) -> None:
    named = use.g.get(NAMED[use.seat])[use["system"]]
    use.g.put(NAMED[use.seat], use["system"], [other for other in named if other != use["other"]])


LIFT_BLOCKADE = Action(
    "lift-blockade",
    "Lift a blockade",
    _lift,
    [
        One("system", "Where?", lambda use: use.g.get(NAMED[use.seat])),
        One("other", "Against whom?", lambda use: use.g.get(NAMED[use.seat])[use["system"]]),
    ],
    when=lambda use: use.g.get(NAMED[use.seat]),
)

RULES = [
    LIFT_BLOCKADE,
    STEP_RESOLVED.then(_refresh_all, step="orders", rank=20),
    PHASE_END.then(_refresh_all, phase=("politics", "movement", "battles", "end"), rank=20),
    PHASE_END.then(_give_causes, phase="movement", rank=21),
]
