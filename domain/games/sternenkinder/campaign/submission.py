"""One sealed step (SKC-18): each seat tries its orders on a sketch, and then all are carried out for real."""

from bisect import bisect
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICAL_KINDS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.core.orders import (
    Order,
    at_will,
    can_begin,
    can_finish,
    carry_out,
    offered,
    pass_up,
)
from starledger.domain.games.sternenkinder.campaign.points import STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.wording.terms import (
    bill_text,
    detail_label,
    order_text,
    submit_label,
)
from starledger.domain.kernel import Option, choose, number, pick, sealed

# For each seat: the round and step of its latest submission.
PLANNING = Value("planning", "", secret=True)
KINDS = ("order", "detail", "spare", "take-back")
MAX_ORDERS = 60
SUBMIT, TAKE_BACK = "submit", "take-back"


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
    passed = {seat: _unused(g, seat, step) for seat in g.players if seat not in plans}
    await sealed({seat: plan.make() for seat, plan in plans.items()})
    for _, seat, order in sorted((it for plan in plans.values() for it in plan.ranked()), key=lambda it: it[0]):
        if seat in g.players:
            carry_out(order, g, seat)
    for seat in g.players:
        orders = plans[seat].passed_up() if seat in plans else [it for it in passed[seat] if it.action.steps]
        for order in orders:
            pass_up(order, g, seat)
    STEP_RESOLVED.fire_for_all(g, step=step)
    return bool(plans)


def _unused(g: Galaxy, seat: int, step: str) -> list[Order]:
    return [order for order in offered(g, seat, step) if not order.action.waits]


class Plan:
    def __init__(self, real: Galaxy, seat: int, step: str) -> None:
        self._real, self._seat, self._step = real, seat, step
        self._start_over()

    def _start_over(self) -> None:
        self.g = self._real.sketch(self._seat)
        self._orders: list[Order] = []
        self._draft: dict[str, Any] = {"values": {}, "zones": {}}
        self._refused: str | None = None

    async def make(self) -> None:
        self._real.table.set(PLANNING[self._seat], f"{self._real.round}/{self._step}")
        while (picked := await choose(self._seat, "order", self._menu(), always=True, **self._args())) != SUBMIT:
            self._refused = None
            if isinstance(picked, Order):
                self._add(await self._fill_in(picked))
            else:
                await self._take_back()

    def ranked(self) -> list[tuple[int, int, Order]]:
        """Political actions resolve kind by kind (SKC-66). Another order stays behind the one before it."""
        ranked, rank = [], 0
        for order in self._orders:
            if kind := bills.kind_taken(order.action, order.use(self.g, self._seat)):
                rank = POLITICAL_KINDS.index(kind)
            ranked.append((len(POLITICAL_KINDS) if order.action.late else rank, self._seat, order))
        return ranked

    def passed_up(self) -> list[Order]:
        return _unused(self.g, self._seat, self._step)

    def _args(self, **more: Any) -> dict[str, Any]:
        told = [order.told() for order in self._orders]
        plan = {"step": self._step, "round": self.g.round, "orders": told, "draft": self._draft}
        return plan | {"refused": self._refused} | more

    def _menu(self) -> list[Option[Order | str]]:
        g, seat = self.g, self._seat
        offers = [order for order in offered(g, seat, self._step) if can_begin(order, g, seat)]
        free_to_order = at_will(g, seat, self._step) if len(self._orders) < MAX_ORDERS else ()
        orders = offers + [order for order in free_to_order if can_begin(order, g, seat)]
        menu: list[Option[Order | str]] = [self._entry(order) for order in orders]
        if self._orders:
            menu.append(Option(TAKE_BACK, "Take back an order", TAKE_BACK))
        if not any(order.action.required for order in offers):
            menu.append(Option(SUBMIT, submit_label(sum(not order.action.waits for order in offers)), SUBMIT))
        return menu

    def _entry(self, order: Order) -> Option[Order | str]:
        action, label = order.action, order_text(self.g, order.told())
        data = {"action": action.id, "card": order.card, "at": order.at, "offered": order.offer is not None}
        if not action.asks:
            label, data = self._priced(action, order.use(self.g, self._seat), label, data)
        return Option(f"{action.id}-{order.at}" if order.at else action.id, label, order, data | {"args": order.args})

    def _priced(self, action: Action, use: Use, label: str, data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        why: list[Reason] = []
        price = bills.price_of(action, use, why)
        return label + bill_text(price), data | {"price": price, "why": [list(reason) for reason in why]}

    async def _fill_in(self, order: Order) -> Order:
        action, use = order.action, order.use(self.g, self._seat)
        for index, ask in enumerate(action.asks):
            if ask.name not in use.args and (ask.when is None or ask.when(use)):
                use.args[ask.name] = await self._ask(order, use, index, ask)
                # A set of several picks can be wrong as a whole. The order is then refused, with the reason.
                if not isinstance(ask, One) and not can_finish(action, use, index + 1):
                    break
        else:
            await self._ask_spare(order, use)
        use.args.pop("free", None)
        return order._replace(args=use.args)

    async def _ask(self, order: Order, use: Use, index: int, ask: Ask) -> Any:
        action = order.action
        args = self._args(order=order._replace(args=use.args.copy()).told(), ask=ask.name)

        def works(value: Any) -> bool:
            use.args[ask.name] = value
            try:
                return can_finish(action, use, index + 1)
            finally:
                del use.args[ask.name]

        if isinstance(ask, Many):
            amounts = ask.among(use)
            most = amounts[bisect(amounts, False, key=lambda amount: not works(amount)) - 1]
            return await number(self._seat, "detail", amounts[0], most, **args)
        if isinstance(ask, One):
            values = [value for value in action.allows(ask.name, ask.among(use)) if works(value)]
            return await choose(self._seat, "detail", [self._option(action, use, index, it) for it in values], **args)
        values = ask.among(use)
        options = [Option(str(it), detail_label(self.g, ask.name, it), it, {"value": it}) for it in values]
        return await pick(self._seat, "detail", options, *ask.bounds(use, len(values)), ordered=ask.ordered, **args)

    def _option(self, action: Action, use: Use, index: int, value: Any) -> Option[Any]:
        name = action.asks[index].name
        label = detail_label(self.g, name, value)
        data = {"value": value, "place" if name == "system" else "piece": str(value)}
        use.args[name] = value
        if all(ask.name in use.args or (ask.when and not ask.when(use)) for ask in action.asks[index + 1 :]):
            label, data = self._priced(action, use, label, data)
        del use.args[name]
        return Option(str(value), label, value, data)

    async def _ask_spare(self, order: Order, use: Use) -> None:
        action = order.action
        if not bills.spare_capacity(action, use):
            return
        price = bills.price_of(action, use)
        amounts = range(bills.most_spare(action, use, price) + 1)
        least = next(spare for spare in amounts if bills.payment(action, use, price, spare) is not None)
        args = self._args(order=order._replace(args=use.args.copy()).told(), price=price)
        if spare := await number(
            self._seat, "spare", least, amounts[-1], capacity=bills.spare_capacity(action, use), **args
        ):
            use.args[bills.SPARE] = spare

    async def _take_back(self) -> None:
        """Later orders that depended on it go too."""
        options = [Option(str(at + 1), order_text(self.g, order.told()), at) for at, order in enumerate(self._orders)]
        index = await choose(self._seat, "take-back", options, **self._args())
        kept = self._orders[:index] + self._orders[index + 1 :]
        self._start_over()
        for order in kept:
            self._add(order)
        self._refused = None

    def _add(self, order: Order) -> None:
        self._refused = carry_out(order, self.g, self._seat)
        if self._refused:
            return
        self._orders.append(order)
        values, zones, table = self._draft["values"].copy(), self._draft["zones"].copy(), self.g.table
        for fact in table.facts:
            if fact["fact"] == "set":
                values[fact["key"]] = fact["value"]
            elif fact["fact"] == "moved":
                zones |= {key: list(table.position.zones.get(key, ())) for key in (fact["source"], fact["zone"])}
        table.facts.clear()
        self._draft = {"values": values, "zones": zones}
