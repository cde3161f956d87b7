"""Dice and decks as most games have them."""

from functools import cache

from starledger.domain.kernel.layout import Die, Zone
from starledger.domain.kernel.table import Table


@cache
def numbered_die(faces: int) -> Die:
    return Die(f"d{faces}", tuple(range(1, faces + 1)))


def reshuffle(table: Table, discards: Zone, deck: Zone) -> None:
    """Puts all the discards into the deck, and shuffles it."""
    table.move(list(table[discards]), discards, deck)
    table.shuffle(deck)
