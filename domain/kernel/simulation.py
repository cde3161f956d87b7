"""Whole matches between bots, on the rules alone."""

from collections.abc import Sequence
from typing import Any

from starledger._core import Stream
from starledger.domain.kernel.bots import SeatView, random_answer
from starledger.domain.kernel.game import Game
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Answer, Prompt
from starledger.domain.kernel.run import Run
from starledger.domain.kernel.views import view_prompt, view_table


def own_bot_answer(game: Game[Any], bot: str, position: Position, prompt: Prompt) -> Answer:
    view: SeatView = {"seat": prompt.seat, "table": view_table(position, game.layout, prompt.seat)}
    return game.bots[bot](view, view_prompt(prompt, prompt.key, game.word_prompt(prompt.kind, prompt.args)))


def bot_answer(run: Run, prompt: Prompt, bot: str, luck: Stream) -> Answer:
    if bot == "random":
        return random_answer(luck, prompt.input, prompt.min, prompt.max, list(prompt.options))
    return own_bot_answer(run.rules.game, bot, run.table.position, prompt)


def play_out(run: Run, bots: Sequence[str]) -> int:
    """Plays to the end with one named bot per seat, and returns the number of decisions."""
    luck = run.rules.chance.stream("bots", 0)
    decisions = 0
    while run.outcome is None:
        prompts = list(run.prompts.values())
        # Any open prompt may come next, so that those which hold nobody up are answered too.
        prompt = prompts[luck.below(len(prompts))]
        run.answer(prompt.key, bot_answer(run, prompt, bots[prompt.seat], luck))
        decisions += 1
    return decisions
