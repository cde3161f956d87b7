"""A view that reads like the table, so that the rules' queries serve the bot and the board too."""

from starledger.domain.games.handful.layout import ORDER
from starledger.domain.kernel import TableSight, TableView


class Sight(TableSight):
    hidden = ""

    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self.seats = range(len(self.get(ORDER)))
