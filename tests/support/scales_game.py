"""A game from outside the project, which puts on the table whatever its option `load` holds."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from starledger.domain.kernel import GameOptions, Layout, Marker, SeenBy, number, text
from tests.support import dice_game

LOAD = Marker("load", SeenBy.EVERYONE, None)
WEIGHTS = Marker("weights", SeenBy.EVERYONE, {})


class ScalesOptions(GameOptions, frozen=True):
    load: dict[str, Any] = Field(default={})
    tare: float = 0.5


async def setup(table, options):
    table.set(LOAD, options.load)
    table.note("loaded", names=list(options.load))
    return "weigh"


async def weigh(table, options):
    seat = table.get(dice_game.ROUND) % len(table.seats)
    label = await text(seat, "label", 1, 20)
    grams = await number(seat, "grams", 1, 9)
    table.set(WEIGHTS, table.get(WEIGHTS) | {label: options.tare / grams})
    table.add(dice_game.POINTS[seat], table.roll(dice_game.D6, seat=seat)[0])
    table.add(dice_game.ROUND, 1)
    return "weigh" if table.get(dice_game.ROUND) < 20 else dice_game.score(table, "rounds")


GAME = replace(
    dice_game.GAME,
    id="scales",
    name="Scales",
    options=ScalesOptions,
    layout=Layout(LOAD, WEIGHTS, dice_game.ROUND, dice_game.POINTS),
    stages={"setup": setup, "weigh": weigh},
    word_fact=lambda fact, names: None,
)
