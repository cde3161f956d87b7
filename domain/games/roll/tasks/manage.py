"""One seat's Manage Empire: recruit, then recall."""

from collections.abc import Sequence

from starledger.domain.games.roll.dice import colour_of, colours_of
from starledger.domain.games.roll.empire import empire_of
from starledger.domain.games.roll.holdings import Place, recall_places
from starledger.domain.games.roll.layout import CITIZENRY, CREDITS, CUP
from starledger.domain.games.roll.wording.options import placed_die_option
from starledger.domain.games.roll.workers import pick_dice
from starledger.domain.kernel import Table, pick


async def manage_empire(table: Table, seat: int) -> None:
    count = min(table.get(CREDITS[seat]), len(table[CITIZENRY[seat]]))
    _recruit(table, seat, await pick_dice(seat, "recruit", table[CITIZENRY[seat]], count, count))
    if options := [placed_die_option(die, place) for die, place in _recallable(table, seat)]:
        least = 0 if table[CUP[seat]] else 1
        _recall(table, seat, await pick(seat, "recall", options, least, len(options), least=least))


async def manage_last_time(table: Table, seat: int) -> None:
    """Nobody is asked, since one answer is best: a full cup breaks ties, and only goods that score are worth more."""
    _recruit(table, seat, table[CITIZENRY[seat]][: table.get(CREDITS[seat])])
    bonuses = (tile.bonus for tile in empire_of(table, seat).developments if tile.bonus)
    goods_score = any(bonus.per.count == "goods" for bonus in bonuses)
    dice = _recallable(table, seat)
    worthless = [(die, place) for die, place in dice if not goods_score or place.name.endswith("stack")]
    _recall(table, seat, worthless if worthless or table[CUP[seat]] else dice[:1])


def _recruit(table: Table, seat: int, dice: Sequence[str]) -> None:
    if dice:
        table.note("recruited", seat=seat, dice=colours_of(dice))
        table.move(dice, CITIZENRY[seat], CUP[seat])
        table.set(CREDITS[seat], max(1, table.get(CREDITS[seat]) - len(dice)))


def _recallable(table: Table, seat: int) -> list[tuple[str, Place]]:
    return [(die, place) for place in recall_places(table, seat) for die in table[place.zone]]


def _recall(table: Table, seat: int, dice: Sequence[tuple[str, Place]]) -> None:
    if dice:
        table.note("recalled", seat=seat, dice=[colour_of(die) for die, _ in dice])
    for die, place in dice:
        table.move([die], place.zone, CUP[seat])
