"""What a bot is, and the one that plays every game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from starledger._core import Stream
from starledger.domain.kernel.prompts import Answer
from starledger.domain.kernel.views import PromptView, TableView


class SeatView(TypedDict):
    """The part of a match's view that a bot can count on, in a simulation as on a server."""

    seat: int
    table: TableView


class OpenOffer(NamedTuple):
    """A seat's offer that others may still take up. `name` tells it from all its other offers of the match."""

    name: str
    unanswered: Sequence[int]


Bot = Callable[[SeatView, PromptView], Answer]


def random_answer(luck: Stream, takes: str, least: int, most: int, options: Sequence[str]) -> Answer:
    size = least if least == most else least + luck.below(most - least + 1)
    if takes == "pick":
        if size == 1:
            return [options[luck.below(len(options))]]
        return list(map(options.__getitem__, luck.sample(len(options), size)))
    return size if takes == "number" else "".join(chr(ord("a") + letter) for letter in luck.roll(26, size))
