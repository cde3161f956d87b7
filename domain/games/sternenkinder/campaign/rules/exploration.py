"""Revealing tiles, and what meets a group that enters a system (SKC-109 to SKC-113)."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, TILE, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import ENTERED, REVEALED
from starledger.domain.games.sternenkinder.campaign.rules import blockade, contact, events, sensors
from starledger.domain.games.sternenkinder.campaign.rules.outposts import remove_outposts
from starledger.domain.games.sternenkinder.campaign.state import (
    fights,
    networks,
    planets,
    routes,
    systems,
    units,
    voyages,
)
from starledger.domain.games.sternenkinder.units.notation import read_file

SUPERNOVA, TUNNEL = "supernova", "quantum-tunnel"
CARDS_FOR_A_PLANET = 3
_SURE_PLANET: int = read_file("campaign-exploration")["sure_planet"]

# How many of each tile are left (SKC-11).
BAG = Value[dict[str, int]]("bag", dict.fromkeys(systems.NAMED_PLANETS, 1) | HOUSE["bag"])
# For each seat: the systems that it has revealed.
EXPLORED = Value[list[str]]("explored", [])

_REVEALED = Line("revealed", "{seat} reveals {system}.")
_REPLACED = Line("tile-replaced", "The system {place} becomes: {tile}.")
_TURNED_BACK = Line("turned-back", "The ships of {seat} turn back from {system}.")
_ARRIVES = Line("arrives", "{seat} moves {units} to {system}.")


def is_legal(g: Galaxy, tile: str, system: str) -> bool:
    """SKC-109, SKC-110."""
    around = [systems.tile(g, other) for other in systems.NEIGHBOURS[system]]
    if tile in systems.NAMED_PLANETS:
        return not systems.with_tile(g, tile) and not any(other in systems.NAMED_PLANETS for other in around)
    if tile == SUPERNOVA and (SUPERNOVA in around or systems.CENTRE_TILE in around):
        return False
    return systems.HOME not in around or tile not in (SUPERNOVA, *systems.DANGEROUS)


def legal_planets(g: Galaxy, system: str) -> list[str]:
    return [tile for tile in systems.NAMED_PLANETS if tile in g.get(BAG) and is_legal(g, tile, system)]


def _is_owed_a_planet(g: Galaxy, seat: int) -> bool:
    explored = [] if seat == NEUTRAL else g.get(EXPLORED[seat])
    return len(explored) + 1 >= _SURE_PLANET and not any(systems.is_planet(g, system) for system in explored)


def _draw_tile(g: Galaxy, system: str, *, planet: bool) -> str | None:
    """Drawing among the legal tiles is the same as putting back the others."""
    g.needs_reality()
    bag = g.get(BAG)
    tiles = (legal_planets(g, system) if planet else []) or [
        tile for tile in sorted(bag) if is_legal(g, tile, system) for _ in range(bag[tile])
    ]
    if not tiles:
        return None
    tile = g.at_random(tiles)
    g.put(BAG, tile, bag[tile] - 1)
    return tile


def reveal(
    g: Galaxy, seat: int, system: str, *, event: str = "waits", planet: bool = False, ships: Sequence[units.Unit] = ()
) -> None:
    """Its event "waits" for the first group, is drawn "now", or is "none". An anomaly always waits."""
    if systems.tile(g, system):
        return
    tile = _draw_tile(g, system, planet=planet or _is_owed_a_planet(g, seat))
    g.set(TILE[system], tile or events.VOID)
    _REVEALED(g, seat=seat, system=system)
    if tile == events.ANOMALY or (tile in events.CALM and event == "waits"):
        g.put(events.WAITING, system, [events.UNDRAWN])
    if seat == NEUTRAL:
        return
    g.append(EXPLORED[seat], system)
    REVEALED.fire(g, seat, system=system, tile=tile or events.VOID, units=list(ships))
    if tile in events.CALM and event == "now":
        events.draw_event(g, seat, system)


def replace_tile(g: Galaxy, system: str, tile: str) -> None:
    """The event cards there are put away. A supernova also clears the system."""
    events.clear_events(g, system)
    g.set(TILE[system], tile)
    _REPLACED(g, place=system, tile=tile)
    if tile == SUPERNOVA:
        _evacuate(g, system)


def _refuges(g: Galaxy, system: str) -> list[str]:
    """The safe ones first."""
    known = [other for other in systems.NEIGHBOURS[system] if systems.tile(g, other) not in (None, SUPERNOVA)]
    return sorted(known, key=lambda other: not systems.is_safe(g, other))


def _flee(use: Use) -> None:
    g, system = use.g, use["star"]
    ids = [unit["id"] for unit in units.fleet(g, system, use.seat) if "aboard" not in unit]
    if refuge := use.get("system") or next(iter(_refuges(g, system)), None):
        enter(g, use.seat, ids, system, refuge)
    else:
        for unit_id in ids:
            units.destroy_unit(g, unit_id)


_FLEE = choice(
    "flee-supernova",
    "Flee from the supernova at {star}",
    _flee,
    One("system", "Where to?", lambda use: _refuges(use.g, use["star"])),
    steps=ENCOUNTERS,
    otherwise=_flee,
)


def raze(g: Galaxy, system: str) -> None:
    """Its outposts, buildings and markers."""
    remove_outposts(g, system)
    for building in g.get(planets.BUILDINGS[system]):
        planets.remove_building(g, building["id"])
    for seat in g.players:
        for markers in (routes.ROUTES, networks.NETWORKS, networks.WATCHES):
            g.put(markers[seat], system, 0)


def _evacuate(g: Galaxy, system: str) -> None:
    raze(g, system)
    # The Kosme fleet must be fought, so it steps aside.
    if kosme := [unit["id"] for unit in units.units_at(g, system, NEUTRAL) if unit.get("omega")]:
        units.move_units(g, kosme, system, next(iter(_refuges(g, system)), systems.CENTRE))
    for unit in units.units_at(g, system, NEUTRAL):
        units.remove_unit(g, unit["id"])
    for seat in g.players:
        if units.fleet(g, system, seat):
            use = Use(g, seat, args={"star": system})
            if len(_refuges(g, system)) > 1:
                _FLEE.offer(use, star=system)
            else:
                _flee(use)


def shift(g: Galaxy, seat: int, unit_ids: Sequence[str], origin: str, system: str) -> None:
    """Moves ships with no event, as in a retreat. They are seen, and blockades follow them."""
    for unit in units.units_at(g, origin, seat):
        if unit["id"] in unit_ids and unit.get("aboard") not in (None, *unit_ids):
            units.change_unit(g, unit["id"], aboard=None)
    units.move_units(g, unit_ids, origin, system)
    voyages.note_moved(g, unit_ids)
    fights.note_arrival(g, seat, system, origin)
    _ARRIVES(g, seat=seat, units=list(unit_ids), system=system)
    sensors.detect(g, system, *systems.NEIGHBOURS[system])
    contact.look_around(g, seat, system)
    blockade.refresh(g, origin, system)


def enter(g: Galaxy, seat: int, unit_ids: Sequence[str], origin: str, system: str) -> bool:
    """One step of a group, with all that follows from it. Returns whether it got there."""
    if not unit_ids:
        return False
    reveal(g, seat, system, ships=units.among(g, origin, unit_ids))
    if systems.tile(g, system) == SUPERNOVA:
        _TURNED_BACK(g, seat=seat, system=system)
        return False
    shift(g, seat, unit_ids, origin, system)
    ENTERED.fire(g, seat, system=system, units=units.among(g, system, unit_ids), origin=origin)
    if ships := units.among(g, system, unit_ids):
        events.meet_events(g, seat, system, ships, origin)
    return True
