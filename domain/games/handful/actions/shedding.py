"""Discard and Remove."""

from collections.abc import Sequence

from starledger.domain.games.handful.deck import give_up, move_held
from starledger.domain.games.handful.empire import Empire
from starledger.domain.games.handful.layout import DISCARD, HELD
from starledger.domain.games.handful.payment import Source
from starledger.domain.games.handful.wording.options import card_options
from starledger.domain.kernel import Table, pick


def put_on_discard_pile(table: Table, seat: int, cards: Sequence[Source]) -> None:
    move_held(table, seat, cards, DISCARD[seat])
    table.note("discarded", seat=seat, cards=[card.name for card in cards])


async def discard(table: Table, empire: Empire) -> None:
    cards = await pick(empire.seat, "discard", card_options(empire.held), 1, len(empire.held))
    put_on_discard_pile(table, empire.seat, cards)


async def remove(table: Table, empire: Empire, most: int = 1) -> None:
    cards = await pick(empire.seat, "remove", card_options(empire.held), 1, most)
    for card in cards:
        give_up(table, empire.seat, card.piece, HELD[card.zone][empire.seat])
    table.note("removed", seat=empire.seat, cards=[card.name for card in cards])
