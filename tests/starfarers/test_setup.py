"""Both set-ups, and the components."""

from collections import Counter

import pytest

from starledger.domain.games.starfarers import GAME
from starledger.domain.games.starfarers import layout as on
from starledger.domain.games.starfarers.content.terms import PEOPLES, RESOURCES
from starledger.domain.games.starfarers.holdings import in_supply, sites
from starledger.domain.kernel import name_of
from starledger.domain.refusal import Refusal
from tests.starfarers.position import Scene


@pytest.mark.rule("FARE-01")
def test_a_match_has_three_or_four_seats_and_is_for_beginners_by_default():
    assert not GAME.check_options(3, {}).advanced
    for seats in (2, 5):
        with pytest.raises(Refusal, match="3 to 4 seats"):
            GAME.check_options(seats, {})


@pytest.mark.rule("FARE-02", "FARE-03", "FARE-04", "FARE-05", "FARE-11", "FARE-18")
@pytest.mark.parametrize(("seats", "reserve"), [(3, 51), (4, 48)])
def test_what_each_player_starts_with(seats, reserve):
    scene = Scene(seats, dealt=True)
    assert [scene.bank(resource) for resource in RESOURCES] == [8] * 5
    assert len(scene.table[on.RESERVE]) == reserve
    for seat in range(seats):
        assert (len(scene.hand(seat)), scene.points(seat), scene.get(on.FAME[seat])) == (3, 4, 0)
        assert [scene.get(kind[seat]) for kind in on.UPGRADES.values()] == [0, 0, 0]
        assert [in_supply(scene.table, seat, kind) for kind in ("colony", "trade")] == [5, 7]
        planets = [planet for site in sites(scene.table, seat) for planet in scene.space.planets_at[site]]
        assert {planet.resource for planet in planets} == set(RESOURCES)
    assert (scene.get(on.SPACEPORTS[0]), scene.get(on.COLONIES[0])) == (["x2y4"], ["x13y1", "x19y1"])
    assert scene.get(on.SHIPS[0]) == {"1": {"kind": "colony", "at": "x3y5"}}


@pytest.mark.rule("FARE-06", "FARE-07", "FARE-08", "FARE-09", "FARE-105", "FARE-166")
def test_chips_and_cards_are_laid_out():
    scene = Scene()
    groups = {"blue": [], "yellow": [], "red": []}
    for planet in scene.space.planets.values():
        assert scene.chip(planet.id, 0) == str(planet.home_number or "?")
        groups.get(planet.chips, []).extend(map(name_of, scene.table[on.CHIP[planet.id]]))
    assert sorted(map(int, groups["blue"])) == [2, 3, 3, 4, 11, 11, 12]
    assert sorted(groups["red"]) == ["6", "6", "8", "8", "ice-4", "pirate-5", "pirate-7"]
    assert len({tuple(Scene(seed=seed).table[on.CHIP["altair-ore"]]) for seed in range(5)}) > 1
    zones = scene.view(None)["zones"]
    assert (zones["chips@white"], zones["encounters"]) == ({"count": 5}, {"count": 32})
    assert [len(zones[f"base@{people}"]["pieces"]) for people in PEOPLES] == [5] * 4
    assert sorted(scene.space.trade_points.values()) == [(people, n) for people in sorted(PEOPLES) for n in range(1, 6)]


@pytest.mark.rule("FARE-10", "FARE-19")
def test_a_random_player_starts_and_turns_pass_to_the_left():
    assert {Scene(3, seed, first=None).get(on.ACTIVE) for seed in range(12)} == {0, 1, 2}
    scene = Scene(3, first=2).start("production", 2, "blue+red", 2)
    assert (scene.get(on.SPACEPORTS[2]), scene.asked) == (["x2y4"], [(2, "act")])
    assert scene.do("end").asked == [(2, "ship")]
    assert scene.do("end").asked == [(0, "act")]


@pytest.mark.rule("FARE-12")
def test_with_three_players_the_fourth_colour_only_blocks():
    scene = Scene(3).ship("x19y5").fly()
    assert scene.get(on.BLOCKERS) == ["x20y4", "x9y1", "x15y1"]
    assert {"stop", "x21y5"} <= set(scene.options())
    assert "stop" not in scene.do("x20y4").options()
    scene = Scene(3).start("production", 12)
    assert [scene.hand(seat) for seat in range(3)] == [[], ["ore"], []]


@pytest.mark.rule("FARE-13")
def test_the_advanced_set_up_deals_each_home_system_its_own_chips():
    deals = [Scene(seed=seed, advanced=True).get(on.NUMBERS) for seed in range(5)]
    alphas = {tuple(deal[f"alpha-{resource}"] for resource in ("food", "fuel", "carbon")) for deal in deals}
    assert len(alphas) > 1
    assert {tuple(sorted(alpha)) for alpha in alphas} == {(4, 10, 11)}


@pytest.mark.rule("FARE-14", "FARE-15", "FARE-16", "FARE-17", "FARE-18")
def test_advanced_placement_goes_there_and_back_and_there_again():
    scene, order = Scene(3, first=1, advanced=True).start("placement", 2), []
    assert len(scene.options()) == 12
    scene.do("x2y4", "spaceport", "trade")
    assert sorted(scene.options()) == ["x1y5", "x3y5"]
    scene.do("x1y5", "t3")
    assert "x2y4" not in scene.options()
    while scene.table.position.stage == "placement":
        order += [seat for seat, kind in scene.asked if kind == "site"]
        scene.do(scene.options()[0])
    assert order == [2, 0, 0, 2, 1, 1, 2, 0]
    assert scene.get(on.SHIPS[1]) == {"3": {"kind": "trade", "at": "x1y5"}}
    assert [(len(scene.get(on.COLONIES[seat])), scene.points(seat)) for seat in range(3)] == [(2, 4)] * 3
    settled = Counter(scene.space.colony_points[site] for seat in range(3) for site in sites(scene.table, seat))
    assert (settled["Alpha"], scene.get(on.BLOCKERS), scene.asked) == (3, [], [(1, "act")])


@pytest.mark.rule("FARE-52", "FARE-73")
def test_the_house_board_has_its_check_values():
    space = Scene().space
    assert (len(space.hexes), len(space.colony_points), len(space.trade_points)) == (147, 33, 20)
    assert Counter(map(len, space.neighbours.values())) == {2: 84, 3: 248}
    assert {len(space.neighbours[point]) for point in space.colony_points} == {2}
    ways = [("x3y5", "x5y13"), ("x2y4", "x1y1"), ("x9y5", "x10y16"), ("x3y5", "x21y31"), ("x13y5", "x14y40")]
    assert [len(space.route(*way)) for way in ways] == [5, 4, 7, 27, 25]
