"""The score, and who wins."""

from starledger.domain.games.roll.empire import empire_of
from starledger.domain.games.roll.holdings import Holdings
from starledger.domain.games.roll.layout import CHIPS, CREDITS, CUP
from starledger.domain.games.roll.tiles import Development
from starledger.domain.kernel import Outcome, Readable


def bonus(table: Readable, seat: int, tile: Development) -> int:
    return tile.bonus.vp * Holdings(table, seat).sets(tile.bonus.per) if tile.bonus else 0


def score(table: Readable, seat: int) -> int:
    empire = empire_of(table, seat)
    costs = sum(side.cost for side in (*empire.developments, *empire.worlds))
    return table.get(CHIPS[seat]) + costs + sum(bonus(table, seat, tile) for tile in empire.developments)


def final_score(table: Readable, reason: str) -> Outcome:
    standings = [(score(table, seat), len(table[CUP[seat]]) + table.get(CREDITS[seat])) for seat in table.seats]
    return Outcome.ranked(standings, reason)
