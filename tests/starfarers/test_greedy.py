"""The greedy bot."""

import pytest

from starledger.domain.games.starfarers import GAME
from starledger.domain.kernel.simulation import play_out
from tests.bench.rules import start
from tests.starfarers.position import Scene


@pytest.mark.parametrize("seats", [3, 4])
def test_greedy_bots_trade_with_each_other_and_reach_fifteen_points(seats):
    run = start(GAME, seats, 0, advanced=seats == 4)
    play_out(run, ["greedy"] * seats)
    assert (run.outcome.reason, max(run.outcome.scores) >= 15) == ("points", True)
    assert sum(fact.get("key") == "traded" for fact in run.table.facts) >= 3


def test_it_beats_two_random_bots():
    for seat in range(3):
        run = start(GAME, 3, seat)
        play_out(run, ["greedy" if other == seat else "random" for other in range(3)])
        assert run.outcome.ranking[0] == [seat]


def test_a_counter_offer_answers_the_bots_offer_too():
    scene = Scene(3).give(0, food=1).give(1, ore=1).give(2, ore=1).start("trade").do("offer", "food", "ore", "all")

    def unanswered():
        return GAME.open_offer({"seat": 0, "table": scene.view(0)}).unanswered

    assert unanswered() == [1, 2]
    scene.counter(1, "ore", "fuel")
    assert unanswered() == [2]
    scene.do("decline", seat=2, kind="offer")
    assert unanswered() == []
