"""A player's cards: gaining, losing and drawing them, and the shuffles that end the game."""

from collections.abc import Sequence

from starledger.domain.games.handful.empire import Empire
from starledger.domain.games.handful.galaxy import content_of
from starledger.domain.games.handful.layout import (
    DISCARD,
    DRAW_PILE,
    DREW_IN,
    HAND,
    HELD,
    LAST_ROUND,
    OWNED,
    READY,
    REMOVED,
    ROUND,
    SHUFFLES,
    SYSTEM_STACK,
    USED,
)
from starledger.domain.games.handful.payment import Source
from starledger.domain.games.handful.pieces import less_one
from starledger.domain.games.handful.wording.options import card_options
from starledger.domain.kernel import Table, Zone, name_of, only, pick, reshuffle

# By the number of players.
SHUFFLES_TO_END = {2: 14, 3: 18, 4: 20}


def gain(table: Table, seat: int, cards: Sequence[str], source: Zone) -> None:
    table.set(OWNED[seat], sorted([*table.get(OWNED[seat]), *map(name_of, cards)]))
    table.move(cards, source, DISCARD[seat])


def give_up(table: Table, seat: int, card: str, source: Zone, *, reveals: bool = False) -> None:
    table.set(OWNED[seat], less_one(table.get(OWNED[seat]), name_of(card)))
    table.move([card], source, SYSTEM_STACK if name_of(card) in content_of(table).system else REMOVED, reveals=reveals)


def lose_system_card(table: Table, seat: int, system: str) -> None:
    for place, zone in {**HELD, "discard": DISCARD, "draw": DRAW_PILE}.items():
        if system in table[zone[seat]]:
            give_up(table, seat, system, zone[seat], reveals=True)
            table.note("lost_card", seat=seat, card=system, zone=place)
            if zone is DRAW_PILE:
                table.shuffle(zone[seat])


def move_held(table: Table, seat: int, cards: Sequence[Source], to: Zone) -> None:
    for name, zone in HELD.items():
        if pieces := [card.piece for card in cards if card.zone == name]:
            table.move(pieces, zone[seat], to, reveals=False)


def use_up(table: Table, seat: int, sources: Sequence[Source]) -> None:
    move_held(table, seat, sources, DISCARD[seat])
    if counters := [source.name for source in sources if source.zone == "counter"]:
        ready = table.get(READY[seat])
        for name in counters:
            ready = less_one(ready, name)
        table.set(READY[seat], ready)
        table.set(USED[seat], sorted([*table.get(USED[seat]), *counters]))


def advance_marker(table: Table) -> None:
    if table.get(LAST_ROUND):
        return
    table.add(SHUFFLES, 1)
    end = SHUFFLES_TO_END[len(table.seats)]
    table.note("clock", shuffles=table.get(SHUFFLES), end=end)
    if table.get(SHUFFLES) == end:
        table.set(LAST_ROUND, table.get(ROUND) + 1)


def _shuffle(table: Table, seat: int) -> None:
    reshuffle(table, DISCARD[seat], DRAW_PILE[seat])
    table.note("shuffled", seat=seat)
    advance_marker(table)
    if used := table.get(USED[seat]):
        table.set(READY[seat], sorted(table.get(READY[seat]) + used))
        table.set(USED[seat], [])


def draw_from_pile(table: Table, seat: int, count: int) -> int:
    if cards := table.top(DRAW_PILE[seat], count):
        table.move(cards, DRAW_PILE[seat], HAND[seat])
        table.note("drew", seen=only(seat), seat=seat, cards=[name_of(card) for card in cards])
        table.note("drew_unseen", seen=~only(seat), seat=seat, count=len(cards))
    return len(cards)


async def draw(table: Table, seat: int, count: int) -> None:
    missing = count - draw_from_pile(table, seat, count)
    if missing:
        _shuffle(table, seat)
        missing -= draw_from_pile(table, seat, missing)
    if missing and (reserved := [card for card in Empire(table, seat).held if card.zone != "hand"]):
        taken = await pick(seat, "short_draw", card_options(reserved), min(missing, len(reserved)))
        move_held(table, seat, taken, HAND[seat])
        table.note("took_back", seat=seat, cards=[card.name for card in taken])
        missing -= len(taken)
    if missing < count and table.get(DREW_IN) != table.get(ROUND):
        table.set(DREW_IN, table.get(ROUND))


async def refill(table: Table, seat: int) -> None:
    if (count := Empire(table, seat).hand_limit - len(table[HAND[seat]])) > 0:
        await draw(table, seat, count)
