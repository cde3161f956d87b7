"""Who sees what, and what can be taken back."""

import pytest

from starledger.domain.games.roll.tiles import BAG_TILES
from starledger.domain.kernel import only
from starledger.domain.refusal import Refusal
from tests.roll.position import Player, alone, reveal, start
from tests.support.matches import Sample
from tests.support.twins import answer_whole

STACKS = {"developments": "public-works space-docks export-duties", "worlds": "gem-world"}


def tiles_named(sent):
    return {tile for tile in BAG_TILES if f"'{tile}'" in str(sent)}


def sent_to(match, seat):
    return match.view(seat), match.told(seat)


@pytest.mark.rule("ROLL-29", "ROLL-181", "ROLL-193")
@pytest.mark.parametrize("viewer", [1, None])
def test_nothing_of_a_roll_or_an_assignment_shows_before_the_reveal(viewer):
    plain = alone("assign", roll="white:ship white:ship red:settle").does("ship-with-white-ship", "done")
    busy = alone("assign", roll="white:explore white:develop red:wild").does("red-wild-to-ship")
    busy.does("settle-with-white-explore", "dictate-set-aside-white-develop", "dictate-red-ship-to-settle", "done")
    assert sent_to(plain.match, viewer) == sent_to(busy.match, viewer)
    assert plain.match.view(viewer)["zones"]["cup:0"]["pieces"] == ["red", "white", "white"]
    assert sent_to(plain.match, 0) != sent_to(busy.match, 0)


@pytest.mark.rule("ROLL-183")
def test_after_the_reveal_everyone_is_told_all_of_it():
    ann = alone("assign", roll="white:explore white:develop red:wild").does("red-wild-to-ship")
    reveal(ann.does("settle-with-white-explore", "dictate-set-aside-white-develop", "dictate-red-ship-to-settle"))
    assert [line for line in ann.match.log() if line.startswith("Ann")] == [
        "Ann rolls white Explore, white Develop, red Wild.",
        "Ann sets a white die from Develop aside to Dictate.",
        "Ann moves a red die from Ship to Settle by Dictate.",
        "Ann selects Settle with a white die. Workers: Settle 1 red, 1 white.",
    ]
    assert ann.match.view()["values"]["rolled:0"] == {"red": ["wild"], "white": ["explore", "develop"]}


@pytest.mark.rule("ROLL-57", "ROLL-182")
def test_an_assignment_can_be_replaced_until_the_last_seat_is_done():
    sample = Sample("roll", 3, first_game=True, undo="free")
    roll, before = sample.view(0)["table"], sample.view(1)["table"]
    for seat in (0, 2):
        event = answer_whole(sample, sample.prompt_of(seat))
        assert sample.event_view(1, event)["facts"] == []
    assert (sample.view(1)["waiting_for"], sample.view(1)["table"]) == ([1], before)
    assert sample.undo(0) is None
    assert (sample.view(0)["waiting_for"], sample.view(0)["table"]) == ([0, 1], roll)
    for seat in (0, 1):
        answer_whole(sample, sample.prompt_of(seat))
    for seat in range(3):
        with pytest.raises(Refusal, match="stands in the way"):
            sample.undo(seat)


@pytest.mark.rule("ROLL-185", "ROLL-186", "ROLL-187", "ROLL-192", "ROLL-193")
def test_others_see_the_top_tile_and_the_size_of_a_stack():
    match = alone("explore", explore="white", **STACKS).match
    assert match.view(0)["zones"]["stack:0@develop"]["pieces"] == ["t11", "t18", "t03"]
    for viewer in (1, None):
        assert match.view(viewer)["zones"]["stack:0@develop"] == {"count": 3, "pieces": [None, None, "t03"]}
        assert tiles_named(sent_to(match, viewer)) == {"t03", "t35"}
    assert "rearrange" not in match.seats[0].options
    assert set(match.run.rules.game.components()["t18"]) == {"development", "world"}


@pytest.mark.rule("ROLL-188", "ROLL-192")
def test_a_drawn_tile_is_secret_until_it_is_on_top():
    ann = alone("explore", explore="white white", worlds="gem-world", table={"bag": "public-works space-docks"})
    ann.does("scout", "lost-alien-warship", "scout")
    assert tiles_named(sent_to(ann.match, 1)) == {"t35"}
    assert "warship" not in str(sent_to(ann.match, 1))
    assert tiles_named(sent_to(ann.does("space-docks").match, 1)) == {"t35", "t18"}


@pytest.mark.rule("ROLL-189")
def test_abandoning_shows_how_many_leave_but_not_a_tile_under_the_top():
    ann = alone("explore", explore="white", **STACKS).does("abandon", "public-works space-docks")
    assert tiles_named(sent_to(ann.match, 1)) == {"t03", "t11", "t35"}
    assert ann.match.view(1)["zones"]["stack:0@develop"]["count"] == 1
    assert "Space Docks" not in str(ann.match.log(1))
    assert "Space Docks" in str(ann.match.log(0))


def test_rearranging_shows_only_the_new_tops():
    ann = alone("explore", "advanced-logistics", **STACKS).does(
        "rearrange", "public-works", "gem-world silicon-world armaments-world"
    )
    assert tiles_named(sent_to(ann.match, 1)) == {"t01", "t03", "t35"}


@pytest.mark.rule("ROLL-190")
def test_of_the_bag_and_the_abandoned_tiles_only_the_sizes_show():
    match = alone("explore", explore="white", **STACKS).does("abandon", "space-docks").match
    for viewer in (0, 1, None):
        zones = match.view(viewer)["zones"]
        assert [zones[key] for key in ("bag", "share:0", "abandoned")] == [{"count": 46}, {"count": 3}, {"count": 1}]


@pytest.mark.rule("ROLL-191")
def test_tableaus_money_and_the_colours_of_all_dice_are_public():
    ann = Player("gem-world:blue", credits=4, chips=2, cup="red", citizenry="green", settlers="brown", explore="white")
    view = start("explore", ann, Player()).view()
    zones = {"tableau:0@settle": "t35", "goods:0@t35": "blue", "cup:0": "red", "citizenry:0": "green"}
    assert all(
        view["zones"][key]["pieces"] == [piece] for key, piece in (zones | {"builders:0@settle": "brown"}).items()
    )
    assert [view["values"][key] for key in ("credits:0", "chips:0", "pool", "supply@red")] == [4, 2, 24, 21]


@pytest.mark.rule("ROLL-194")
def test_what_counts_as_new_information():
    def learned(match):
        facts = match.run.take_facts()
        return [(fact["fact"], fact["learned"] & 0b11) for fact in facts if "learned" in fact]

    assert ("moved", 0b11) in [(f["fact"], f.get("learned", 0) & 0b11) for f in Sample("roll").events[-1].facts]
    ann = alone("assign explore develop", roll="white:explore white:explore", developers="red", **STACKS)
    assert learned(ann.match) == [("rolled", only(0)), ("rolled", only(1))]
    assert learned(ann.does("develop-with-white-explore").match) == []
    assert learned(reveal(ann).match) == [("unsealed", 0b11), ("rolled", 0b11)]
    assert learned(ann.match.seats[1].does("stock").match) == []
    assert learned(ann.does("scout").match) == [("moved", only(0))]
    assert learned(ann.does(ann.options[0]).match) == [("shown", only(1))]
