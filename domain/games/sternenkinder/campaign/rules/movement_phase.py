"""The movement phase: each order is checked again and carried out (SKC-106 to SKC-108)."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules import anomalies, blockade, cargo, events, exploration
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group
from starledger.domain.games.sternenkinder.campaign.rules.tasks import begin_task
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.voyages import HALTED, MOVED, VOYAGES, Voyage

# A group with this ship moves before all others.
MOVES_FIRST = Gathered("moves-first", "unit")
# The money that a move with the bonus of routes costs. `hull` is the group's.
TOLL = Figure("toll", "units hull path")
# Such a move was made, and the `toll` has left the mover's account.
ROUTE_USED = Moment("route-used", "units path toll")

_GONE = Line("move-gone", "A move of {seat} from {system} lapses, since none of its ships can still make it.")
_PINNED = Line("move-pinned", "A move of {seat} from {system} lapses, since hostile warships have arrived there.")
_NO_WAY = Line("move-no-way", "A move of {seat} from {system} lapses, since the way is no longer open.")
_CUT_SHORT = Line("move-cut-short", "A move of {seat} ends early, at {system}.")
_STAYS_OUT = Line("move-avoids", "The ships of {seat} stay out of {system}.")
_TOLL = Line("toll", "{seat} pays a toll of {goods}.")


def _barring(g: Galaxy, seat: int, system: str) -> list[units.Unit]:
    return [unit for unit in blockade.in_the_way(g, seat, system) if units.is_warship(unit)]


def _is_unseen(g: Galaxy, system: str, ships: Sequence[units.Unit]) -> bool:
    return all(units.is_hidden(g, system, ship) for ship in ships)


def _toll(group: Group, path: Sequence[str]) -> int:
    hull = sum(units.design(group.g, ship).hull for ship in group.ships)
    return TOLL.of(group.g, group.seat, units=group.ships, hull=hull, path=list(path))


def _open_part(group: Group, path: list[str]) -> list[str]:
    while path and not group.can_follow(path):
        path = path[:-1]
    if len(path) > group.speed and not accounts.has(group.g, group.seat, {M: _toll(group, path)}):
        return path[:-1]
    return path


def _scout(g: Galaxy, seat: int, voyage: Voyage, system: str, ships: Sequence[units.Unit]) -> bool:
    """Reveals it as the order says (SKC-111, SKC-118), and returns whether the group goes in."""
    cards = voyage.get("cards", [])
    if not systems.tile(g, system):
        hand = events.hand(g, seat)
        buys = bool(cards and exploration.legal_planets(g, system)) and all(
            cards.count(it) <= hand.count(it) for it in cards
        )
        for card in cards if buys else ():
            events.spend(g, seat, card)
        exploration.reveal(g, seat, system, planet=buys, ships=ships)
    if ("planet" if systems.is_planet(g, system) else systems.tile(g, system)) in voyage.get("avoid", ()):
        _STAYS_OUT(g, seat=seat, system=system)
        return False
    return True


def travel(group: Group, voyage: Voyage, path: Sequence[str]) -> int:
    """Returns how many steps it made."""
    g, seat, here, ships = group.g, group.seat, group.origin, group.ships
    for made, system in enumerate(path):
        last = group.must_end_at(system)
        if system == voyage["path"][-1] and not _scout(g, seat, voyage, system, ships):
            return made
        ids = [ship["id"] for ship in ships]
        if not exploration.enter(g, seat, ids, here, system):
            return made
        here, ships = system, units.among(g, system, ids)
        held_up = _barring(g, seat, here) or planets.is_blockaded(g, seat, here)
        if last or not ships or (held_up and not _is_unseen(g, here, ships)):
            return made + 1
    return len(path)


def _move(g: Galaxy, seat: int, voyage: Voyage) -> None:
    origin, spent = voyage["origin"], (*g.get(HALTED), *g.get(MOVED))
    ships = [it for it in units.among(g, origin, voyage["units"]) if it["owner"] == seat and it["id"] not in spent]
    if not ships:
        _GONE(g, seat=seat, system=origin)
        return
    if any(unit["id"] in g.get(MOVED) for unit in _barring(g, seat, origin)) and not _is_unseen(g, origin, ships):
        _PINNED(g, seat=seat, system=origin)
        return
    group = Group(g, seat, origin, ships)
    if not (path := _open_part(group, voyage["path"])):
        _NO_WAY(g, seat=seat, system=origin)
        return
    own = [it["id"] for it in units.among(g, origin, voyage.get("cargo", ())) if it["owner"] == seat]
    cargo.load(g, origin, ships, [unit for unit in own if unit not in spent])
    made = travel(group, voyage, path)
    if made > group.speed:
        toll = min(_toll(group, path), max(0, accounts.amount(g, seat, M)))
        if toll:
            accounts.change(g, seat, {M: -toll})
            _TOLL(g, seat=seat, goods={M: toll})
        ROUTE_USED.fire(g, seat, units=ships, path=path, toll=toll)
    if made == len(voyage["path"]):
        _finish(g, seat, voyage, path[-1])
    elif made:
        _CUT_SHORT(g, seat=seat, system=path[made - 1])


def _finish(g: Galaxy, seat: int, voyage: Voyage, system: str) -> None:
    if "task" in voyage and (ships := [it for it in units.among(g, system, voyage["units"]) if it["owner"] == seat]):
        begin_task(g, seat, system, ships, voyage["task"])


def _goes_first(g: Galaxy, seat: int, voyage: Voyage) -> bool:
    return any(MOVES_FIRST.holds(g, seat, unit=ship) for ship in units.among(g, voyage["origin"], voyage["units"]))


def _move_all(use: Use) -> None:
    g = use.g
    waiting = anomalies.open_anomalies(g)
    orders = [(seat, voyage) for seat in g.players for voyage in g.get(VOYAGES[seat])]
    # A blockade by ships that stay is in force before anyone moves.
    for seat, voyage in sorted(orders, key=lambda it: (bool(it[1]["path"]), not _goes_first(g, *it))):
        if voyage["path"]:
            _move(g, seat, voyage)
        else:
            _finish(g, seat, voyage, voyage["origin"])
    blockade.refresh(g, *g.get(blockade.BLOCKADES))
    anomalies.study(g, waiting)


def _clear(use: Use) -> None:
    for seat in use.g.seats:
        use.g.set(VOYAGES[seat], [])
    use.g.set(MOVED, [])
    use.g.set(HALTED, [])


# Cards that act before the moves take a lower rank, and those that follow them a higher one.
RULES = [
    # A ship that has gone underground or been withdrawn still has its move.
    PHASE_START.then(lambda use: use.g.set(MOVED, []), phase="movement", rank=-100),
    PHASE_START.then(_move_all, phase="movement", rank=10),
    PHASE_END.then(_clear, phase="end", rank=50),
]
