"""The option `own_pace`: after the reveal a seat plays on without waiting, wherever that changes no result."""

import pytest

from starledger._core import Chance
from starledger.domain.games.roll import GAME
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.simulation import play_out
from tests.roll.position import Player, plain_worlds, start


def revealed(tableau, rival=None, phases=("explore", "ship"), **table):
    """Ann has an explorer and a shipper. Bob has an explorer, and keeps everyone waiting."""
    ann = Player(f"gem-world:blue {tableau}", roll="white:explore white:ship", worlds="jungle-world", settlers="red")
    bob = Player(**{"roll": "white:explore red:settle", **(rival or {})})
    match = start(f"assign {' '.join(phases)} manage", ann, bob, **{"own_pace": True, "spare": phases[-2]} | table)
    match.seats[0].does("ship-with-white-ship", "done")
    match.seats[1].does("explore-with-white-explore", "done")
    return match.seats


def test_a_seat_plays_its_whole_round_while_another_still_explores():
    ann, bob = revealed("galactic-salon")
    ann.does("stock", "consume-blue-from-blue-by-white", "")
    assert (ann.match.asked, ann.chips, ann.cup) == ({1: "explore"}, 3, "blue white white")
    bob.does("stock")
    assert (ann.match.asked, ann.chips) == ({0: "assign", 1: "assign"}, 3)


def test_without_the_option_it_waits():
    assert revealed("", own_pace=False)[0].does("stock").asked is None


def test_a_power_that_compares_tableaus_waits_for_what_the_others_build():
    rival = {"worlds": "tourist-world", "settlers": "red red red", "credits": 9}
    ann, bob = revealed("space-tourism", rival, ("explore", "settle", "ship"))
    assert ann.does("stock").asked is None
    bob.does("stock")
    ann.does("consume-blue-from-blue-by-white")
    assert "Ann earns $1 from Space Tourism." in ann.match.log()
    assert sum("Space Tourism" in line for line in ann.match.log()) == 1


@pytest.mark.parametrize(
    "table",
    [
        {"pool": 2},
        {"bag_size": 1},
        {"max_rounds": 2},
        {"rival": {"tableau": plain_worlds(11), "worlds": "comet-zone"}, "phases": ("explore", "settle", "ship")},
    ],
)
def test_a_round_in_which_the_order_may_matter_goes_phase_by_phase(table):
    assert revealed("", **table)[0].does("stock").asked is None


@pytest.mark.parametrize("seats", [2, 4])
def test_the_same_choices_give_the_same_match(seats):
    def outcome(seed, own_pace):
        run = Run(Rules(GAME, GAME.options(own_pace=own_pace), seats, Chance(b"pace", [str(seed)])))
        play_out(run, ["greedy"] * seats)
        return run.outcome.scores

    assert [outcome(seed, True) for seed in range(3)] == [outcome(seed, False) for seed in range(3)]
