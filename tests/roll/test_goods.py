"""Produce and Ship."""

import pytest

from tests.roll.position import alone

WORLDS = {
    "blue": "earths-lost-colony",
    "brown": "alpha-centauri",
    "green": "ancient-race",
    "yellow": "damaged-alien-factory",
}


def shipped(task, world, good="white", shipper="white", powers=""):
    """The credits and VP for one good."""
    ann = alone("ship", f"{powers} {WORLDS[world]}:{good}", ship=shipper, credits=0)
    ann.does(f"{task}-{good}-from-{world}-by-{shipper}")
    return ann.credits, ann.chips


@pytest.mark.rule("ROLL-133", "ROLL-134")
def test_any_producer_becomes_a_good_on_any_world_that_is_not_gray():
    ann = alone("produce", "gem-world comet-zone old-earth", produce="blue")
    assert ann.options == ["blue-on-blue", "blue-on-brown"]
    ann.does("blue-on-brown")
    assert (ann.goods("comet-zone"), ann.goods("gem-world"), ann.citizenry, ann.cup) == ("blue", "", "", "")


@pytest.mark.rule("ROLL-70", "ROLL-135", "ROLL-137", "ROLL-138")
def test_a_full_world_takes_no_more_and_the_producers_left_go_to_the_cup():
    ann = alone("produce", "gem-world:red comet-zone", produce="blue white")
    assert ann.options == ["blue-on-brown", "white-on-brown"]
    ann.does("white-on-brown")
    assert (ann.goods("gem-world"), ann.goods("comet-zone"), ann.cup) == ("red", "white", "blue")


@pytest.mark.rule("ROLL-136")
def test_galactic_reserves_make_room_for_two():
    ann = alone("produce", "galactic-reserves gem-world:red comet-zone old-earth", produce="blue " * 4)
    assert (ann.goods("gem-world"), ann.goods("comet-zone"), ann.cup) == ("blue red", "blue blue", "blue")


@pytest.mark.parametrize(
    ("worlds", "dice"), [("gem-world comet-zone", "red red"), ("gem-world space-port", "red blue")]
)
def test_nobody_is_asked_when_all_ways_to_produce_end_alike(worlds, dice):
    ann = alone("produce", worlds, produce=dice)
    assert sorted(map(ann.goods, worlds.split())) == sorted(dice.split())


@pytest.mark.rule("ROLL-141", "ROLL-142", "ROLL-143")
def test_each_shipper_must_take_one_good_and_both_go_to_the_citizenry():
    ann = alone("ship", "galactic-reserves gem-world:red:blue comet-zone:green", ship="white white")
    ann.does("trade-red-from-blue-by-white")
    assert (ann.citizenry, ann.bounds) == ("red white", (1, 1))
    assert {option["task"] for option in ann.prompt["options"]} == {"trade", "consume"}
    ann.does("trade-green-from-brown-by-white")
    assert (ann.asked, ann.credits, ann.goods("gem-world")) == (None, 8, "blue")


@pytest.mark.rule("ROLL-144", "ROLL-205")
@pytest.mark.parametrize(("world", "price"), [("blue", 3), ("brown", 4), ("green", 5), ("yellow", 6)])
def test_trade_pays_by_the_world_alone(world, price):
    assert shipped("trade", world) == shipped("trade", world, "yellow", "purple") == (price, 0)


@pytest.mark.rule("ROLL-145", "ROLL-146", "ROLL-210")
@pytest.mark.parametrize(
    ("good", "shipper", "vp"),
    [
        ("white", "red", 1),
        ("blue", "blue", 1),
        ("green", "red", 2),
        ("red", "green", 2),
        ("green", "green", 3),
        ("purple", "red", 2),
        ("red", "purple", 2),
        ("purple", "purple", 3),
    ],
)
def test_consume_pays_for_dice_that_match_the_world(good, shipper, vp):
    assert shipped("consume", "green", good, shipper) == (0, vp)


@pytest.mark.rule("ROLL-147")
def test_a_wild_face_matches_nothing():
    ann = alone("assign ship", "gem-world:white", roll="red:wild", table={"spare": "ship"})
    ann.does("ship-with-red-wild", "done").match.seats[1].does("ship-with-white-explore", "done")
    assert ann.does("consume-white-from-blue-by-red").chips == 1


@pytest.mark.rule("ROLL-70", "ROLL-148", "ROLL-154")
def test_a_worse_shipper_may_be_used_and_the_other_goes_to_the_cup():
    ann = alone("ship", "gem-world:blue", ship="blue white").does("consume-blue-from-blue-by-white")
    assert (ann.chips, ann.cup, ann.citizenry) == (2, "blue", "blue white")


@pytest.mark.parametrize(
    ("power", "task", "worlds", "extra"),
    [
        ("jumpdrive-research", "trade", "brown", (1, 0)),
        ("export-duties", "trade", "blue brown green yellow", (1, 0)),
        ("galactic-demand", "trade", "blue", (2, 0)),
        ("minor-research-labs", "consume", "green yellow", (0, 1)),
        ("space-refineries", "consume", "brown", (0, 1)),
        ("trade-levies", "consume", "blue brown green yellow", (1, 0)),
        ("galactic-renaissance", "consume", "blue brown green yellow", (0, 1)),
        ("new-economy", "consume", "blue brown green yellow", (2, 0)),
        ("mining-industry", "consume", "brown", (1, 0)),
    ],
)
def test_each_shipping_power_pays_for_its_task_and_worlds_only(power, task, worlds, extra):
    for done in ("trade", "consume"):
        for world in WORLDS:
            (credits, vp), (plain_credits, plain_vp) = shipped(done, world, powers=power), shipped(done, world)
            assert (credits - plain_credits, vp - plain_vp) == (extra if done == task and world in worlds else (0, 0))


@pytest.mark.rule("ROLL-149")
def test_shipping_powers_add_up():
    assert shipped("trade", "yellow", powers="export-duties") == (7, 0)
    powers = "space-refineries galactic-renaissance trade-levies new-economy mining-industry"
    assert shipped("consume", "brown", "brown", "brown", powers) == (4, 5)


@pytest.mark.rule("ROLL-74", "ROLL-75", "ROLL-76")
def test_a_virtual_shipper_goes_before_or_after_real_ones_and_leaves_no_die():
    ann = alone("ship", "space-docks gem-world:blue", ship="white").does("trade-blue-from-blue-by-virtual-white")
    assert (ann.cup, ann.citizenry) == ("white", "blue")
    ann = alone("ship", "space-docks gem-world:blue space-port:blue", ship="white").does(
        "trade-blue-from-blue-by-white"
    )
    assert ann.offered("trade") == {"blue-from-blue-by-virtual-white"}


@pytest.mark.rule("ROLL-150")
def test_organic_shipyards_have_a_white_and_a_green_shipper():
    ann = alone("ship", "organic-shipyards ancient-race:red plague-world:red gem-world:red")
    assert ann.does("consume-red-from-green-by-virtual-green").chips == 2
    assert (ann.does("consume-red-from-green-by-virtual-white").chips, ann.asked, ann.cup) == (3, None, "")


@pytest.mark.rule("ROLL-10", "ROLL-71", "ROLL-151")
def test_galactic_bankers_may_buy_a_vp_after_each_capped_trade():
    ann = alone("ship", "galactic-bankers gem-world:red space-port:red spice-world:red", ship="red red red", credits=9)
    assert (ann.does("trade-red-from-blue-by-red", "yes").credits, ann.chips) == (9, 1)
    assert (ann.does("trade-red-from-blue-by-red", "no").credits, ann.chips) == (10, 1)
    assert ann.does("consume-red-from-blue-by-red").asked is None


@pytest.mark.rule("ROLL-155", "ROLL-156", "ROLL-157")
@pytest.mark.parametrize("pool", [20, 1])
def test_all_vp_come_from_the_pool_and_are_paid_in_full(pool):
    ann = alone("ship", "galactic-salon gem-world:blue space-port:blue", ship="blue blue", table={"pool": pool})
    ann.does(*["consume-blue-from-blue-by-blue"] * 2)
    assert (ann.chips, ann.match.value("pool")) == (7, pool - 7)
