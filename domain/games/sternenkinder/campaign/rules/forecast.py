"""The battle that an attack would bring, for odds and bots. It works on a sketch, and changes nothing."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.rules import clashes
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, guns
from starledger.domain.games.sternenkinder.forces import Theatre


def fight_if(
    g: Galaxy, seat: int, unit_ids: Sequence[str], system: str, theatre: Theatre = "space", other: int | None = None
) -> Fight | None:
    """If these units, with their cargo and the seat's units there, attacked what is in the system now.

    In space the enemy is `other`, or else the first hostile side there; on the ground, the planet's owner. None if
    there is nobody to fight, or to fight with.
    """
    group = [
        unit
        for place, unit in units.units_of(g, seat)
        if place == system or unit["id"] in unit_ids or unit.get("aboard") in unit_ids
    ]
    if theatre == "ground":
        owner = planets.owner(g, system)
        troops = clashes.landers(g, system, group)
        if owner is None or not troops or not relations.hostile(g, seat, owner):
            return None
        fight = clashes.invasion(g, system, seat, owner, troops)
    else:
        hostile = (it for it in (NEUTRAL, *g.others(seat)) if relations.hostile(g, seat, it))
        enemies = hostile if other is None else [other]
        enemy = next((it for it in enemies if units.fleet(g, system, it) or guns(g, system, it)), None)
        if enemy is None:
            return None
        fight = clashes.space_battle(g, system, seat, enemy)
        allies = [unit for ally in fight.seats[0][1:] for unit in units.fleet(g, system, ally)]
        fight.units = [[unit["id"] for unit in (*group, *allies)], fight.units[1] or None]
        fight.raid = not relations.hostile(g, seat, enemy)
        fight.omega = any(unit.get("omega") for unit in units.fleet(g, system, enemy))
    return fight
