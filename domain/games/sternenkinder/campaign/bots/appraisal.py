"""For a card's ability or a choice, which no list foresees: the bot tries it, and sees whether it is better off."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.asks import Many
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.core.orders import Order, carry_out, next_ask, works
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, ledger, planets, units

# In resources.
POINT, LEVEL, INCOME, CARD, UNIT, PROGRESS = 25, 8, 4, 3, 10, 8
TRIES = 4


def worth(g: Galaxy, seat: int) -> int:
    income, upkeep = ledger.income(g, seat), ledger.upkeep(g, seat)
    return (
        POINT * accounts.victory_points(g, seat)
        + LEVEL * sum(planets.level(g, system) for system in planets.planets(g, seat))
        + CARD * len(g.get(HELD[seat]))
        + UNIT * len(units.units_of(g, seat))
        + sum(INCOME * (income[good] - upkeep[good]) + accounts.amount(g, seat, good) for good in RESOURCES)
    )


def _completions(order: Order, use: Use, index: int) -> Iterator[Order]:
    """Legal ways to fill it in. A number is tried at both ends."""
    if (at := next_ask(order.action, use, index)) is None:
        yield order.with_details(use)
        return
    ask = order.action.asks[at]
    highest = ask.among(use)[-1:] if isinstance(ask, Many) else []
    for value in order.action.allows(ask.name, [*ask.trials(use), *highest]):
        if works(order.action, use, at, value):
            use.args[ask.name] = value
            yield from _completions(order, use, at + 1)
            del use.args[ask.name]


def best_use(g: Galaxy, seat: int, order: Order) -> dict[str, Any] | None:
    """The details that gain most, if any gain. A choice that is on offer need only do no harm."""
    before, best, most = worth(g, seat), None, -1 if order.offer else 0
    for tried in islice(_completions(order, order.use(g, seat), 0), TRIES):
        trial = g.sketch(seat)
        if carry_out(tried, trial, seat):
            continue
        gain = worth(trial, seat) - before
        if order.card and CARDS[order.card].kind == "planetary" and not order.offer:
            # An option leads on, unless it has only set up a fight or given up the colony.
            risky = trial.get(fights.STAGED) != g.get(fights.STAGED) or planets.owner(trial, order.at) != seat
            first = order.use(g, seat).of(f"{order.card[:-1]}1").counters
            leads_on = trial.get(first).get("done") != g.get(first).get("done")
            gain = -1 if risky else gain + PROGRESS * (2 if leads_on else 0)
        if gain > most:
            best, most = tried.args, gain
    return best
