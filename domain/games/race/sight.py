"""Reads a view of the table, for the text form and the bot."""

from starledger.domain.games.race.cards import CARD, Card
from starledger.domain.games.race.empire import Empire, empire_from
from starledger.domain.games.race.layout import ACTIONS, CHIPS, DECK, GOOD, SHARE, TABLEAU
from starledger.domain.kernel import Counter, TableView, Zone


class Sight:
    def __init__(self, table: TableView) -> None:
        self._zones, self._values = table["zones"], table["values"]
        self.stage = table["stage"]
        self.seats = range(sum(key.startswith(f"{TABLEAU.key}:") for key in self._zones))

    def count(self, zone: Zone) -> int:
        return self._zones[zone.key]["count"] if zone.key in self._zones else 0

    def cards(self, zone: Zone) -> list[Card]:
        pieces = self._zones[zone.key].get("pieces", []) if zone.key in self._zones else []
        return [CARD[piece] for piece in pieces if piece]

    def get(self, counter: Counter) -> int:
        return int(self._values.get(counter.key, 0))

    def deck_size(self) -> int:
        return self.count(DECK) + sum(self.count(SHARE[seat]) for seat in self.seats)

    def actions(self, seat: int) -> list[str]:
        return list(self._values.get(ACTIONS[seat].key, []))

    def chips(self, seat: int) -> int:
        return self.get(CHIPS[seat])

    def empire(self, seat: int) -> Empire:
        return empire_from(tuple(card.id for card in self.cards(TABLEAU[seat])))

    def goods(self, seat: int) -> tuple[Card, ...]:
        return tuple(world for world in self.empire(seat).good_worlds if self.count(GOOD[world.id]))
