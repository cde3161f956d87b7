"""Credits, VP and dice as they reach a seat or leave it."""

from collections.abc import Iterable, Sequence
from itertools import count

from starledger.domain.games.roll.dice import colour_of, one_of_each_colour
from starledger.domain.games.roll.empire import Empire, empire_of
from starledger.domain.games.roll.holdings import Holdings, Place, dice_of, dice_places
from starledger.domain.games.roll.layout import CHIPS, CITIZENRY, CREDITS, CUP, GOODS, MAX_CREDITS, POOL, SUPPLY
from starledger.domain.games.roll.tiles import Side
from starledger.domain.games.roll.wording.options import placed_die_option
from starledger.domain.kernel import Table, Zone, choose


def gain(table: Table, seat: int, credits: int = 0, vp: int = 0) -> None:
    if credits:
        table.set(CREDITS[seat], min(MAX_CREDITS, table.get(CREDITS[seat]) + credits))
    if vp:
        table.add(CHIPS[seat], vp)
        # Below zero, the rest has come from the reserve.
        table.add(POOL, -vp)


def collect_income(table: Table, seat: int, phase: str, empires: Sequence[Empire]) -> None:
    for tile, income in empire_of(table, seat).incomes:
        if phase in income.phases:
            times = Holdings(table, seat, empires).sets(income.per) if income.per else 1
            if times:
                table.note("earned", seat=seat, tile=tile.id, credits=income.credits * times, vp=income.vp * times)
                gain(table, seat, income.credits * times, income.vp * times)


def take_dice(table: Table, seat: int, colours: Iterable[str], zone: Zone) -> None:
    for colour in colours:
        if not table.get(SUPPLY[colour]):
            raise RuntimeError(f"the supply has no {colour} die, which the tiles rule out")
        owned = dice_of(table, seat)
        table.add(SUPPLY[colour], -1)
        table.create([next(die for number in count(1) if (die := f"{colour}#{seat}.{number}") not in owned)], zone)


async def apply_effect(table: Table, seat: int, side: Side) -> None:
    effect = side.effect
    if effect.remove:
        await _remove_die(table, seat, side)
    gain(table, seat, effect.credits)
    take_dice(table, seat, effect.cup, CUP[seat])
    take_dice(table, seat, effect.citizenry, CITIZENRY[seat])
    take_dice(table, seat, effect.good, GOODS[seat][side.tile])


async def _remove_die(table: Table, seat: int, side: Side) -> None:
    kinds: dict[tuple[str, str], tuple[str, Place]] = {
        (colour, place.name): (die, place)
        for place in dice_places(table, seat)
        for colour, die in one_of_each_colour(table[place.zone]).items()
    }
    options = [placed_die_option(die, place) for die, place in kinds.values()]
    die, place = await choose(seat, "remove", options, tile=side.id)
    table.note("removed", seat=seat, die=colour_of(die), place=place.name)
    table.destroy([die], place.zone)
    table.add(SUPPLY[colour_of(die)], 1)
