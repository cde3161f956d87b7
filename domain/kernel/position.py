"""What lies on the table, as the fold of facts. No rules and no game are needed here."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from starledger._core import copy_position, fold
from starledger.domain.kernel.audience import Audience
from starledger.domain.kernel.facts import Fact, Redealt, Restored

REDEAL_STREAM = "fork"


@dataclass(slots=True)
class Position:
    """`rust_core` folds the facts, and calls on this class for `restored` and `redealt`."""

    stage: str = ""
    zones: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    peeks: dict[str, Audience] = field(default_factory=dict)
    # For each piece that nobody has seen since it was shuffled: which shuffle that was.
    unseen: dict[str, str] = field(default_factory=dict)
    # How many draws each stream has made.
    draws: dict[str, int] = field(default_factory=dict)
    # While screens are up: the position without anything done behind them, and what was done there.
    unscreened: "Position | None" = field(default=None, compare=False)
    screened: list[Fact] = field(default_factory=list, compare=False)

    def copy(self) -> "Position":
        return copy_position(self)

    def before(self, seat: int | None) -> "Position":
        """The position as it lies before one seat: without what the others did behind their screens. Read it only."""
        if self.unscreened is None:
            return self
        own = [fact for fact in self.screened if fact["screen"] == seat]
        if len(own) == len(self.screened):
            return self
        position = self.unscreened.copy() if own else self.unscreened
        fold(position, own, screens=False)
        return position

    def fold(self, facts: Iterable[Fact]) -> "Position":
        fold(self, facts, screens=True)
        return self

    def fold_stage(self, facts: Iterable[Fact]) -> None:
        """From one checkpoint to the next. All screens are down at both, so none need go up on the way."""
        fold(self, facts, screens=False)

    def restore(self, fact: Restored) -> None:
        self.stage, self.unscreened, self.screened = fact["stage"], None, []
        for part, entries in fact["changed"].items():
            getattr(self, part).update(deepcopy(entries))
        for part, keys in fact["dropped"].items():
            for key in keys:
                getattr(self, part).pop(key, None)

    def redeal(self, fact: Redealt) -> None:
        swap = {old: new for group in fact["groups"] for old, new in zip(sorted(group), group, strict=True)}
        self.zones.update({key: [swap.get(piece, piece) for piece in zone] for key, zone in self.zones.items()})
        self.draws[REDEAL_STREAM] = fact["draw"] + 1
