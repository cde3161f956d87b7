"""One sealed step (SKC-18): each seat plans its orders, and then all are carried out for real."""

from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.orders import (
    at_will,
    can_begin,
    carry_out,
    offered,
    pass_up,
    unused,
)
from starledger.domain.games.sternenkinder.campaign.plan import Plan
from starledger.domain.games.sternenkinder.campaign.points import STEP_RESOLVED
from starledger.domain.kernel import sealed


def called_to(g: Galaxy, step: str) -> list[int]:
    """Everyone, to politics and orders. To another step, those with a choice that names it."""
    if step in (POLITICS, ORDERS):
        return g.players

    def has_a_choice(seat: int) -> bool:
        orders = (*offered(g, seat, step), *at_will(g, seat, step))
        return any(order.action.steps and can_begin(order, g, seat) for order in orders)

    return [seat for seat in g.players if has_a_choice(seat)]


async def hold_step(g: Galaxy, step: str) -> bool:
    """Returns whether anyone was asked."""
    plans = {seat: Plan(g, seat, step) for seat in called_to(g, step)}
    passed = {seat: unused(g, seat, step) for seat in g.players if seat not in plans}
    await sealed({seat: plan.make() for seat, plan in plans.items()})
    ranked = ((rank, seat, order) for seat, plan in plans.items() for rank, order in plan.orders)
    for _, seat, order in sorted(ranked, key=lambda it: it[0]):
        if seat in g.players and carry_out(order, g, seat) and order.offer and not order.action.waits:
            pass_up(order, g, seat)
    for seat in g.players:
        orders = plans[seat].passed_up() if seat in plans else [it for it in passed[seat] if it.action.steps]
        for order in orders:
            pass_up(order, g, seat)
    STEP_RESOLVED.fire_for_all(g, step=step)
    return bool(plans)
