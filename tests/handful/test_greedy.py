"""The greedy bot."""

import pytest

from starledger.domain.games.handful import GAME
from starledger.domain.kernel.simulation import play_out
from tests.bench.rules import start


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_greedy_bots_fight_settle_and_draft_until_the_last_shuffle(seats):
    run = start(GAME, seats, 0)
    play_out(run, ["greedy"] * seats)
    assert run.outcome.reason == "shuffles"
    assert {fact.get("key") for fact in run.table.facts} >= {"won", "spent", "colonised", "drafted", "built", "played"}


@pytest.mark.parametrize("seats", [2, 3])
def test_it_beats_random_bots(seats):
    for seat in range(seats):
        run = start(GAME, seats, seat)
        play_out(run, ["greedy" if other == seat else "random" for other in range(seats)])
        assert run.outcome.ranking[0] == [seat]
