"""Roll, Assign and Reveal, without the Reassign powers of tiles."""

import pytest

from starledger.domain.games.roll.dice import PHASES
from starledger.domain.refusal import Refusal
from tests.roll.position import Player, alone, reveal, start


@pytest.mark.rule("ROLL-07", "ROLL-29", "ROLL-31")
def test_the_cup_alone_is_rolled_once_and_each_die_goes_to_the_column_of_its_face():
    roll = "white:explore white:ship red:develop"
    ann = alone("assign", "gem-world:blue", roll=roll, citizenry="green", worlds="space-port", settlers="brown")
    assert ann.columns == {"explore": "white", "develop": "red", "ship": "white"}
    assert {option["colour"] for option in ann.prompt["options"]} == {"white", "red"}
    reveal(ann.does("ship-with-white-ship"))
    assert sum(len(fact["results"]) for fact in ann.match.facts("rolled") if fact["seat"] == 0) == 3
    assert (ann.citizenry, ann.settlers, ann.goods("gem-world")) == ("green", "brown", "blue")


@pytest.mark.rule("ROLL-32", "ROLL-33")
def test_every_wild_needs_a_column_before_the_seat_is_done():
    ann = alone("assign", roll="white:ship red:wild green:wild green:wild").does("ship-with-white-ship")
    assert set(ann.options) == {f"{colour}-wild-to-{phase}" for colour in ("red", "green") for phase in PHASES}
    ann.does("green-wild-to-ship", "red-wild-to-ship")
    assert "done" not in ann.options
    ann.does("green-wild-to-produce")
    assert ann.columns == {"ship": "green red", "produce": "green"}
    assert "done" in ann.options


@pytest.mark.rule("ROLL-34", "ROLL-37")
def test_exactly_one_phase_is_selected_with_any_die_before_any_power():
    ann = alone("assign", "galactic-influence", roll="white:ship white:ship blue:produce")
    assert set(ann.options) == {f"{phase}-with-{die}" for phase in PHASES for die in ("white-ship", "blue-produce")}
    ann.does("settle-with-blue-produce")
    assert not any(option.get("selects") for option in ann.prompt["options"])
    assert ann.offered("galactic-influence")


@pytest.mark.rule("ROLL-08", "ROLL-35", "ROLL-36")
def test_the_selecting_die_is_a_plain_worker_of_that_phase_whatever_it_shows():
    ann = alone("assign explore settle", roll="blue:produce", worlds="gem-world")
    reveal(ann.does("settle-with-blue-produce")).match.seats[1].does("stock")
    assert (ann.settlers, ann.worlds, ann.credits) == ("blue", "gem-world", 1)


@pytest.mark.rule("ROLL-38")
def test_the_selecting_die_stays_put():
    ann = alone("assign", "nanotechnology", roll="red:develop white:ship blue:ship").does("develop-with-red-develop")
    assert {option.get("colour") for option in ann.prompt["options"]} == {None, "white", "blue"}


@pytest.mark.rule("ROLL-41", "ROLL-42", "ROLL-43", "ROLL-44", "ROLL-49")
def test_dictate_sets_one_worker_aside_to_move_one_other_once():
    ann = alone("assign", roll="red:develop white:ship blue:ship green:settle brown:explore")
    ann.does("develop-with-red-develop", "dictate-set-aside-white-ship")
    assert "done" not in ann.options
    assert ann.offered("dictate-blue-ship-to") == {"explore", "develop", "settle", "produce"}
    assert not ann.offered("dictate-white")
    ann.does("dictate-blue-ship-to-develop")
    assert ann.options == ["done"]
    assert ann.dice("dictate") == "white"


@pytest.mark.rule("ROLL-43")
def test_with_no_second_worker_to_move_there_is_no_dictate():
    assert alone("assign", roll="white:ship white:ship").does("ship-with-white-ship").options == ["done"]


@pytest.mark.rule("ROLL-44", "ROLL-61", "ROLL-62")
def test_dice_set_aside_and_workers_of_other_phases_go_back_to_the_cup_for_free():
    ann = alone("assign", roll="red:develop white:explore blue:ship green:settle brown:explore")
    reveal(ann.does("develop-with-red-develop", "dictate-set-aside-white-explore", "dictate-blue-ship-to-develop"))
    assert (ann.cup, ann.credits) == ("green white", 1)
    assert ann.columns == {"explore": "brown", "develop": "blue red"}


@pytest.mark.rule("ROLL-55")
@pytest.mark.parametrize(
    "steps",
    [
        ["explore-with-yellow-settle", "yellow-wild-to-ship"],
        ["ship-with-yellow-settle", "yellow-wild-to-explore"],
        ["ship-with-yellow-wild", "galactic-influence-yellow-settle-to-explore"],
    ],
)
def test_three_ways_to_a_yellow_explorer(steps):
    ann = reveal(alone("assign", "galactic-influence", roll="yellow:settle yellow:wild").does(*steps))
    assert ann.columns["explore"] == "yellow"


@pytest.mark.rule("ROLL-56", "ROLL-58", "ROLL-59")
def test_the_reveal_waits_for_all_and_activates_what_they_selected():
    match = start("assign", *[Player(roll="white:explore")] * 3)
    for seat, phase in zip(match.seats, ("ship", "develop", "ship"), strict=True):
        assert (match.stage, match.value("active")) == ("assign", [])
        seat.does(f"{phase}-with-white-explore", "done")
    assert match.value("active") == ["develop", "ship"]
    assert all(fact["seat"] is not None for fact in match.facts("rolled"))


@pytest.mark.rule("ROLL-59", "ROLL-60")
@pytest.mark.parametrize(("spare", "active"), [("produce", "explore produce ship"), ("ship", "explore ship")])
def test_two_players_roll_a_spare_white_die_once(spare, active):
    match = reveal(alone("assign", roll="white:ship", table={"spare": spare}).does("ship-with-white-ship")).match
    assert match.value("active") == active.split()
    assert [(fact["die"], len(fact["results"])) for fact in match.facts("rolled") if fact["seat"] is None] == [
        ("white", 1)
    ]
    assert match.value("supply@white") == 23


@pytest.mark.rule("ROLL-184")
@pytest.mark.parametrize(
    "steps",
    [
        ["done"],
        ["ship-with-red-ship"],
        ["white-ship-to-settle"],
        ["ship-with-white-ship settle-with-blue-produce"],
        ["ship-with-white-ship", "settle-with-blue-produce"],
        ["ship-with-white-ship", "dictate-blue-produce-to-ship"],
        ["ship-with-white-ship", "nanotechnology-blue-produce-to-ship"],
        ["ship-with-white-ship", "dictate-set-aside-white-ship", "done"],
    ],
)
def test_an_illegal_step_is_refused(steps):
    ann = alone("assign", roll="white:ship white:ship blue:produce").does(*steps[:-1])
    before = ann.match.view(0)
    with pytest.raises(Refusal):
        ann.does(steps[-1])
    assert ann.match.view(0) == before


def test_done_is_asked_even_of_a_seat_that_skips_forced_answers():
    ann = alone("assign", roll="white:ship", table={"skip_forced": {0}}).does("ship-with-white-ship")
    assert ann.options == ["done"]
