"""Which step of the round comes next, and who has to wait for whom."""

from starledger.domain.games.roll.empire import empire_of
from starledger.domain.games.roll.ending import could_end
from starledger.domain.games.roll.layout import ACTIVE, AHEAD, BAG, COLUMN, OWN_PACE, ROUND, RollOptions, turn_order
from starledger.domain.kernel import Table


def steps_after(table: Table, step: str) -> list[str]:
    steps = ["assign", *table.get(ACTIVE), "manage"]
    return steps[steps.index(step) + 1 :]


def seats_to_play(table: Table, step: str) -> list[int]:
    """In turn order."""
    return [seat for seat in turn_order(table) if step not in table.get(AHEAD[seat])]


def next_step(table: Table) -> str:
    return next((step for step in steps_after(table, table.position.stage) if seats_to_play(table, step)), "manage")


def explorer_count(table: Table, seat: int) -> int:
    return len(table[COLUMN[seat]["explore"]]) + len(empire_of(table, seat).virtual_workers("explore"))


def bag_is_low(table: Table) -> bool:
    """Whether Explore could use up the bag, abandoned tiles and all: each Scout takes one more than it gives back."""
    last_draws = sum(power.last_draw for seat in table.seats for power in empire_of(table, seat).exploring)
    return len(table[BAG]) < last_draws + sum(explorer_count(table, seat) for seat in table.seats)


def set_pace(table: Table, options: RollOptions) -> None:
    """A round in which the order of seats may matter is played phase by phase, whatever the option says."""
    if options.own_pace:
        active = table.get(ACTIVE)
        last = table.get(ROUND) >= options.max_rounds or could_end(table, active)
        table.set(OWN_PACE, not last and not ("explore" in active and bag_is_low(table)))
