"""Which battles, bombardments and invasions are due, and in which order (SKC-120)."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import combinations, product

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import change_sanctions, punish_raid
from starledger.domain.games.sternenkinder.campaign.state import fights, planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.engagements import ARRIVALS
from starledger.domain.games.sternenkinder.campaign.state.lineups import (
    Fight,
    fights_in,
    guns,
    in_truce,
    shield,
)
from starledger.domain.games.sternenkinder.campaign.state.operatives import is_immune
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

# What has been fought in this round, as `system/kind/seat/other`.
DONE = Value[list[str]]("fights-done", [])

_LAPSES = Line("attack-lapses", "The order of {seat} to {deed} {system} lapses, since it cannot be carried out.")


def _key(system: str, kind: str, seat: int, other: int) -> str:
    """Two sides meet only once in space, whichever attacks."""
    return "/".join(map(str, (system, kind, *(sorted((seat, other)) if kind == "space" else (seat,)))))


def _orders(g: Galaxy, system: str, seat: int, other: int) -> list[str]:
    """An order against a planet is also one against its owner's ships."""
    own = (it for it in g.get(fights.ATTACKS) if (it["seat"], it["system"]) == (seat, system))
    aimed = ((it["kind"], planets.owner(g, system) if it["other"] is None else it["other"]) for it in own)
    return [kind for kind, target in aimed if target == other]


def _ships(g: Galaxy, system: str, seat: int, enemy: int) -> list[units.Unit]:
    """An omega fleet fights only at its target."""
    fleet = units.fleet(g, system, seat)
    return [unit for unit in fleet if not unit.get("omega") and not in_truce(g, system, unit, enemy)]


def _is_freebooter(g: Galaxy, unit: units.Unit) -> bool:
    return bool(unit.get("freebooter") or units.design(g, unit).keywords.get("privateer"))


def _can_fight(g: Galaxy, system: str, unit: units.Unit) -> bool:
    """Armed, as SKB-68 means it."""
    boards = "boarding" in units.design(g, unit).keywords or "boarding-party" in units.parts(g, system, unit)
    return boards or units.is_armed(g, unit)


def _is_outlaws_affair(g: Galaxy, system: str, seat: int, other: int) -> bool:
    """SKC-78."""
    groups = [it for it in units.fleet(g, system, seat) if _can_fight(g, system, it)], units.fleet(g, system, other)
    return any(group and all(_is_freebooter(g, unit) for unit in group) for group in groups)


def _raids(g: Galaxy, system: str, seat: int, other: int) -> bool:
    if "raid" not in _orders(g, system, seat, other) or relations.at_war(g, seat, other):
        return False
    sworn = relations.has_permission(g, seat, other) and not _is_outlaws_affair(g, system, seat, other)
    return not sworn and not relations.TRUCE.holds(g, seat)


def _would_attack(g: Galaxy, system: str, seat: int, other: int) -> bool:
    ordered, raid = bool(set(_orders(g, system, seat, other)) - {"uprising"}), _raids(g, system, seat, other)
    at_once = NEUTRAL in (seat, other) or relations.at_war(g, seat, other)
    if not raid and not ((ordered or at_once) and relations.hostile(g, seat, other)):
        return False

    def is_awake(unit: units.Unit) -> bool:
        return ordered or not unit.get("passive")

    armed = [it for it in _ships(g, system, seat, other) if _can_fight(g, system, it) and is_awake(it)]
    if not any(ordered or not units.is_hidden(g, system, it) for it in armed) and not guns(g, system, seat):
        return False
    lawless = raid or seat == NEUTRAL or any(_is_freebooter(g, unit) for unit in armed)
    prey = (it for it in _ships(g, system, other, seat) if is_awake(it) and not units.is_hidden(g, system, it))
    return any(lawless or not is_immune(g, it) for it in prey) or bool(armed and guns(g, system, other))


def _present(g: Galaxy, system: str) -> list[int]:
    owners = {unit["owner"] for unit in units.units_at(g, system)} | {planets.owner(g, system)}
    return [seat for seat in (NEUTRAL, *g.players) if seat in owners]


def with_allies(g: Galaxy, system: str, seat: int, enemy: int) -> list[int]:
    allies = (it for it in _present(g, system) if it != enemy and relations.allied(g, seat, it))
    return [seat, *(it for it in allies if enemy == NEUTRAL or relations.at_war(g, it, enemy))]


def space_battle(g: Galaxy, system: str, seat: int, other: int) -> Fight:
    seats = [with_allies(g, system, seat, other), with_allies(g, system, other, seat)]
    seats[1] = [it for it in seats[1] if it not in seats[0]]
    fight = Fight(system, "space", "space", seats, raid=_raids(g, system, seat, other))
    if (owner := planets.owner(g, system)) is not None and owner in fight.players:
        fight.planet = fight.side_of(owner)
    if NEUTRAL in (seat, other) and not _orders(g, system, max(seat, other), NEUTRAL):
        awake = [it["id"] for it in _ships(g, system, NEUTRAL, max(seat, other)) if not it.get("passive")]
        fight.units[fight.side_of(NEUTRAL)] = awake
    return fight


def _space_battles(g: Galaxy, system: str) -> Iterator[Fight]:
    present, arrivals = _present(g, system), fights.entered(g, system)
    for pair in combinations(present, 2):
        both = (pair, pair[::-1])
        if _key(system, "space", *pair) in g.get(DONE) or not any(_would_attack(g, system, *it) for it in both):
            continue
        ranks = [
            (
                bool(_orders(g, system, seat, other)),
                max((at + 1 for at, it in enumerate(arrivals) if it == seat), default=0),
                seat != NEUTRAL,
            )
            for seat, other in both
        ]
        yield space_battle(g, system, *both[ranks[1] > ranks[0]])


def _is_clear(g: Galaxy, system: str, seat: int, owner: int) -> bool:
    """Of armed ships that would fight it."""
    enemies = (it for it in _present(g, system) if it in (NEUTRAL, owner) or relations.at_war(g, seat, it))
    ships = (unit for enemy in enemies for unit in _ships(g, system, enemy, seat))
    return not any(_can_fight(g, system, unit) and units.stands_guard(g, system, unit) for unit in ships)


def _bombers(g: Galaxy, system: str, seat: int) -> list[str]:
    return [it["id"] for it in units.fleet(g, system, seat) if units.can_bombard(g, it)]


def landers(g: Galaxy, system: str, group: Sequence[units.Unit]) -> list[str]:
    """Those of the group that can land there (SKB-139)."""
    through = [it["id"] for it in group if units.design(g, it).keywords.get("lands_through_shield")]
    troops = (unit for unit in group if fights_in("ground", unit) and not unit.get("spares_planets"))
    return [unit["id"] for unit in troops if unit.get("aboard") in through or not shield(g, system)]


def invasion(g: Galaxy, system: str, seat: int, owner: int, troops: list[str]) -> Fight:
    seats = [[seat], with_allies(g, system, owner, seat)]
    return Fight(system, "ground", "ground", seats, [troops, None], planet=1, conquers=True)


def _assaults(g: Galaxy, system: str, *, foreseen: bool) -> Iterator[Fight]:
    """Before the space battles, it cannot be told whether the sky will be clear or the shield up."""
    owner = planets.owner(g, system)
    if owner is None or not g.get(fights.ATTACKS):
        return
    for kind, seat in product(("bombardment", "ground"), g.others(owner)):
        orders = _orders(g, system, seat, owner)
        if not orders or _key(system, kind, seat, owner) in g.get(DONE):
            continue
        may = relations.hostile(g, seat, owner) and (foreseen or _is_clear(g, system, seat, owner))
        if kind == "bombardment":
            if may and "bombard" in orders and not guns(g, system, owner) and (ships := _bombers(g, system, seat)):
                yield Fight(system, "bombardment", "space", [[seat], [owner]], [ships, []], planet=1)
            continue
        troops = landers(g, system, units.units_at(g, system, seat)) if may and "invade" in orders else []
        if troops or ("uprising" in orders and not relations.TRUCE.holds(g, seat)):
            yield invasion(g, system, seat, owner, troops)


def _landings(g: Galaxy, system: str) -> Iterator[Fight]:
    """Against a neutral army, which holds no planet to take."""
    for attack in g.get(fights.ATTACKS):
        seat = attack["seat"]
        if (attack["system"], attack["kind"]) != (system, "invade") or not units.army(g, system, NEUTRAL):
            continue
        troops = [unit["id"] for unit in units.units_at(g, system, seat) if fights_in("ground", unit)]
        if troops and _key(system, "ground", seat, NEUTRAL) not in g.get(DONE):
            yield Fight(system, "ground", "ground", [[seat], [NEUTRAL]], [troops, None])


def staged(g: Galaxy) -> list[Fight]:
    waiting = (Fight(**fight) for fight in g.get(fights.STAGED))
    return [fight for fight in waiting if fight.players and set(fight.players) <= set(g.players)]


def due(g: Galaxy, *, foreseen: bool = False) -> list[Fight]:
    """Only the first in each system is certain, since it changes what follows."""
    waiting = staged(g)
    crowded = [it for it in g.get(units.OCCUPIED) if len(_present(g, it)) > 1]
    places = {*crowded, *(it.system for it in waiting), *(it["system"] for it in g.get(fights.ATTACKS))}
    found: list[Fight] = []
    for system in sorted(places, key=systems.SYSTEMS.index):
        here = [fight for fight in waiting if fight.system == system]
        found += [fight for fight in here if fight.kind != "ground"]
        found += [
            *_space_battles(g, system),
            *(it for it in _assaults(g, system, foreseen=foreseen) if not foreseen or it.conquers),
        ]
        found += [*_landings(g, system), *(fight for fight in here if fight.kind == "ground")]
    return found


def _punish(g: Galaxy, fight: Fight) -> None:
    """SKC-79, SKC-80."""
    system, seat, other = fight.system, fight.seats[0][0], fight.seats[1][0]
    if _is_outlaws_affair(g, system, seat, other):
        return
    if not relations.hostile(g, seat, other):
        punish_raid(g, seat, other)
    if any(is_immune(g, unit) for unit in units.fleet(g, system, other)):
        change_sanctions(g, seat, 1, other=other, unlimited=True)


def begin(g: Galaxy, fight: Fight) -> None:
    """It is no longer due."""
    is_staged = asdict(fight) in g.get(fights.STAGED)
    g.remove(fights.STAGED, asdict(fight))
    # A card's own enemies are not those on the map.
    if not is_staged or (fight.kind == "space" and [] not in fight.units):
        g.set(DONE, [*g.get(DONE), *(_key(fight.system, fight.kind, *pair) for pair in product(*fight.seats))])
    if fight.raid:
        _punish(g, fight)


def fight_again(g: Galaxy, seat: int, system: str) -> None:
    """The seat may meet those there whom it has already fought in this round."""
    met = [_key(system, "space", seat, other) for other in (NEUTRAL, *g.seats)]
    g.set(DONE, [key for key in g.get(DONE) if key not in met])


def _tidy(use: Use) -> None:
    g = use.g
    for attack in g.get(fights.ATTACKS):
        kind = {"bombard": "bombardment", "invade": "ground"}.get(attack["kind"])
        if kind and _key(attack["system"], kind, attack["seat"], NEUTRAL) not in g.get(DONE):
            _LAPSES(g, seat=attack["seat"], system=attack["system"], deed=attack["kind"])
    for system in g.get(fights.ENTERED):
        g.set(ARRIVALS[system], [])
    g.set(fights.STAGED, [asdict(fight) for fight in staged(g)])
    g.set(fights.ENTERED, [])
    g.set(fights.ATTACKS, [])
    g.set(DONE, [])


TERMS["deed"] = lambda deed, names: deed

RULES = [PHASE_END.then(_tidy, phase="battles")]
