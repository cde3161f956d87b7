"""Bombardment damage from an event, which the owner's priorities assign point by point (SKB-138)."""

from collections.abc import Callable, Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import HAZARD, PLANET_LOST
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import LEVEL_DAMAGE, SHIELD
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.ships import BUILDING, COLONY_LEVEL, DEFENCES

TARGETS = ("units", "buildings", "levels")
# For each seat.
PRIORITIES = Value("hazard-priorities", list(TARGETS))

_HAZARD = Line("hazard", "{system} takes {damage} damage{cause_card}.")


def _hit_unit(g: Galaxy, seat: int, system: str) -> bool:
    if not (army := units.army(g, system, seat)):
        return False
    unit = max(army, key=lambda it: (bool(it.get("damage")), it["serial"]))
    lost = unit.get("damage", {}).get("hull", 0) + 1
    if lost < GROUND_UNITS[unit["design"]].hull:
        units.change_unit(g, unit["id"], damage={"hull": lost})
    else:
        units.destroy_unit(g, unit["id"])
    return True


def hit_building(g: Galaxy, building_id: str) -> None:
    """One point. Its mark `crystal` lets it take that many more."""
    if found := planets.find_building(g, building_id):
        building = found[1]
        lost = building.get("damage", 0) + 1
        if lost < DEFENCES.get(building["kind"], BUILDING).hull + building.get("crystal", 0):
            planets.change_building(g, building_id, damage=lost)
        else:
            planets.remove_building(g, building_id)


def _hit_newest_building(g: Galaxy, seat: int, system: str) -> bool:
    """A planetary shield is up again each round, so it would soak up every hazard."""
    standing = [it for it in planets.in_slots(g, system) if it["kind"] != SHIELD]
    if standing:
        hit_building(g, standing[-1]["id"])
    return bool(standing)


def _hit_level(g: Galaxy, seat: int, system: str) -> bool:
    if planets.level(g, system) <= (systems.tile(g, system) == systems.HOME):
        return False
    lost = (g.get(LEVEL_DAMAGE[system]) + 1) % COLONY_LEVEL.hull
    g.set(LEVEL_DAMAGE[system], lost)
    if not lost:
        planets.change_level(g, system, -1)
    return True


_HITS: dict[str, Callable[[Galaxy, int, str], bool]] = {
    "units": _hit_unit,
    "buildings": _hit_newest_building,
    "levels": _hit_level,
}


def hazard_damage(use: Use, system: str, amount: int, *, only: Sequence[str] = TARGETS) -> int:
    """Returns the amount after `HAZARD`. The colony may be gone afterwards."""
    g, seat = use.g, planets.owner(use.g, system)
    if seat is None:
        return 0
    amount = max(0, HAZARD.of(g, seat, amount, system=system, source=use.card))
    if amount:
        _HAZARD(g, system=system, damage=amount, cause_card=use.card)
    hits = [_HITS[target] for target in g.get(PRIORITIES[seat]) if target in only]
    for _ in range(amount):
        if planets.owner(g, system) != seat or not any(hit(g, seat, system) for hit in hits):
            break
    return amount


SET_PRIORITIES = Action(
    "hazard-priorities",
    "Set what hazards strike first",
    lambda use: use.g.set(PRIORITIES[use.seat], use["targets"]),
    [Some("targets", "In which order do they take the damage?", TARGETS, least=len(TARGETS), ordered=True)],
    when=lambda use: any(holdings.lying(use.g, system) for system in planets.planets(use.g, use.seat)),
    once="round",
)

RULES = [
    SET_PRIORITIES,
    PLANET_LOST.then(
        lambda use: use.g.set(LEVEL_DAMAGE[use["system"]], 0),
        when=lambda use: planets.owner(use.g, use["system"]) is None,
    ),
]
