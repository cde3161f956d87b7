"""The law that hands all watches to the Kosme."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import BAN, GAINED, PHASE_END, STEP_RESOLVED, UNIT_DESTROYED
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import KOSME_SHIPS
from starledger.domain.games.sternenkinder.campaign.rules.crises import KOSME_APPEARED
from starledger.domain.games.sternenkinder.campaign.state import designs, fights, networks, operatives, systems, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.laws import law
from starledger.domain.games.sternenkinder.campaign.state.lineups import LINED_UP

# Their systems.
KOSME_WATCHES = Value[list[str]]("kosme-watches", [])
_CORVETTE = "kosme-corvette"

_TAKEN_OVER = Line("kosme-watch", "The Kosme now keeps the watch at {system}, with 2 corvettes.")
_FALLS = Line("kosme-watch-falls", "The Kosme watch at {system} falls.")
_ARRESTED = Line("kosme-arrest", "The Kosme arrests the cloaked {unit} of {seat} at {system}.")


def _guards(g: Galaxy, system: str) -> list[str]:
    return [unit["id"] for unit in units.units_at(g, system, NEUTRAL) if unit.get("keeps_watch")]


def _take_over(use: Use) -> None:
    g = use.g
    for seat in g.players:
        for system in g.get(networks.WATCHES[seat]):
            if system not in g.get(KOSME_WATCHES):
                g.append(KOSME_WATCHES, system)
                _TAKEN_OVER(g, system=system)
                for _ in range(2):
                    units.place_unit(g, NEUTRAL, system, _CORVETTE, quietly=True, passive=True, keeps_watch=True)
        g.set(networks.WATCHES[seat], {})


def _cloaked(g: Galaxy, system: str, seat: int) -> list[units.Unit]:
    foreign = (ship for ship in units.fleet(g, system, seat) if ship["design"] not in KOSME_SHIPS)
    return [ship for ship in foreign if "cloak" in units.parts(g, system, ship)]


def _patrol(use: Use) -> None:
    g = use.g
    for watch in g.get(KOSME_WATCHES):
        corvettes = len(_guards(g, watch))
        for system, seat in ((it, seat) for it in (watch, *systems.NEIGHBOURS[watch]) for seat in g.players):
            for ship in _cloaked(g, system, seat):
                if designs.is_civil(ship["design"]) and not operatives.has_role(g, ship, operatives.DIPLOMAT):
                    units.remove_unit(g, ship["id"])
                    _ARRESTED(g, seat=seat, system=system, unit=ship["id"])
            if corvettes and any(map(units.is_warship, _cloaked(g, system, seat))):
                fights.stage_fight(use.by(seat), "space", system, enemies={_CORVETTE: corvettes}, defending=True)
                corvettes = 0


def _lend_sensors(use: Use) -> None:
    for side in use["sides"]:
        keeps_watch = any(member.unit and member.unit.get("keeps_watch") for member in side.members)
        if keeps_watch or (use["fight"].card == use.card and side.seats == [NEUTRAL]):
            side.watchful = True


def _fall(use: Use) -> None:
    g, system = use.g, use["system"]
    if system in g.get(KOSME_WATCHES) and not _guards(g, system):
        g.remove(KOSME_WATCHES, system)
        _FALLS(g, system=system)
        raise_heaven(g, seat=use["by"])


def _join_the_fleet(use: Use) -> None:
    for system in use.g.get(KOSME_WATCHES):
        guards = _guards(use.g, system)
        units.move_units(use.g, guards, system, systems.CENTRE)
        for guard in guards:
            units.change_unit(use.g, guard, keeps_watch=None, omega=True)


def _is_watched(use: Use) -> bool:
    return use.get("system") in use.g.get(KOSME_WATCHES)


DEFINITIONS = [
    law(
        "kosme-security",
        "Kosme-Sicherheitskräfte erbitten",
        "All watches, present and future, pass to the Kosme and cost no upkeep. Illegal institution actions there "
        "cost everyone 6 more culture. After movement, each watch arrests cloaked civilian ships, but for diplomats, "
        "in and next to its system, and its 2 Kosme corvettes attack one fleet there that has a cloaked warship. "
        "A watch falls when a player attacks and destroys its corvettes, which adds 1 to Challenge Heaven. "
        "If the Kosme fleet appears, the corvettes join it. Cannot be repealed.",
        GAINED.then(_take_over),
        STEP_RESOLVED.then(_take_over),
        operatives.SURCHARGE.add(6, illegal=True, when=_is_watched),
        BAN.give(action="build-watch", when=_is_watched),
        PHASE_END.then(_patrol, phase="movement"),
        LINED_UP.then(_lend_sensors),
        UNIT_DESTROYED.then(_fall, when=lambda use: use["unit"].get("keeps_watch")),
        KOSME_APPEARED.then(_join_the_fleet),
        name="Kosme security forces",
        permanent=True,
    )
]
