"""Reads a view like a table, for the text form, the board and the bot."""

from starledger.domain.games.roll.layout import BAG, CREDITS, SHARE
from starledger.domain.kernel import TableSight, TableView


class Sight(TableSight):
    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self.seats = range(sum(key.startswith(f"{CREDITS.key}:") for key in table["values"]))

    def bag_size(self) -> int:
        return self.count(BAG) + sum(self.count(SHARE[seat]) for seat in self.seats)
