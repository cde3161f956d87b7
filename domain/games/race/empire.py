"""What the cards of one tableau add up to."""

from collections import defaultdict
from functools import lru_cache

from starledger.domain.games.race.cards import CARD, Card
from starledger.domain.games.race.layout import GOOD, TABLEAU
from starledger.domain.games.race.powers import TRADE_PRICE
from starledger.domain.kernel import Table


class Empire:
    def __init__(self, pieces: tuple[str, ...]) -> None:
        self.cards = tuple(CARD[piece] for piece in pieces)
        self.consume = tuple((card, power) for card in self.cards for power in card.consume)
        self.produce = tuple((card, power) for card in self.cards for power in card.produce)
        self.good_worlds = tuple(card for card in self.cards if card.good)
        self._totals: dict[tuple[str, str, str | None], int] = defaultdict(int)
        self._holders: dict[str, Card] = {}
        for card in self.cards:
            for explore in card.explore:
                self._totals["explore", explore.does, None] += explore.n
            for develop in card.develop:
                self._totals["develop", develop.does, None] += develop.n
            for settle in card.settle:
                self._totals["settle", settle.does, settle.only] += settle.n
                self._holders[settle.does] = card
            for trade in card.trade:
                self._totals["trade", "extra", card.id if trade.only == "here" else trade.only] += trade.n

    def total(self, column: str, does: str, only: str | None = None) -> int:
        return self._totals.get((column, does, only), 0)

    def card_with(self, settle_power: str) -> Card | None:
        return self._holders.get(settle_power)

    @property
    def military(self) -> int:
        return self.total("settle", "military")

    def strength(self, world: Card) -> int:
        rebel = self.total("settle", "military", "rebel") if "rebel" in world.flags else 0
        return self._for_world("settle", "military", world) + rebel

    def discount(self, world: Card) -> int:
        return self._for_world("settle", "cheaper", world)

    def sale_price(self, world: Card, *, extras: bool = True) -> int:
        assert world.good
        extra = self._for_world("trade", "extra", world) + self.total("trade", "extra", world.id)
        return TRADE_PRICE[world.good] + (extra if extras else 0)

    def _for_world(self, column: str, does: str, world: Card) -> int:
        return self.total(column, does) + (self.total(column, does, world.good) if world.good else 0)


empire_from = lru_cache(maxsize=1024)(Empire)


def empire_of(table: Table, seat: int) -> Empire:
    return empire_from(tuple(table[TABLEAU[seat]]))


def goods_of(table: Table, seat: int) -> tuple[Card, ...]:
    """The seat's worlds that hold a good, in tableau order."""
    return tuple(world for world in empire_of(table, seat).good_worlds if table[GOOD[world.id]])
