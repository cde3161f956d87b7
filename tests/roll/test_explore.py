"""Stock, Scout and the Explore powers."""

import pytest

from tests.roll.position import Player, alone, start

TWO_EACH = {"developments": "public-works space-docks", "worlds": "gem-world comet-zone"}


@pytest.mark.rule("ROLL-67", "ROLL-68", "ROLL-69", "ROLL-80", "ROLL-81")
def test_each_explorer_in_turn_must_stock_or_scout():
    ann = alone("explore", explore="white red")
    assert (ann.options, ann.bounds) == (["stock", "scout"], (1, 1))
    ann.does("stock")
    assert (ann.credits, len(ann.citizenry.split()), ann.options) == (3, 1, ["stock", "scout"])
    ann.does("scout").places_all()
    assert (ann.credits, ann.citizenry, ann.asked) == (3, "red white", None)


@pytest.mark.rule("ROLL-10", "ROLL-82")
def test_credits_stop_at_ten_and_stocking_is_still_allowed():
    ann = alone("explore", explore="white white", credits=9)
    assert [ann.does("stock").credits for _ in range(2)] == [10, 10]
    assert ann.citizenry == "white white"


@pytest.mark.rule("ROLL-83", "ROLL-86")
def test_any_tiles_may_be_abandoned_for_one_more_each():
    ann = alone("explore", explore="white", developments="public-works space-docks export-duties", worlds="gem-world")
    assert ann.does("abandon").bounds == (1, 4)
    ann.does("space-docks gem-world")
    assert (ann.developments, ann.worlds, len(ann.drawn)) == ("public-works export-duties", "", 3)


@pytest.mark.rule("ROLL-84")
def test_nothing_is_abandoned_without_a_scout():
    assert alone("explore", **TWO_EACH).asked is None
    ann = alone("explore", explore="white", **TWO_EACH).does("stock")
    assert (ann.asked, ann.developments, ann.worlds) == (None, *TWO_EACH.values())


@pytest.mark.rule("ROLL-87", "ROLL-88", "ROLL-89")
def test_the_whole_draw_is_seen_and_goes_under_the_stacks_in_any_order():
    table = {"bag": "export-duties galactic-demand merchant-guild"}
    ann = alone("explore", explore="white white", table=table, **TWO_EACH).does("abandon", "gem-world comet-zone")
    assert set(ann.options) == {
        *("export-duties", "galactic-demand", "merchant-guild"),
        *("silicon-world", "deserted-alien-outpost", "jumpdrive-fuel-refinery"),
    }
    assert [ann.does(side).asked for side in ("merchant-guild", "export-duties", "galactic-demand")] == [
        *("place", "place", "explore")
    ]
    assert (ann.developments, ann.worlds) == (
        "public-works space-docks merchant-guild export-duties galactic-demand",
        "",
    )


@pytest.mark.rule("ROLL-85", "ROLL-201")
def test_three_scouts_in_a_row():
    table = {"bag": "export-duties galactic-demand merchant-guild nanotechnology"}
    ann = alone("explore", explore="white white white", table=table)
    ann.does("scout", "export-duties", "abandon", "export-duties", "galactic-demand", "jumpdrive-fuel-refinery")
    ann.does("scout", "radioactive-world")
    assert (ann.developments, ann.worlds) == ("galactic-demand", "jumpdrive-fuel-refinery radioactive-world")


@pytest.mark.rule("ROLL-90", "ROLL-91", "ROLL-92")
def test_dice_stay_on_their_stack_and_complete_nothing():
    stacks = {"developments": "nanotechnology", "worlds": "jungle-world", "developers": "red red", "settlers": "blue"}
    ann = alone("explore", explore="white", table={"bag": "public-works"}, **stacks)
    ann.does("abandon", "nanotechnology jungle-world", "public-works").places_all()
    assert ann.developments.startswith("public-works")
    assert (ann.developers, ann.worlds, ann.settlers, ann.tableau) == ("red red", "", "blue", ["doomed-world"])


@pytest.mark.rule("ROLL-93")
def test_abandoned_tiles_wait_in_one_pile_until_the_phase_ends():
    match = start("explore", Player(explore="red", worlds="gem-world"), Player(explore="red", worlds="space-port"))
    ann, bob = match.seats
    ann.does("abandon", "gem-world").places_all()
    bob.does("abandon", "space-port")
    assert match.pieces("abandoned") == ["t35", "t40"]
    bob.places_all()
    assert (match.pieces("abandoned"), len(match.pieces("bag"))) == ([], 51)
    assert match.facts("shuffled")[-1]["pieces"] == match.pieces("bag")


@pytest.mark.rule("ROLL-66", "ROLL-94", "ROLL-95")
def test_advanced_logistics_reorders_and_flips_without_an_explorer_and_leaves_the_dice():
    ann = alone("explore", "advanced-logistics", developers="red", settlers="blue blue", **TWO_EACH)
    assert ann.options == ["done", "rearrange"]
    ann.does("rearrange", "trade-levies public-works", "armaments-world gem-world")
    assert (ann.developments, ann.worlds) == ("trade-levies public-works", "armaments-world gem-world")
    assert (ann.developers, ann.settlers) == ("red", "blue blue")
    assert ann.does("done").asked is None


@pytest.mark.rule("ROLL-94")
def test_advanced_logistics_works_before_between_and_after_tasks():
    ann = alone("explore", "advanced-logistics", explore="white white", developments="public-works")
    assert ann.does("rearrange", "", "stock").worlds == "lost-alien-warship"
    assert ann.does("rearrange", "public-works", "stock").developments == "public-works"
    assert ann.does("rearrange", "", "done").worlds == "lost-alien-warship"


@pytest.mark.rule("ROLL-97")
def test_improved_reconnaissance_puts_each_tile_on_top_or_underneath():
    table = {"bag": "export-duties galactic-demand"}
    ann = alone("explore", "improved-reconnaissance", explore="white", table=table, **TWO_EACH)
    ann.does("abandon", "space-docks", "deserted-alien-outpost", "export-duties-on-top")
    assert (ann.developments, ann.worlds) == (
        "export-duties public-works",
        "gem-world comet-zone deserted-alien-outpost",
    )


@pytest.mark.rule("ROLL-98", "ROLL-99", "ROLL-100")
def test_alien_research_team_draws_last_and_only_underneath():
    team = Player("alien-research-team advanced-logistics improved-reconnaissance", **TWO_EACH)
    match = start("explore", team, Player(explore="white", worlds="space-port"))
    ann, bob = match.seats
    assert ann.does("done").asked is None
    bob.does("abandon", "space-port").places_all()
    assert (ann.asked, len(ann.options), match.pieces("abandoned")) == ("place", 2, ["t40"])
    side = ann.options[0]
    assert ann.does(side).developments == f"public-works space-docks {side}"
    assert (match.asked, match.pieces("abandoned")) == ({}, [])


@pytest.mark.rule("ROLL-101")
@pytest.mark.parametrize(
    ("tasks", "credits"),
    [("scout stock stock", 5), ("scout-with-yellow stock stock", 6), ("scout-with-yellow scout-with-yellow stock", 4)],
)
def test_alien_research_team_pays_once_if_a_yellow_explorer_scouted(tasks, credits):
    ann = alone("explore", "alien-research-team", explore="white yellow yellow")
    for task in tasks.split():
        ann.does(task).places_all()
    assert (ann.asked, ann.credits) == (None, credits)


@pytest.mark.rule("ROLL-74", "ROLL-75", "ROLL-76")
def test_major_research_labs_add_an_explorer_that_is_no_die():
    ann = alone("explore", "major-research-labs", explore="red").does("stock")
    assert (ann.options, ann.bounds) == (["stock", "scout"], (1, 1))
    assert (ann.does("stock").credits, ann.citizenry, ann.cup, ann.match.value("supply@white")) == (5, "red", "", 24)


@pytest.mark.rule("ROLL-102")
def test_the_research_ships_yellow_explorer_counts_as_yellow():
    ann = alone("explore", "alien-research-ship alien-archaeology")
    assert [ann.does(task).credits for task in ("stock-with-yellow", "stock")] == [5, 7]
    ann = alone("explore", "alien-research-ship alien-research-team").does("scout-with-yellow").places_all()
    assert ann.does("stock").places_all().credits == 4


def test_explorers_are_not_told_apart_unless_a_power_names_their_colour():
    assert alone("explore", explore="white yellow red").options == ["stock", "scout"]
    assert len(alone("explore", "alien-archaeology", explore="white yellow red").options) == 4
