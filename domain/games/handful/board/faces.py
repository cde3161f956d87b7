"""What cards and counters show."""

from functools import lru_cache
from typing import Any

from starledger.domain.games.handful.content import Content
from starledger.domain.games.handful.content.terms import NOTHING, RESOURCES, Amounts
from starledger.domain.games.handful.wording.cards import card_summary, card_text
from starledger.domain.games.handful.wording.names import counter_text


def symbols(amounts: Amounts) -> list[tuple[str, int]]:
    return [(resource, amount) for resource, amount in zip(RESOURCES, amounts, strict=True) if amount]


@lru_cache(1000)
def card_face(content: Content, name: str) -> dict[str, Any]:
    card = content.card[name]
    return {
        "name": name,
        "type": "system" if name in content.system else card.type,
        "symbols": symbols(card.symbols),
        "cost": symbols(content.technology[name].cost if name in content.technology else NOTHING),
        "text": card_text(card),
        "tip": f"{name}\n{card_summary(card)}",
    }


def counter_face(content: Content, name: str) -> dict[str, Any]:
    counter = content.counter[name]
    label = f"+{counter.reserve} reserve" if counter.reserve else f"{counter.points} points"
    tip = f"{name} counter\n{counter_text(counter)}"
    return {"name": name, "symbols": symbols(counter.symbols), "label": label, "tip": tip}
