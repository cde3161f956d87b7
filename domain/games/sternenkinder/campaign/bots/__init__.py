"""Bots with different strategies. Each answer is worked out afresh from the seat's view and the prompt."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from starledger.domain.games.sternenkinder.campaign.bots import economy, fleets, politics
from starledger.domain.games.sternenkinder.campaign.bots.appraisal import best_use
from starledger.domain.games.sternenkinder.campaign.bots.strategies import DECLINED, STRATEGIES, Strategy, Wishes
from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS, OFFERS, Offer
from starledger.domain.games.sternenkinder.campaign.core.cards import PLANETS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.orders import Order, can_finish
from starledger.domain.games.sternenkinder.campaign.plan import SUBMIT
from starledger.domain.kernel import Answer, PromptView, SeatView

Advice = Callable[[Galaxy, int, Strategy], Wishes]

# In order of priority, each with the actions that it asks for. Free variants of them follow the same advice.
_PURCHASES: list[tuple[Advice, tuple[str, ...]]] = [
    (economy.technologies, ("research",)),
    (economy.ships, ("buy-unit",)),
    (economy.buildings, ("build", "upgrade")),
    (economy.levels, ("raise-level",)),
    (economy.trade_routes, ("build",)),
    (economy.trades, ("trade",)),
    (fleets.moves, ("move", "task")),
]
_POLITICS: list[tuple[Advice, tuple[str, ...]]] = [
    (politics.ballots, ("vote",)),
    (
        politics.reforms,
        (
            "propose-law",
            "adopt-government",
            "raise-adviser",
            "recruit-adviser",
            "select-adviser",
            "keep-adviser",
            "adopt-policy",
        ),
    ),
    (politics.errands, ("delegation", "offer-treaty")),
]
_ADVICE = _POLITICS + _PURCHASES
MOST_ORDERS = 25


def _wishes(g: Galaxy, seat: int, strategy: Strategy, orders: list[Order]) -> Iterator[tuple[Order, dict[str, Any]]]:
    for advise, actions in _ADVICE:
        if fitting := [order for order in orders if order.action.base in actions]:
            for action, details in advise(g, seat, strategy):
                for order in fitting:
                    agrees = all(details.get(name, value) == value for name, value in order.args.items())
                    if (
                        order.action.base == action
                        and agrees
                        and can_finish(order.action, order.use(g, seat), 0, details)
                    ):
                        yield order, details


def _choose(g: Galaxy, seat: int, strategy: Strategy, orders: list[Order]) -> tuple[Order, dict[str, Any]] | None:
    """Choices on offer first, then its own plans, then its cards' abilities."""
    orders = [order for order in orders if order.action.id not in DECLINED]
    offers = [order for order in orders if order.offer]
    if found := next(_wishes(g, seat, strategy, offers), None):
        return found
    for order in offers:
        if (details := best_use(g, seat, order)) is not None or order.action.required:
            return order, details or {}
    if found := next(_wishes(g, seat, strategy, [order for order in orders if not order.offer]), None):
        return found
    abilities = (order for order in orders if order.card and not order.offer)
    return next(((order, details) for order in abilities if (details := best_use(g, seat, order)) is not None), None)


def _order_in(g: Galaxy, seat: int, told: Mapping[str, Any]) -> Order:
    """An order as it stood on the menu."""
    action = ACTIONS[told["action"]]
    for offer in g.get(OFFERS[seat]):
        same = (offer["action"], offer["card"], offer["at"]) == (action.id, told["card"], told["at"])
        if same and all(told["args"].get(name) == value for name, value in offer["args"].items()):
            return Order(action, told["card"], told["at"], offer["args"], Offer(**offer))
    return Order(action, told["card"], told["at"], {})


def _least(prompt: PromptView) -> Answer:
    if prompt["input"] == "number":
        return prompt["max" if prompt["kind"] == "spare" else "min"]
    ids = [option["id"] for option in prompt["options"]]
    return [it for it in (SUBMIT, "doctrine", "nothing") if it in ids][:1] or ids[: prompt["min"]]


def _detail(prompt: PromptView, wanted: Any) -> Answer:
    if prompt["input"] == "number":
        return wanted if isinstance(wanted, int) and prompt["min"] <= wanted <= prompt["max"] else prompt["min"]
    picks: list[str] = []
    for value in wanted if isinstance(wanted, list) else [wanted]:
        picks += [it["id"] for it in prompt["options"] if it["value"] == value and it["id"] not in picks][:1]
    return picks if prompt["min"] <= len(picks) <= prompt["max"] else _least(prompt)


def _answer(strategy: Strategy | None, view: SeatView, prompt: PromptView) -> Answer:
    args, seat = prompt["args"], view["seat"]
    if prompt["kind"] not in ("order", "detail") or args["refused"] or len(args["orders"]) >= MOST_ORDERS:
        return _least(prompt)
    g = Galaxy.seen(view["table"], args["draft"])
    if not g.get(PLANETS[seat]):
        return _least(prompt)
    strategy = strategy or list(STRATEGIES.values())[(seat + len(g.seats)) % len(STRATEGIES)]
    if prompt["kind"] == "detail":
        chosen = _choose(g, seat, strategy, [_order_in(g, seat, args["order"])])
        return _detail(prompt, chosen[1].get(args["ask"])) if chosen else _least(prompt)
    orders = {it["id"]: _order_in(g, seat, it) for it in prompt["options"] if "action" in it}
    chosen = _choose(g, seat, strategy, list(orders.values()))
    return [next(key for key, order in orders.items() if order is chosen[0])] if chosen else _least(prompt)


# `greedy` takes a strategy by its seat, so that those in one match differ.
BOTS = {"greedy": partial(_answer, None)} | {name: partial(_answer, it) for name, it in STRATEGIES.items()}
