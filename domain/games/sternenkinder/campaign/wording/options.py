"""Orders and their details as options, each with its price and what explains it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.core.orders import Order, settle
from starledger.domain.games.sternenkinder.campaign.state.planets import KINDS
from starledger.domain.games.sternenkinder.campaign.wording.terms import (
    bill_text,
    detail_label,
    goods_text,
    order_text,
    thing,
)
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.parts import PARTS, WEAPONS
from starledger.domain.games.sternenkinder.units.ships import SHIPS
from starledger.domain.games.sternenkinder.wording.units import design_text, weapon_text
from starledger.domain.kernel import Option

_PLAIN: dict[Action, Option[Any]] = {}


def reasons_text(why: Sequence[Reason]) -> str:
    return ", ".join(f"{thing(reason.card) or 'Rules'} {reason.change:+}" for reason in why)


def _building_text(facts: dict[str, Any]) -> str:
    figures = [
        f"{word} {goods_text(facts[key])}."
        for key, word in (("yields", "Yields"), ("upkeep", "Upkeep:"))
        if key in facts
    ]
    return " ".join([*facts.get("text", "").splitlines(), *figures])


@cache
def _explained(name: str, value: str | int) -> str:
    if name == "part" and isinstance(value, str):
        return weapon_text(WEAPONS[value]).partition(": ")[2] if value in WEAPONS else PARTS[value].text
    if name == "kind" and value in KINDS:
        return _building_text(KINDS[value])
    if name == "design" and (design := SHIPS.get(str(value)) or GROUND_UNITS.get(str(value))):
        return design_text(design)
    return f"{CARDS[value].german}. {CARDS[value].text}" if value in CARDS else ""


def _option(
    key: str, label: str, value: Any, data: dict[str, Any], text: str, priced: tuple[Action, Use] | None
) -> Option[Any]:
    if priced:
        why: list[Reason] = []
        data["price"] = bills.price_of(*priced, why)
        label += bill_text(data["price"])
        text = f"{text} In the price: {reasons_text(why)}.".lstrip() if why else text
    return Option(key, label, value, data | {"text": text} if text else data)


def order_option(g: Galaxy, seat: int, order: Order) -> Option[Any]:
    if order.card or order.offer or not order.action.asks:
        return _order_option(g, seat, order)
    # A rule's action that asks for details looks the same in every menu.
    if order.action not in _PLAIN:
        _PLAIN[order.action] = _order_option(g, seat, order)
    return _PLAIN[order.action]


def _order_option(g: Galaxy, seat: int, order: Order) -> Option[Any]:
    action = order.action
    data = {"action": action.id, "card": order.card, "at": order.at, "args": order.args, "offered": bool(order.offer)}
    priced = None if action.asks else (action, order.use(g, seat))
    key = f"{action.id}-{order.at}" if order.at else action.id
    label = order_text(g, order.told()) if order.at or order.args else action.label
    return _option(key, label, order, data, action.text, priced)


def detail_option(action: Action, use: Use, index: int, value: Any) -> Option[Any]:
    """The price is shown as soon as only the place is left to choose, which seldom changes it."""
    ask = action.asks[index]
    data = {"value": value, "place" if ask.name.startswith("system") else "piece": str(value)}
    chosen = Use(use.g, use.seat, use.card, use.at, use.args | {ask.name: value})
    settled = isinstance(ask, One) and bool(action.price) and settle(action, chosen, index + 1)
    label, text = detail_label(use.g, ask.name, value), _explained(ask.name, value)
    return _option(str(value), label, value, data, text, (action, chosen) if settled else None)
