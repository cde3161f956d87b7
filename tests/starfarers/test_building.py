"""Ships, spaceports and upgrades."""

import pytest

from starledger.domain.games.starfarers import layout as on
from tests.starfarers.position import BESIDE, OPEN_SPACE, SITE, Scene


def rich():
    return Scene().give(0, ore=4, fuel=4, carbon=6, food=4, goods=4)


@pytest.mark.rule("FARE-47", "FARE-48", "FARE-49", "FARE-50", "FARE-51", "FARE-52", "FARE-53")
@pytest.mark.parametrize(
    ("kind", "cost"),
    [("colony", {"ore": 1, "fuel": 1, "carbon": 1, "food": 1}), ("trade", {"ore": 1, "fuel": 1, "goods": 2})],
)
def test_a_ship_starts_on_a_vacant_spaceport_point_and_flies_at_once(kind, cost):
    scene = Scene().give(0, **cost).start("trade", "blue+red")
    ore = scene.bank("ore")
    assert scene.do(kind).options() == ["t2", "t3"]
    assert scene.do("t3").get(on.SHIPS[0])["3"] == {"kind": kind, "at": "x1y5"}
    assert (scene.hand(), scene.bank("ore")) == ([], ore + 1)
    assert scene.do("end", "ship-3", "x1y7").at("3") == "x1y7"


@pytest.mark.rule("FARE-02", "FARE-48", "FARE-49", "FARE-50", "FARE-51")
def test_a_ship_needs_a_berth_a_transporter_and_a_piece():
    def ships(scene):
        return [name for name in scene.start("trade").options() if name in ("colony", "trade")]

    assert ships(rich()) == ["colony", "trade"]
    assert ships(rich().ship("x1y5", number="2")) == []
    assert ships(rich().ship(BESIDE, number="2").ship(OPEN_SPACE, number="3")) == []
    assert ships(rich().set(on.COLONIES[0], list(rich().space.colony_points)[-7:])) == ["trade"]
    assert ships(rich().set(on.STATIONS["merchants"], [0] * 5).set(on.STATIONS["diplomats"], [0] * 2)) == ["colony"]


@pytest.mark.rule("FARE-02", "FARE-54", "FARE-59")
def test_a_colony_becomes_a_spaceport_up_to_three():
    scene = Scene().give(0, carbon=9, food=6).set(on.COLONIES[0], ["x13y1", "x19y1", SITE]).start("trade")
    assert scene.do("spaceport", SITE).points() == 6
    assert (scene.get(on.COLONIES[0]), len(scene.hand())) == (["x13y1", "x19y1"], 10)
    assert scene.do("spaceport", "x13y1").options() == ["draw", "cannon", "bank-carbon", "end"]


@pytest.mark.rule("FARE-55", "FARE-80")
def test_a_new_spaceport_drives_a_foreign_ship_away():
    scene = rich().ship("x12y2", seat=1).ship(None).start("trade", 2, "blue+red").do("spaceport", "x13y1", "end", "end")
    assert (scene.asked, scene.prompt().args["ship"]) == ([(1, "move")], "1")
    assert "stop" not in scene.options()


@pytest.mark.rule("FARE-47", "FARE-56", "FARE-57", "FARE-58")
@pytest.mark.parametrize(
    ("kind", "resource", "limit"), [("booster", "fuel", 6), ("cannon", "carbon", 6), ("ring", "ore", 5)]
)
def test_an_upgrade_costs_two_cards_up_to_its_limit(kind, resource, limit):
    scene = Scene().give(0, **{resource: 14}).start("trade").do(*[kind] * limit)
    assert (scene.get(on.UPGRADES[kind][0]), len(scene.hand())) == (limit, 14 - 2 * limit)
    assert kind not in scene.options()
