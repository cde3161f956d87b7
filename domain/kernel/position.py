"""What lies on the table, as the fold of facts. No rules and no game are needed here."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from starledger.domain.kernel.audience import Audience
from starledger.domain.kernel.facts import Fact, Moved


@dataclass(slots=True)
class Position:
    stage: str = ""
    zones: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    peeks: dict[str, Audience] = field(default_factory=dict)
    # How many draws each stream has made.
    draws: dict[str, int] = field(default_factory=dict)
    # While screens are up: the position without anything done behind them, and what was done there.
    unscreened: "Position | None" = field(default=None, compare=False)
    screened: list[Fact] = field(default_factory=list, compare=False)

    def copy(self) -> "Position":
        return Position(
            self.stage,
            {key: pieces.copy() for key, pieces in self.zones.items()},
            self.values.copy(),
            self.attributes.copy(),
            self.peeks.copy(),
            self.draws.copy(),
            self.unscreened and self.unscreened.copy(),
            self.screened.copy(),
        )

    def before(self, seat: int | None) -> "Position":
        """The position as it lies before one seat: without what the others did behind their screens."""
        if self.unscreened is None:
            return self
        position = self.unscreened.copy()
        for fact in self.screened:
            if fact["screen"] == seat:
                position._change(fact)
        return position

    def fold(self, facts: Iterable[Fact]) -> "Position":
        for fact in facts:
            self.apply(fact)
        return self

    def apply(self, fact: Fact) -> None:
        if "screen" in fact:
            if self.unscreened is None:
                self.unscreened = self.copy()
            self.screened.append(fact)
        elif self.unscreened is not None:
            self.unscreened._change(fact)
        self._change(fact)

    def _change(self, fact: Fact) -> None:
        if fact["fact"] == "moved":
            self._move(fact)
        elif fact["fact"] == "set":
            self.values[fact["key"]] = fact["value"]
        elif fact["fact"] == "staged":
            self.stage = fact["stage"]
        elif fact["fact"] == "unsealed":
            self.unscreened, self.screened = None, []
        elif fact["fact"] == "rolled":
            self.draws[fact["stream"]] = fact["draw"] + 1
        elif fact["fact"] == "shuffled":
            self.draws[fact["zone"]] = fact["draw"] + 1
            self.zones[fact["zone"]] = fact["pieces"].copy()
            self._peek(fact["pieces"], 0)
        elif fact["fact"] == "shown":
            self._peek(fact["pieces"], fact["peek"])
        elif fact["fact"] == "marked":
            # Replaced, not changed, since copies of the position share it.
            self.attributes[fact["piece"]] = self.attributes.get(fact["piece"], {}) | {fact["attribute"]: fact["value"]}
        elif fact["fact"] == "created":
            self.zones.setdefault(fact["zone"], []).extend(fact["pieces"])
        elif fact["fact"] == "destroyed":
            self._take(fact["pieces"], fact["zone"])
            self._peek(fact["pieces"], 0)
            for piece in fact["pieces"]:
                self.attributes.pop(piece, None)

    def _move(self, fact: Moved) -> None:
        self._take(fact["pieces"], fact["source"])
        zone = self.zones.setdefault(fact["zone"], [])
        if "place" not in fact:
            zone.extend(fact["pieces"])
        elif fact["place"] == "bottom":
            zone[:0] = reversed(fact["pieces"])
        else:
            for piece in fact["pieces"]:
                insort(zone, piece)

    def _take(self, pieces: list[str], key: str) -> None:
        zone = self.zones[key]
        for piece in pieces:
            if zone[-1] == piece:
                zone.pop()
            else:
                zone.remove(piece)
        if not zone:
            del self.zones[key]

    def _peek(self, pieces: list[str], audience: Audience) -> None:
        for piece in pieces:
            if audience:
                self.peeks[piece] = audience
            else:
                self.peeks.pop(piece, None)
