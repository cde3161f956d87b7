"""What a group may be told to do where it ends up (SKC-107). A task against a player ends in that seat's number."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.rules import blockade, cargo, settling
from starledger.domain.games.sternenkinder.campaign.state import fights, planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS, Names

NOTHING = "nothing"
_WORDS = {
    NOTHING: "no further task",
    settling.SETTLE: "settle",
    "land": "land the troops",
    "attack-neutrals": "attack the neutrals",
    "bombard": "bombard",
    "invade": "invade",
    "bombard-and-invade": "bombard and invade",
}


def _word(task: str, names: Names) -> str:
    kind, _, other = task.rpartition("-")
    return _WORDS.get(task) or f"{kind} {names[int(other)]}"


TERMS["task"] = _word


def _against_the_planet(g: Galaxy, seat: int, system: str, force: Sequence[units.Unit]) -> Iterator[str]:
    owner = planets.owner(g, system)
    troops = any(not units.is_ship(unit) for unit in force)
    if owner == seat and troops:
        yield "land"
    hostile = owner is not None and relations.hostile(g, seat, owner)
    if bombs := hostile and any(units.can_bombard(g, unit) for unit in force):
        yield "bombard"
    if troops and (hostile or units.army(g, system, NEUTRAL)):
        yield "invade"
    if bombs and troops:
        yield "bombard-and-invade"


def _against_fleets(g: Galaxy, seat: int, system: str, *, staying: bool) -> Iterator[str]:
    ships = [it for it in units.units_at(g, system) if it["owner"] != seat and units.is_ship(it)]
    if any(ship["owner"] == NEUTRAL and ship.get("passive") for ship in ships):
        yield "attack-neutrals"
    for other in g.others(seat):
        if relations.at_war(g, seat, other) or relations.has_permission(g, seat, other):
            continue
        if any(ship["owner"] == other and not units.is_hidden(g, system, ship) for ship in ships):
            yield f"raid-{other}"
        # On the move it is offered only where it costs the other something, to keep a usual move short.
        matters = blockade.has_stake(g, other, system) or (staying and other in g.get(relations.CONTACTS[seat]))
        if (
            matters
            and other not in g.get(blockade.NAMED[seat]).get(system, ())
            and not relations.hostile(g, seat, other)
        ):
            yield f"blockade-{other}"


def tasks(
    g: Galaxy, seat: int, origin: str, system: str, ships: Sequence[units.Unit], loading: Sequence[str] = ()
) -> Iterator[str]:
    """For ships that are now at `origin`, with what they carry and are `loading`."""
    if any(map(settling.is_colony_ship, ships)) and (settling.is_unsettled(g, system) or not systems.tile(g, system)):
        yield settling.SETTLE
    if not systems.tile(g, system) or not any(map(units.is_warship, ships)):
        return
    ids = [ship["id"] for ship in ships]
    force = [*ships, *(it for it in units.units_at(g, origin) if it.get("aboard") in ids or it["id"] in loading)]
    if systems.is_planet(g, system) or planets.owner(g, system) is not None:
        yield from _against_the_planet(g, seat, system, force)
    if any(units.is_armed(g, unit) for unit in force):
        yield from _against_fleets(g, seat, system, staying=origin == system)


def begin_task(g: Galaxy, seat: int, system: str, ships: Sequence[units.Unit], task: str) -> None:
    """Settling waits for the end of the phase, and attacks for the battles, where each is checked again."""
    kind, _, other = task.rpartition("-")
    if task == "land" and cargo.may_land(g, seat, system):
        cargo.unload(g, [unit["id"] for unit in cargo.aboard(g, system, ships, cargo.TRANSPORT)])
    elif task in ("attack-neutrals", "bombard", "invade", "bombard-and-invade"):
        for attack in task.split("-and-"):
            fights.order_attack(g, seat, system, attack)
    elif kind == "raid":
        fights.order_attack(g, seat, system, kind, int(other))
    elif kind == "blockade":
        blockade.set_blockade(g, seat, system, int(other))
