"""Branches that wait for one another."""

from dataclasses import replace

import pytest

from starledger._core import Chance
from starledger.domain.kernel import first_of, number, until
from starledger.domain.kernel.run import Rules, Run
from tests.support.dice_game import GAME, ROUND


def run_of(stage):
    return Run(Rules(replace(GAME, stages={"only": stage}), GAME.options(), 3, Chance(b"until")))


def kinds(run):
    return {key: prompt.kind for key, prompt in run.prompts.items()}


def test_a_condition_closes_only_the_prompt_that_it_races():
    async def stage(table, options):
        async def count():
            while True:
                table.add(ROUND, await number(0, "count", 0, 1))

        async def wait():
            await first_of(number(1, "early", 0, 1), until(lambda: table.get(ROUND)))
            await number(1, "late", 0, 1)

        await first_of(count(), wait(), number(2, "apart", 0, 1))

    run = run_of(stage)
    run.answer("0.1", 0)
    assert kinds(run) == {"0.2": "count", "1.1": "early", "2.1": "apart"}
    run.answer("0.2", 1)
    assert kinds(run) == {"0.3": "count", "1.2": "late", "2.1": "apart"}


def test_a_condition_that_nobody_can_meet_is_an_error():
    with pytest.raises(RuntimeError, match="waits for nobody"):
        run_of(lambda table, options: until(lambda: False))
