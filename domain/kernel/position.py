"""What lies on the table, as the fold of facts. No rules and no game are needed here."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from starledger.domain.kernel.audience import Audience
from starledger.domain.kernel.facts import Fact, Moved, Restored

REDEAL_STREAM = "fork"
_ONLY_TOLD = frozenset(("answered", "noted"))


@dataclass(slots=True)
class Position:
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
        return Position(
            self.stage,
            {key: pieces.copy() for key, pieces in self.zones.items()},
            self.values.copy(),
            self.attributes.copy(),
            self.peeks.copy(),
            self.unseen.copy(),
            self.draws.copy(),
            self.unscreened and self.unscreened.copy(),
            self.screened.copy(),
        )

    def before(self, seat: int | None) -> "Position":
        """The position as it lies before one seat: without what the others did behind their screens. Read it only."""
        if self.unscreened is None:
            return self
        own = [fact for fact in self.screened if fact["screen"] == seat]
        if len(own) == len(self.screened):
            return self
        position = self.unscreened.copy() if own else self.unscreened
        for fact in own:
            position._change(fact)
        return position

    def fold(self, facts: Iterable[Fact]) -> "Position":
        for fact in facts:
            self.apply(fact)
        return self

    def fold_stage(self, facts: Iterable[Fact]) -> None:
        """From one checkpoint to the next. All screens are down at both, so none need go up on the way."""
        for fact in facts:
            self._change(fact)

    def apply(self, fact: Fact) -> None:
        if "screen" in fact:
            if self.unscreened is None:
                self.unscreened = self.copy()
            self.screened.append(fact)
        elif self.unscreened is not None and fact["fact"] != "unsealed":
            self.unscreened._change(fact)
        if fact["fact"] == "moved":
            self._move(fact)
        elif fact["fact"] not in _ONLY_TOLD:
            self._change(fact)

    def _change(self, fact: Fact) -> None:
        if fact["fact"] == "moved":
            self._move(fact)
        elif fact["fact"] == "set":
            self.values[fact["key"]] = fact["value"]
        elif fact["fact"] in _ONLY_TOLD:
            return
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
            self.unseen.update(dict.fromkeys(fact["pieces"], f"{fact['zone']}/{fact['draw']}"))
            self._see(fact["pieces"], fact["seen"])
        elif fact["fact"] == "shown":
            self._see(fact["pieces"], fact["seen"])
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
                self.unseen.pop(piece, None)
        elif fact["fact"] == "restored":
            self._restore(fact)
        elif fact["fact"] == "redealt":
            swap = {old: new for group in fact["groups"] for old, new in zip(sorted(group), group, strict=True)}
            self.zones = {key: [swap.get(piece, piece) for piece in zone] for key, zone in self.zones.items()}
            self.draws[REDEAL_STREAM] = fact["draw"] + 1

    def _restore(self, fact: Restored) -> None:
        self.stage, self.unscreened, self.screened = fact["stage"], None, []
        for part, entries in fact["changed"].items():
            getattr(self, part).update(deepcopy(entries))
        for part, keys in fact["dropped"].items():
            for key in keys:
                getattr(self, part).pop(key, None)

    def _see(self, pieces: list[str], audience: Audience) -> None:
        if audience:
            for piece in pieces:
                self.unseen.pop(piece, None)

    def _move(self, fact: Moved) -> None:
        pieces = fact["pieces"]
        self._take(pieces, fact["source"])
        if fact["seen"]:
            unseen = self.unseen
            for piece in pieces:
                if piece in unseen:
                    del unseen[piece]
        zone = self.zones.setdefault(fact["zone"], [])
        if "place" not in fact:
            zone += pieces
        elif fact["place"] == "bottom":
            zone[:0] = reversed(pieces)
        else:
            zone += pieces
            zone.sort()

    def _take(self, pieces: list[str], key: str) -> None:
        zone = self.zones[key]
        if zone == pieces:
            del self.zones[key]
            return
        for piece in pieces:
            if zone[-1] == piece:
                zone.pop()
            else:
                zone.remove(piece)
        if not zone:
            del self.zones[key]

    def _peek(self, pieces: list[str], audience: Audience) -> None:
        if audience:
            self.peeks.update(dict.fromkeys(pieces, audience))
        elif self.peeks:
            for piece in pieces:
                self.peeks.pop(piece, None)
