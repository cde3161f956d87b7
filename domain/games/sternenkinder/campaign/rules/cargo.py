"""Hangars and transports (SKC-62)."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.state import planets, units, voyages
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS

HANGAR, TRANSPORT = "hangar", "transport"
_HANGAR_PART = 2


def berth_of(g: Galaxy, unit: units.Unit) -> str | None:
    """What can carry it."""
    if units.is_ship(unit):
        return HANGAR if units.design(g, unit).keywords.get("small") else None
    return None if GROUND_UNITS[unit["design"]].is_building else TRANSPORT


def aboard(g: Galaxy, system: str, ships: Sequence[units.Unit], berth: str) -> list[units.Unit]:
    ids = [ship["id"] for ship in ships]
    return [unit for unit in units.units_at(g, system) if unit.get("aboard") in ids and berth_of(g, unit) == berth]


def room(g: Galaxy, system: str, ship: units.Unit, berth: str) -> int:
    places: int = units.design(g, ship).keywords.get(berth, 0)
    if berth == HANGAR:
        places += _HANGAR_PART * units.parts(g, system, ship).count(HANGAR)
    return places and max(0, places - len(aboard(g, system, [ship], berth)))


def loadable(g: Galaxy, seat: int, system: str, ships: Sequence[units.Unit], berth: str) -> list[str]:
    """From the planet, from space or from other ships."""
    ids, engaged = [ship["id"] for ship in ships], voyages.engaged(g, seat)
    return [
        unit["id"]
        for unit in units.units_at(g, system, seat)
        if unit["id"] not in ids and unit.get("aboard") not in ids and unit["id"] not in engaged
        if berth_of(g, unit) == berth
    ]


def load(g: Galaxy, system: str, ships: Sequence[units.Unit], unit_ids: Sequence[str]) -> None:
    """As many as there is room for."""
    for unit in units.among(g, system, unit_ids):
        berth = berth_of(g, unit)
        if berth and (carrier := next((ship for ship in ships if room(g, system, ship, berth)), None)):
            units.change_unit(g, unit["id"], aboard=carrier["id"])


def stow(g: Galaxy, seat: int, system: str, berth: str) -> None:
    """Takes the seat's loose units of that kind aboard its ships there, as far as there is room."""
    own = [unit for unit in units.units_at(g, system, seat) if "aboard" not in unit]
    carriers = [unit for unit in own if units.is_ship(unit) and berth_of(g, unit) is None]
    load(g, system, carriers, [unit["id"] for unit in own if berth_of(g, unit) == berth])


def may_land(g: Galaxy, seat: int, system: str) -> bool:
    return planets.owner(g, system) == seat


def unload(g: Galaxy, unit_ids: Sequence[str]) -> None:
    for unit_id in unit_ids:
        units.change_unit(g, unit_id, aboard=None)


def _passengers(use: Use) -> Iterator[tuple[str, str]]:
    for system, unit in units.units_of(use.g, use.seat):
        if "aboard" in unit and (units.is_ship(unit) or may_land(use.g, use.seat, system)):
            yield system, unit["id"]


UNLOAD = Action(
    "unload",
    "Unload",
    lambda use: unload(use.g, use["units"]),
    [
        One("system", "Where?", lambda use: dict.fromkeys(system for system, _ in _passengers(use))),
        Some("units", "Which units?", lambda use: (it for system, it in _passengers(use) if system == use["system"])),
    ],
)

RULES = [UNLOAD]
