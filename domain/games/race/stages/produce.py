"""Phase V."""

from starledger.domain.games.race.cards import Card
from starledger.domain.games.race.deck import cards_left, draw, lay_good
from starledger.domain.games.race.empire import empire_of
from starledger.domain.games.race.layout import DECK, GOOD, RaceOptions, player_order
from starledger.domain.games.race.production import Refill, cards_drawn, count_of, refill_plans
from starledger.domain.games.race.stages.round import has_bonus, next_phase
from starledger.domain.games.race.wording.prompts import refill_option
from starledger.domain.kernel import Table, choose, together


async def produce(table: Table, options: RaceOptions) -> str:
    order = player_order(table)
    plans = {seat: _plans(table, seat) for seat in order}
    needed = sum(max(_cards_needed(table, seat, plan) for plan in plans[seat]) for seat in order)
    produced: dict[int, list[Card]] = {}
    in_order = needed >= len(table[DECK])
    for seats in [[seat] for seat in order] if in_order else [order]:
        if in_order:
            # The players before may have left too few cards for a whole plan.
            plans = {seat: _plans(table, seat) for seat in seats}
        chosen = await together(choose(seat, "refill", [refill_option(plan) for plan in plans[seat]]) for seat in seats)
        for seat, plan in zip(seats, chosen, strict=True):
            produced[seat] = _produce(table, seat, plan)
    for seat in order:
        for card, power in empire_of(table, seat).produce:
            if power.does == "draw_if_most":
                own = count_of(power.only, produced[seat])
                if all(own > count_of(power.only, produced[other]) for other in order if other != seat):
                    _draw_for(table, seat, card, power.n)
    return next_phase(table)


def _empty(table: Table, seat: int, manner: str) -> list[Card]:
    return [w for w in empire_of(table, seat).good_worlds if w.manner == manner and not table[GOOD[w.id]]]


def _plans(table: Table, seat: int) -> list[tuple[Refill, ...]]:
    empty = _empty(table, seat, "windfall")
    if not empty:
        return [()]
    cards = max(0, cards_left(table, seat) - len(_empty(table, seat, "production")))
    return refill_plans(empire_of(table, seat), empty, has_bonus(table, seat), cards)


def _cards_needed(table: Table, seat: int, plan: tuple[Refill, ...]) -> int:
    empire, worlds = empire_of(table, seat), _empty(table, seat, "production") + [world for world, _ in plan]
    return len(worlds) + sum(cards_drawn(empire, card, power, worlds) for card, power in empire.produce)


def _produce(table: Table, seat: int, plan: tuple[Refill, ...]) -> list[Card]:
    produced = [world for world in _empty(table, seat, "production") if lay_good(table, world)]
    if produced:
        table.note("produced", seat=seat, worlds=[world.id for world in produced])
    for world, filler in plan:
        lay_good(table, world)
        produced.append(world)
        table.note("refilled", seat=seat, world=world.id, card=filler and filler.id)
    empire = empire_of(table, seat)
    for card, power in empire.produce:
        _draw_for(table, seat, card, cards_drawn(empire, card, power, produced))
    return produced


def _draw_for(table: Table, seat: int, card: Card, count: int) -> None:
    if count:
        table.note("drew_for", seat=seat, card=card.id, cards=count)
        draw(table, seat, count)
