"""The greedy bot: how it fares in whole matches, and choices that have one right answer."""

import pytest

from starledger.domain.games.roll import GAME
from starledger.domain.kernel.simulation import play_out
from tests.bench.rules import greedy_win_rate, start
from tests.roll.position import alone


def plays(seat):
    """Answers from the seat's view until nothing more is asked of it."""
    while seat.asked:
        seat.does(" ".join(GAME.bots["greedy"]({"seat": 0, "table": seat.match.view(0)}, seat.prompt)))
    return seat


@pytest.mark.parametrize(("seats", "share"), [(2, 0.8), (3, 0.6)])
def test_it_beats_random_bots(seats, share):
    assert greedy_win_rate(GAME, seats, matches=12) >= share


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_matches_among_its_own_kind_reach_the_end(seats):
    for number in range(3):
        run = start(GAME, seats, number)
        play_out(run, ["greedy"] * seats)
        assert run.outcome.reason in ("tableau", "pool")


def test_it_dictates_to_finish_a_tile():
    stacks = {"worlds": "comet-zone gem-world", "developments": "new-economy nanotechnology"}
    ann = plays(alone("assign", roll="white:settle " + "white:produce " * 3, credits=9, **stacks))
    assert (ann.columns, ann.dice("dictate")) == ({"settle": "white white white"}, "white")


def test_it_trades_when_short_of_credits_and_consumes_when_not():
    assert plays(alone("ship", "ancient-race:green", ship="white", citizenry="red " * 6)).credits == 6
    assert plays(alone("ship", "ancient-race:green", ship="white", credits=9)).chips == 2


def test_it_frees_its_dice_when_they_are_stuck_on_two_costly_tiles():
    stacks = {
        "developments": "new-economy",
        "developers": "red red",
        "worlds": "alien-sentinels",
        "settlers": "blue " * 4,
    }
    assert plays(alone("manage", cup="white", **stacks)).cup == "red red white"
    assert plays(alone("manage", cup="white " * 4, **stacks)).developers == "red red"
