"""Reading the table, in the same way for the rules and for what has only a view of it."""

from functools import lru_cache

import orjson

from starledger.domain.games.starfarers.content.chart import ChartEntry
from starledger.domain.games.starfarers.content.space import Space
from starledger.domain.games.starfarers.layout import CHART, CHIP, ORDER
from starledger.domain.kernel import Readable, TableSight, TableView, name_of

HIDDEN = "?"


class Sight(TableSight):
    hidden = HIDDEN

    def __init__(self, table: TableView) -> None:
        super().__init__(table)
        self.seats = range(len(self.get(ORDER)))


@lru_cache(8)
def _space(chart: bytes) -> Space:
    return Space(ChartEntry.model_validate_json(chart))


def space_of(table: Readable) -> Space:
    return _space(orjson.dumps(table.get(CHART)))


def chip_on(table: Readable, planet: str) -> str:
    return name_of(table[CHIP[planet]][0])
