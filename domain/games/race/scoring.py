"""Points and the tie-break."""

from starledger.domain.games.race.cards import BonusRow, Card
from starledger.domain.games.race.empire import Empire, empire_of, goods_of
from starledger.domain.games.race.layout import CHIPS, HAND
from starledger.domain.kernel import Outcome, Table


def _matches(row: BonusRow, card: Card) -> bool:
    return (
        (row.type in (None, card.type) or (row.type, card.type) == ("world", "military"))
        and row.cost in (None, card.cost)
        and row.good in (None, card.good)
        and row.manner in (None, card.manner)
        and row.named in (None, card.id)
        and (row.flag is None or row.flag in card.flags)
        and (row.power is None or bool(getattr(card, row.power)))
    )


def card_points(card: Card, empire: Empire, chips: int) -> int:
    """What one card of this tableau is worth."""
    points = card.vp + card.vp_per_military * empire.military
    if card.chips_per_vp:
        points += chips // card.chips_per_vp
    if card.bonus:
        points += sum(next((row.vp for row in card.bonus if _matches(row, other)), 0) for other in empire.cards)
    return points


def score(empire: Empire, chips: int) -> int:
    return chips + sum(card_points(card, empire, chips) for card in empire.cards)


def final_score(table: Table, reason: str) -> Outcome:
    def standing(seat: int) -> tuple[int, int]:
        hand = len(table[HAND[seat]])
        return score(empire_of(table, seat), table.get(CHIPS[seat])), hand + len(goods_of(table, seat))

    return Outcome.ranked([standing(seat) for seat in table.seats], reason)
