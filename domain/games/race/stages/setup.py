"""Start worlds and opening hands."""

from starledger.domain.games.race.cards import CARD, CARDS, PIECES
from starledger.domain.games.race.deck import deal, discard_sealed, lay_good
from starledger.domain.games.race.layout import (
    DECK,
    FIRST_SEAT,
    HAND,
    POOL,
    POOL_PER_SEAT,
    TABLEAU,
    RaceOptions,
    player_order,
)
from starledger.domain.kernel import Table

DEALT = 6
DISCARDED = 2


async def setup(table: Table, options: RaceOptions) -> str:
    table.set(POOL, POOL_PER_SEAT * len(table.seats))
    numbers = range(1, len(table.seats) + 1) if options.first_game else range(5)
    start_worlds = [card.id for card in CARDS if card.start in numbers]
    table.create(start_worlds, DECK)
    table.shuffle(DECK)
    for seat in table.seats:
        table.move(table.top(DECK), DECK, TABLEAU[seat])
    worlds = [CARD[table[TABLEAU[seat]][0]] for seat in table.seats]
    table.set(FIRST_SEAT, min(table.seats, key=lambda seat: worlds[seat].start or 0))
    table.create([piece for piece in PIECES if piece not in start_worlds], DECK)

    if options.first_game:
        for seat in table.seats:
            preset = [card for card in CARDS if card.preset == worlds[seat].start]
            table.note("preset_hand", seat=seat, cards=[card.id for card in preset])
            table.move([card.pieces[0] for card in preset], DECK, HAND[seat])
    table.shuffle(DECK)
    for seat in player_order(table):
        if not options.first_game:
            deal(table, DEALT, HAND[seat])
        if worlds[seat].manner == "windfall":
            lay_good(table, worlds[seat])
    if not options.first_game:
        await discard_sealed(table, "opening_discard", dict.fromkeys(table.seats, DISCARDED))
    return "actions"
