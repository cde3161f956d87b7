"""The powers of cards, one type for each column. `wording/cards.py` says in words what each does."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["novelty", "rare", "genes", "alien"]

TRADE_PRICE: dict[Kind, int] = {"novelty": 2, "rare": 3, "genes": 4, "alien": 5}


@dataclass(frozen=True, slots=True)
class ExplorePower:
    does: Literal["look", "keep"]
    n: int


@dataclass(frozen=True, slots=True)
class DevelopPower:
    does: Literal["draw_first", "cheaper", "draw_after"]
    n: int


@dataclass(frozen=True, slots=True)
class SettlePower:
    does: Literal["cheaper", "military", "scrap_for_military", "scrap_for_free", "buy_military", "draw_after"]
    n: int = 0
    only: Kind | Literal["rebel"] | None = None


@dataclass(frozen=True, slots=True)
class TradePower:
    """`n` extra cards for a sale. `here` is the good on this very world."""

    n: int
    only: Kind | Literal["here"] | None = None


# A tuple, since it is a key of caches.
class ConsumePower(NamedTuple):
    """`each` takes up to `n` goods and pays `vp` and `cards` for each; `hand_for_vp` takes up to `n` hand cards."""

    does: Literal[
        "each", "pair", "three_kinds", "all_goods", "sell", "sell_with_extras", "draw", "gamble", "hand_for_vp"
    ]
    n: int = 0
    only: Kind | None = None
    vp: int = 0
    cards: int = 0


@dataclass(frozen=True, slots=True)
class ProducePower:
    does: Literal[
        "refill", "draw", "draw_if_filled", "draw_per_good", "draw_if_most", "draw_per_kind", "draw_per_world"
    ]
    n: int = 1
    only: Kind | None = None
