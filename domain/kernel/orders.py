"""Standing orders: answers that a seat leaves in advance."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starledger.domain.kernel.bots import SeatView
from starledger.domain.kernel.prompts import Answer
from starledger.domain.kernel.views import PromptView


@dataclass(frozen=True)
class StandingOrder:
    label: str
    # None for a prompt that the order is not about.
    answer: Callable[[SeatView, PromptView], Answer | None]
    # Any JSON value. The order lapses when this is no longer what it was when the order was given.
    situation: Callable[[SeatView], Any] = lambda view: None


def _sole_option(view: SeatView, prompt: PromptView) -> Answer | None:
    options = [option["id"] for option in prompt["options"]]
    forced = prompt["blocking"] and prompt["input"] == "pick" and prompt["min"] == len(options)
    return options if forced and (len(options) < 2 or not prompt["ordered"]) else None


FORCED = StandingOrder("Answer for me when I have no choice, such as passing when I cannot build", _sole_option)
