"""Reads a view of the table, for the text form, the board and the bot."""

from starledger.domain.games.race.cards import CARD, Card
from starledger.domain.games.race.empire import Empire, empire_from
from starledger.domain.games.race.layout import ACTIONS, CHIPS, DECK, GOOD, SHARE, TABLEAU
from starledger.domain.kernel import TableSight, TableView, Zone


class Sight(TableSight):
    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self.seats = range(sum(key.startswith(f"{TABLEAU.key}:") for key in table["zones"]))

    def cards(self, zone: Zone) -> list[Card]:
        return [CARD[piece] for piece in self[zone]]

    def deck_size(self) -> int:
        return self.count(DECK) + sum(self.count(SHARE[seat]) for seat in self.seats)

    def actions(self, seat: int) -> list[str]:
        return self.get(ACTIONS[seat])

    def chips(self, seat: int) -> int:
        return self.get(CHIPS[seat])

    def empire(self, seat: int) -> Empire:
        return empire_from(tuple(self[TABLEAU[seat]]))

    def goods(self, seat: int) -> tuple[Card, ...]:
        return tuple(world for world in self.empire(seat).good_worlds if self.count(GOOD[world.id]))
