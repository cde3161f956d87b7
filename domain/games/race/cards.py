"""The deck, read from cards.toml."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, TypeAdapter

from starledger.domain.games.race.powers import (
    ConsumePower,
    DevelopPower,
    ExplorePower,
    Kind,
    ProducePower,
    SettlePower,
    TradePower,
)
from starledger.domain.kernel import read_toml

CardType = Literal["development", "world", "military"]
Manner = Literal["production", "windfall"]
Flag = Literal["rebel", "alien", "uplift", "chromosome", "imperium", "terraforming"]


@dataclass(frozen=True, slots=True)
class BonusRow:
    """A scoring row of a cost-6 development: `vp` for a card that meets all its conditions."""

    vp: int
    # Here "world" includes military worlds.
    type: CardType | None = None
    cost: int | None = None
    good: Kind | None = None
    manner: Manner | None = None
    flag: Flag | None = None
    power: Literal["explore", "trade", "consume"] | None = None
    named: str | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    id: str
    name: str
    type: CardType
    # For a military world, its defence.
    cost: int
    vp: int = 0
    copies: int = 1
    good: Kind | None = None
    manner: Manner | None = None
    flags: tuple[Flag, ...] = ()
    start: int | None = None
    # The start world in whose first-game hand this card is.
    preset: int | None = None
    explore: tuple[ExplorePower, ...] = ()
    develop: tuple[DevelopPower, ...] = ()
    settle: tuple[SettlePower, ...] = ()
    trade: tuple[TradePower, ...] = ()
    consume: tuple[ConsumePower, ...] = ()
    produce: tuple[ProducePower, ...] = ()
    bonus: tuple[BonusRow, ...] = ()
    chips_per_vp: int = 0
    vp_per_military: int = 0

    def __repr__(self) -> str:
        return self.name

    @property
    def pieces(self) -> list[str]:
        return [self.id] if self.copies == 1 else [f"{self.id}#{copy + 1}" for copy in range(self.copies)]


def _load() -> list[Card]:
    entries = read_toml(__package__, "cards.toml")
    adapter = TypeAdapter(list[Card], config=ConfigDict(extra="forbid"))
    return adapter.validate_python([{"id": card_id, **entry} for card_id, entry in entries.items()])


CARDS = _load()
PIECES = [piece for card in CARDS for piece in card.pieces]
# By piece, and by the name that views give to either copy.
CARD = {key: card for card in CARDS for key in (card.id, *card.pieces)}
