"""Exploring, hazards, colonies, trade stations and discs."""

import pytest

from starledger.domain.games.starfarers import layout as on
from starledger.domain.games.starfarers.holdings import disc_holder
from tests.starfarers.position import BESIDE, OPEN_SPACE, SITE, Scene


def altair(ore=5, goods=6, seats=4):
    return Scene(seats).lay(altair_ore=ore, altair_goods=goods).ship(BESIDE)


@pytest.mark.rule("FARE-88", "FARE-91", "FARE-92", "FARE-93", "FARE-163")
def test_a_ship_shows_its_owner_the_chips_that_it_touches():
    scene = altair("pirate-3").fly()
    assert [scene.chip(planet, 0) for planet in ("altair-ore", "altair-goods")] == ["pirate-3", "?"]
    scene.do("x8y14")
    assert (scene.chip("altair-goods", 0), scene.prompt().args["steps"]) == ("6", 1)
    assert {scene.chip("altair-ore", seat) for seat in (1, None)} == {"?"}
    assert scene.view(None)["values"]["explored:0"] == ["altair-ore", "altair-goods"]
    assert ["pirate lair 3" in scene.log(seat) for seat in (0, 1)] == [True, False]


@pytest.mark.rule("FARE-175")
def test_a_look_at_a_colony_point_and_back():
    scene = altair().ship("x9y7").ship("x8y8", seat=1).ship("x8y10", seat=2).fit(booster=3)
    scene.start("shake", "yellow+red").do("ship-1", SITE)
    assert "found" in scene.options()
    scene.do("x5y11", "stop")
    assert (scene.at(), scene.chip("altair-goods", 0), scene.chip("altair-goods", 1)) == ("x5y11", "6", "?")


@pytest.mark.rule("FARE-94", "FARE-95", "FARE-96")
def test_a_colony_is_free_and_turns_up_its_two_chips():
    scene = altair().set(on.COLONIES[0], ["x5y13", "x6y16"]).fly().do(SITE, "found")
    assert (scene.get(on.COLONIES[0])[-1], scene.get(on.SHIPS[0])) == (SITE, {})
    assert [scene.chip(f"altair-{resource}", None) for resource in ("ore", "goods", "carbon")] == ["5", "6", "?"]
    assert "found" not in altair(goods="ice-3").fly().do(SITE).options()


@pytest.mark.rule("FARE-85", "FARE-97")
def test_three_players_settle_only_two_points_of_a_system():
    scene = altair(seats=3).set(on.COLONIES[1], ["x5y13"]).set(on.SPACEPORTS[2], ["x6y16"])
    assert scene.fly(1).do(SITE).options() == ["stop"]


@pytest.mark.rule("FARE-63", "FARE-98", "FARE-99", "FARE-117", "FARE-181")
@pytest.mark.parametrize(
    ("hazard", "fitted", "cards", "clears"),
    [
        ("pirate-7", {"cannon": 6, "ring": 5}, [], False),
        ("pirate-7", {"cannon": 5}, ["better-cannons"], True),
        ("pirate-7", {"cannon": 6}, ["better-ship"], True),
        ("ice-4", {"ring": 3, "cannon": 6}, [], False),
        ("ice-4", {"ring": 4}, [], True),
    ],
)
def test_a_hazard_takes_firepower_or_freight_rings(hazard, fitted, cards, clears):
    scene = altair(hazard).ship(BESIDE, "trade").fit(**fitted).befriend(*cards).fly()
    assert ("clear-altair-ore" in scene.options()) == clears


@pytest.mark.rule("FARE-100", "FARE-101")
def test_passing_or_stopping_clears_nothing_and_does_no_harm():
    for way in (["x8y14"], []):
        scene = altair("ice-3").fit(ring=3).fly().do(*way, "stop")
        assert (scene.chip("altair-ore", 0), scene.points(), len(scene.get(on.SHIPS[0]))) == ("ice-3", 4, 1)


@pytest.mark.rule("FARE-88", "FARE-101", "FARE-102", "FARE-103", "FARE-104", "FARE-163")
def test_cleared_hazards_are_points_and_make_way_for_white_chips():
    scene = altair("ice-3", "pirate-3").fit(ring=3, cannon=3).set(on.EXPLORED[1], ["altair-ore"]).fly().do(SITE)
    assert scene.do("clear-altair-ore").options() == ["clear-altair-goods", "stop"]
    assert scene.chip("altair-ore", 0) in ("5", "6", "9")
    assert (scene.chip("altair-ore", 1), scene.get(on.EXPLORED[1])) == ("?", [])
    assert scene.view(1)["values"]["replaced"] == ["altair-ore"]
    assert scene.do("clear-altair-goods", "found").points() == 7
    assert scene.view(None)["zones"]["cleared:0"]["pieces"] == ["ice-3", "pirate-3"]


@pytest.mark.rule("FARE-107", "FARE-108", "FARE-109", "FARE-110", "FARE-111", "FARE-113")
def test_a_station_brings_a_card_that_works_at_once():
    scene = Scene().fit(ring=1).ship("x21y29", "trade").ship(OPEN_SPACE, number="2").fly().do("x21y31", "stop")
    assert scene.options() == ["better-cannons", "better-boosters", "better-ship"]
    assert (scene.do("better-boosters").speed, scene.at(), scene.points()) == (5, None, 6)
    assert scene.view(None)["zones"]["friends:0"]["pieces"] == ["better-boosters"]
    assert len(scene.table[on.BASE["scientists"]]) == 4


@pytest.mark.rule("FARE-108", "FARE-110", "FARE-112")
def test_stations_and_cards_outlast_the_freight_rings():
    scene = Scene().fit(ring=1).set(on.STATIONS["merchants"], [0, 0]).befriend("ore-market").give(0, ore=2)
    scene.meet("E26", "black+blue", "yellow+red").do("yes")
    assert (scene.get(on.UPGRADES["ring"][0]), scene.points()) == (0, 6)
    assert "bank-ore" in scene.start("trade").options()


@pytest.mark.rule("FARE-113", "FARE-114", "FARE-155")
def test_the_disc_goes_to_the_most_stations_and_then_to_the_oldest():
    assert [disc_holder(stations) for stations in ([], [1, 0], [1, 0, 0], [1, 0, 0, 1])] == [None, 1, 0, 1]
    scene = Scene().fit(ring=4).set(on.STATIONS["green-folk"], [0, 1, 1]).ship("x1y19", "trade").fly()
    assert [scene.points(0), scene.points(1)] == [4, 6]
    scene.do("x1y17", "stop")
    assert [scene.points(0), scene.points(1)] == [6, 4]
