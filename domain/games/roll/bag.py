"""Drawing tiles and putting them into a construction zone, also when the bag runs dry."""

from collections.abc import Mapping, Sequence

from starledger.domain.games.roll.holdings import construction_zone
from starledger.domain.games.roll.layout import ABANDONED, BAG, CONSTRUCTION, DRAWN, SHARE, STACK, turn_order
from starledger.domain.games.roll.tiles import Side, phase_of, side_of
from starledger.domain.games.roll.wording.options import placement_option, side_option
from starledger.domain.kernel import Table, Zone, choose, only, reshuffle

# With fewer tiles in the construction zone, a seat gives none back to an empty bag.
TILES_TO_SPARE = 3


def deal_shares(table: Table, wanted: Mapping[int, int]) -> None:
    """With a part of the bag each, seats can scout at the same time, and who is quicker changes no draw."""
    size = len(table[BAG])
    for seat, most in wanted.items():
        share = most if sum(wanted.values()) <= size else min(most, size // len(wanted))
        table.move(table.top(BAG, share), BAG, SHARE[seat])


def gather_shares(table: Table) -> None:
    for seat in table.seats:
        table.move(table[SHARE[seat]], SHARE[seat], BAG)


def return_abandoned(table: Table) -> None:
    if table[ABANDONED]:
        reshuffle(table, ABANDONED, BAG)


def take_from_stacks(table: Table, seat: int, sides: Sequence[Side], zone: Zone) -> None:
    for phase in CONSTRUCTION:
        table.move([side.tile for side in sides if phase_of(side) == phase], STACK[seat][phase], zone)


async def draw_and_place(table: Table, seat: int, count: int, source: Zone, may_go_on_top: bool) -> None:
    owed = count - _draw(table, seat, count, source)
    if owed:
        return_abandoned(table)
        owed -= _draw(table, seat, owed, BAG)
    await _place_drawn(table, seat, may_go_on_top)
    if owed:
        await _refill_from_stacks(table)
        _draw(table, seat, owed, BAG)
        await _place_drawn(table, seat, may_go_on_top)


def _draw(table: Table, seat: int, count: int, source: Zone) -> int:
    tiles = table.top(source, count)
    table.move(tiles, source, DRAWN[seat])
    return len(tiles)


async def _place_drawn(table: Table, seat: int, may_go_on_top: bool) -> None:
    while drawn := table[DRAWN[seat]]:
        options = [
            placement_option(side_of(tile, phase), on_top)
            for tile in drawn
            for phase in CONSTRUCTION
            for on_top in (False, True)
            if not on_top or (may_go_on_top and table[STACK[seat][phase]])
        ]
        side, on_top = await choose(seat, "place", options, count=len(drawn))
        table.note("placed", seen=only(seat), seat=seat, tile=side.id, on_top=on_top)
        table.move([side.tile], DRAWN[seat], STACK[seat][phase_of(side)], bottom=not on_top)


async def _refill_from_stacks(table: Table) -> None:
    for seat in turn_order(table):
        sides = construction_zone(table, seat)
        if len(sides) >= TILES_TO_SPARE:
            side = await choose(seat, "give_up", [side_option(side) for side in sides])
            table.note("gave_up", seat=seat)
            take_from_stacks(table, seat, [side], BAG)
    table.shuffle(BAG)
