"""The course of a round, Manage Empire, and who waits for whom."""

import pytest

from tests.roll.position import Player, alone, plain_worlds, reveal, start

WHOLE_ROUND = "assign explore develop settle produce ship manage"


@pytest.mark.rule("ROLL-26", "ROLL-64", "ROLL-165")
def test_each_selected_phase_is_played_once_in_order_and_the_others_not_at_all():
    match = start(WHOLE_ROUND, *[Player(tile, roll="white:ship") for tile in ("robot-surveyors", "merchant-guild", "")])
    for seat, phase in zip(match.seats, ("produce", "develop", "produce"), strict=True):
        seat.does(f"{phase}-with-white-ship", "done")
    assert match.stages == ["develop", "produce", "manage", "assign"]
    assert ([seat.credits for seat in match.seats], match.value("active"), match.value("round")) == ([1, 3, 1], [], 3)


@pytest.mark.rule("ROLL-27", "ROLL-65", "ROLL-197")
def test_all_play_a_phase_at_once_and_in_the_open_whoever_selected_it():
    ann = alone("assign explore", roll="white:ship white:explore red:explore")
    match = reveal(ann.does("ship-with-white-ship")).match
    assert match.asked == {0: "explore", 1: "explore"}
    match.seats[1].does("stock")
    assert (match.view(0)["values"]["credits:1"], match.stage) == (3, "explore")
    assert (ann.does("stock", "stock").credits, match.stage) == (5, "ship")


@pytest.mark.rule("ROLL-09")
def test_a_seat_is_only_ever_offered_its_own_things():
    rival = Player("space-port:blue", worlds="comet-zone", cup="green", settlers="brown", credits=5)
    ann = Player(explore="white", settle="white", ship="red", worlds="former-penal-colony gem-world")
    ann, bob = start("explore settle ship", ann, rival).seats
    assert ann.does("abandon").options == ["former-penal-colony", "gem-world"]
    assert ann.does("gem-world").places_all().options == ["white-citizenry", "red-ship"]
    assert ann.does("white-citizenry").asked is None
    assert (bob.goods("space-port"), bob.worlds, bob.cup, bob.credits) == ("blue", "comet-zone", "green", 5)


@pytest.mark.rule("ROLL-30")
def test_a_die_that_enters_the_cup_waits_for_the_next_roll():
    ann = alone("settle produce ship", worlds="gem-world", settle="red red")
    assert (ann.cup, ann.goods("gem-world"), ann.match.facts("rolled")) == ("blue", "", [])


@pytest.mark.rule("ROLL-63")
def test_a_phase_stays_active_when_its_selecting_die_is_removed():
    roll, table = "blue:ship white:settle", {"spare": "settle"}
    ann = alone("assign settle ship", "galactic-salon", roll=roll, worlds="former-penal-colony", table=table)
    ann.does("ship-with-blue-ship", "done").match.seats[1].does("settle-with-white-explore", "done")
    assert ann.does("blue-ship").chips == 1


@pytest.mark.rule("ROLL-158", "ROLL-159", "ROLL-161")
def test_everyone_who_can_be_paid_for_is_recruited():
    ann = alone("manage", citizenry="red white blue", credits=7)
    assert (ann.cup, ann.citizenry, ann.credits) == ("blue red white", "", 4)


@pytest.mark.rule("ROLL-160", "ROLL-161", "ROLL-202")
def test_short_of_credits_the_player_chooses_and_then_has_one_dollar():
    ann = alone("manage", citizenry="red red white white white blue", credits=4)
    assert ann.bounds == (4, 4)
    ann.does("red red.2 blue white")
    assert (ann.cup, ann.citizenry, ann.credits) == ("blue red red white", "white white", 1)
    assert alone("manage", citizenry="red red red", credits=2).cup == "red red"


@pytest.mark.rule("ROLL-138", "ROLL-162", "ROLL-163")
def test_dice_on_stacks_and_goods_can_be_recalled_for_free_in_this_step_only():
    stacks = {"developments": "nanotechnology", "developers": "red red", "worlds": "comet-zone", "settlers": "green"}
    ann = alone(
        "develop settle produce ship manage", "gem-world:blue space-port:white", cup="white", credits=3, **stacks
    )
    assert (ann.match.stage, ann.asked, ann.bounds) == ("manage", "recall", (0, 5))
    ann.does("red-develop-stack green-settle-stack blue-blue-world")
    assert (ann.cup, ann.developers, ann.goods("space-port"), ann.credits) == (
        "blue green red white",
        "red",
        "white",
        3,
    )


@pytest.mark.rule("ROLL-164")
def test_an_empty_cup_forces_a_recall():
    assert alone("manage", "gem-world:blue", settlers="red").bounds == (1, 2)
    assert alone("manage", "gem-world:blue", settlers="red", citizenry="red").bounds == (0, 2)
    assert alone("manage", settlers="red").cup == "red"


@pytest.mark.rule("ROLL-195", "ROLL-196", "ROLL-198", "ROLL-199")
@pytest.mark.parametrize(
    ("tiles", "stack", "dice", "asked"),
    [
        (10, "alien-sentinels jungle-world", "white white", [2]),
        (10, "alien-sentinels jungle-world", "white", [2, 1]),
        (10, "alien-sentinels", "white white", [2, 1]),
        (12, "alien-sentinels", "white", [2, 1]),
    ],
)
def test_a_phase_that_could_bring_a_twelfth_tile_goes_in_turn_order(tiles, stack, dice, asked):
    builders = [Player(worlds=world, settle="red blue") for world in ("fifth-column", "artist-colony")]
    match = start("settle", Player(plain_worlds(tiles), worlds=stack, settle=dice), *builders, first_seat=2)
    assert list(match.asked) == asked
    match.seats[2].does("red")
    assert list(match.asked) == [1]


@pytest.mark.rule("ROLL-198", "ROLL-199")
@pytest.mark.parametrize(("pool", "asked"), [(10, [0, 1]), (9, [0]), (0, [0, 1])])
def test_a_ship_phase_that_could_empty_the_pool_goes_in_turn_order(pool, asked):
    """Ann can make 3 with her blue shipper and 2 with the other, and Bob 3 and 1 for the Salon."""
    ann = Player("gem-world:blue space-port:blue comet-zone:red", ship="blue white")
    bob = Player("galactic-salon ancient-race:green", ship="purple purple")
    assert list(start("ship", ann, bob, pool=pool).asked) == asked


@pytest.mark.rule("ROLL-200")
def test_the_order_of_the_players_changes_no_result():
    def result(order):
        ann = Player("space-tourism gem-world:blue", worlds="fifth-column", settle="red white", ship="blue")
        bob = Player("space-port:blue", worlds="tourist-world", settlers="red red red", settle="red white", ship="red")
        match = start("settle ship", ann, bob)
        for seat in order * 2:
            match.seats[seat].does(match.seats[seat].options[-1])
        assert match.stage == "manage"
        return match.run.table.position

    assert result([0, 1]) == result([1, 0])
