"""What an order costs: its price, its capacity, its political action and its limit."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, IN_FORCE, LYING, PLANETS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, momentary, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    CAPACITY_COST,
    COST,
    PAY_WITH,
    POLITICAL_ACTIONS,
    SPARE_WORTH,
)

# For each seat: its resources and what is left of its capacities.
STOCK = Value[dict[str, int]]("stock", {})
# For each seat: how often it has done something, in this round and in the match.
USED = Value[dict[str, int]]("used", {})
USED_EVER = Value[dict[str, int]]("used-ever", {})

SPARE = "spare"


def about(action: Action, use: Use) -> dict[str, Any]:
    return {**use.args, "action": action.base, "item": action.item}


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def _changed_by_cards(g: Galaxy, seat: int, action: Action) -> bool:
    return any(hook.concerns(g, seat, action.base, action.item) for hook in (COST, CAPACITY_COST))


def price_of(action: Action, use: Use, why: list[Reason] | None = None) -> dict[str, int]:
    """After discounts, with the capacity needed, but before any spare capacity is spent."""
    if action.is_free:
        return {}
    base = action.price(use) if callable(action.price) else action.price
    if not base and action.capacity is None:
        return {}
    changed, price = _changed_by_cards(use.g, use.seat, action), dict(base)
    if changed:
        for good, amount in base.items():
            figure = COST if good in RESOURCES else CAPACITY_COST
            price[good] = figure.of(use.g, use.seat, amount, why, **about(action, use) | {"resource": good})
    for good, amount in action.capacity(use, price).items() if action.capacity else ():
        if changed:
            amount = CAPACITY_COST.of(use.g, use.seat, amount, why, **about(action, use) | {"resource": good})
        price[good] = price.get(good, 0) + amount
    return price


def spare_capacity(action: Action, use: Use) -> str:
    return "" if action.is_free else action.spare(use) if callable(action.spare) else action.spare


def most_spare(action: Action, use: Use, price: Goods) -> int:
    """SKC-26."""
    capacity = spare_capacity(action, use)
    if not capacity:
        return 0
    left = use.g.get(STOCK[use.seat]).get(capacity, 0) - price.get(capacity, 0)
    above_1 = next((price[good] for good in RESOURCES if good in price), 0) - 1
    return max(0, min(left, -(-above_1 // SPARE_WORTH.of(use.g, use.seat, 1))))


def payment(action: Action, use: Use, price: Goods, spare: int = 0) -> dict[str, int] | None:
    """What leaves the accounts, or None if they cannot pay."""
    stock, paid = use.g.get(STOCK[use.seat]), dict(price)
    if spare:
        capacity = spare_capacity(action, use)
        paid[capacity] = paid.get(capacity, 0) + spare
        lowered = next(good for good in RESOURCES if good in price)
        paid[lowered] = max(1, paid[lowered] - spare * SPARE_WORTH.of(use.g, use.seat, 1))
    for good in price:
        lack = paid[good] - max(0, stock.get(good, 0))
        if lack <= 0:
            continue
        if not PAY_WITH.concerns(use.g, use.seat, action.base, action.item):
            return None
        for other in PAY_WITH.all(use.g, use.seat, **about(action, use) | {"resource": good}):
            moved = max(0, min(lack, stock.get(other, 0) - paid.get(other, 0)))
            paid[good], paid[other], lack = paid[good] - moved, paid.get(other, 0) + moved, lack - moved
        if lack:
            return None
    return {good: amount for good, amount in paid.items() if amount}


def can_pay(action: Action, use: Use, price: Goods, spare: int | None) -> bool:
    """With no `spare` given, with as much as helps."""
    stock = use.g.get(STOCK[use.seat])
    if not spare and all(amount <= stock.get(good, 0) for good, amount in price.items()):
        return True
    most = most_spare(action, use, price)
    return (spare or 0) <= most and payment(action, use, price, most if spare is None else spare) is not None


@momentary
def in_debt(g: Galaxy, seat: int) -> bool:
    return min(g.get(STOCK[seat]).values(), default=0) < 0


def times_used(g: Galaxy, seat: int, key: str, *, ever: bool = False) -> int:
    return g.get((USED_EVER if ever else USED)[seat]).get(key, 0)


def mark_used(g: Galaxy, seat: int, key: str, count: int = 1, *, ever: bool = False) -> None:
    g.put((USED_EVER if ever else USED)[seat], key, times_used(g, seat, key, ever=ever) + count)


def limit_key(action: Action, use: Use) -> str:
    return "/".join(filter(None, (action.id, use.at, action.per and str(use[action.per]))))


@momentary
def actions_left(g: Galaxy, seat: int, kind: str) -> int:
    """Of that one kind, which may be "free"."""
    return POLITICAL_ACTIONS.of(g, seat, kind=kind) - times_used(g, seat, f"{kind}-action")


def kind_taken(action: Action, use: Use) -> str:
    return action.takes(use) if callable(action.takes) else action.takes


@momentary
def slot_for(g: Galaxy, seat: int, kind: str) -> str | None:
    """A typed action is used before a free one (SKC-65)."""
    return next((slot for slot in (kind, "free") if actions_left(g, seat, slot) > 0), None)
