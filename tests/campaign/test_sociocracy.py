"""The Sociocracy and the Utopia."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.state import (
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import held
from tests.campaign.politics import end_round
from tests.campaign.regimes import income, militia, ruled_by, upkeep


def utopia(level, *cards):
    scene = ruled_by("utopia", *cards)
    Use(scene.g, 0, "utopia").set_counter(level)
    return scene


@pytest.mark.card("dominant-economy")
def test_three_planets_with_three_buildings_pay_3_food_for_each_building():
    scene = ruled_by("sociocracy")
    for system in (scene.home(0), scene.colony(0, level=3), scene.colony(0, "otso", level=3)):
        for kind in ("factory", "factory", "gate"):
            scene.building(0, kind, system)
    assert scene.jump("orders").submit().stock(0, F) == 20
    for system in planets.planets(scene.g, 0):
        scene.building(0, "shipyard", system)
    assert scene.jump("orders").submit().stock(0, F) == 47


@pytest.mark.card("home-of-the-oppressed")
def test_three_colonies_bring_two_free_levels():
    scene = ruled_by("sociocracy")
    first, _ = scene.colony(0), scene.colony(0, "otso")
    assert "free-level" not in end_round(scene).menu(0)
    scene.colony(0, "pythor")
    end_round(scene).order(0, "free-level", system=first).order(0, "free-level", system=first).submit()
    assert planets.level(scene.g, first) == 3


@pytest.mark.card("settle-the-unknown")
def test_three_colony_ships_sent_off_the_outer_ring_score_a_point():
    scene = ruled_by("sociocracy")
    ships = [scene.unit(0, "colony-ship") for _ in range(3)]
    scene.unit(0, "colony-ship", scene.tile(scene.near(0), "void"))
    assert scene.jump("orders").order(0, "beyond-the-rim", ask="unit") == ships
    for ship in ships:
        scene.order(0, "beyond-the-rim", unit=ship)
    assert (scene.next_round().points(0), len(units.units_of(scene.g, 0))) == (1, 3)


@pytest.mark.card("feed-the-worlds")
def test_feeding_the_worlds_raises_everyones_colonies():
    scene = ruled_by("sociocracy", seats=5, each=30)
    places = [scene.colony(0), scene.colony(1, "otso", 3), scene.colony(2, "pythor", 3), scene.home(3)]
    for seat in (2, 3):
        scene.building(seat, "hub", places[seat])
    scene.order(0, "feed-the-worlds").submit()
    assert [planets.level(scene.g, it) for it in places] == [2, 3, 4, 3]
    assert "Ada: Feed the worlds, for 25 food." in scene.log


@pytest.mark.card("mobility-reform")
def test_routes_and_lifelines_cost_1_money_and_no_capacity():
    scene = ruled_by("sociocracy", "mobility-reform", "drives-1", "drives-3")
    scene.tile(scene.near(0), "void")
    scene.jump("orders").order(0, "build", kind="route").order(0, "build", kind="lifeline").submit()
    assert (scene.stock(0, M), scene.stock(0, GCAP)) == (18, 20)


@pytest.mark.card("equality-ideal")
def test_each_colony_level_yields_culture():
    scene = ruled_by("sociocracy", "equality-ideal")
    scene.colony(0, level=2)
    assert income(scene, C) == 5


@pytest.mark.card("civil-society")
def test_civil_society_gives_a_civilian_ship_and_cheaper_levels():
    scene = ruled_by("sociocracy", "civil-society", "ships-1")
    scene.colony(0)
    scene.until("orders").fund(0, 20)
    assert "corvette" not in scene.order(0, "civil-society-ship", ask="design")
    scene.order(0, "civil-society-ship", design="colony-ship").order(0, "raise-level").submit()
    assert (scene.stock(0, F), scene.stock(0, SCAP), len(units.units_of(scene.g, 0))) == (15, 20, 3)


@pytest.mark.card("utopia")
def test_utopia_feeds_on_colonies_pays_for_warships_and_buys_influence():
    scene = utopia(1)
    scene.colony(0, "pythor")
    scene.unit(0, "corvette")
    scene.order(0, "raise-influence")
    assert "raise-influence" not in scene.menu(0)
    assert (scene.submit().stock(0, F), upkeep(scene, M)) == (20 - 10 + 6, 1)
    assert "The influence of Ada is now at level 2." in scene.log


@pytest.mark.card("utopia")
def test_influence_settles_planets_in_range_without_a_ship():
    scene = utopia(1)
    near = scene.tile(scene.near(0), "otso")
    scene.tile(scene.near(0, -1, steps=2), "pythor")
    scene.jump("orders").order(0, "settle-by-influence").submit()
    assert planets.colonies(scene.g, 0) == [near]


@pytest.mark.card("utopia")
def test_a_surrounded_colony_rises_up_once():
    scene = utopia(1)
    colony = scene.colony(1, system=scene.near(0))
    assert militia(scene, colony, 0, 1) == [["militia"] * 2, []]
    assert "uprising" not in scene.jump("orders").menu(0)
    Use(scene.g, 0, "utopia").set_counter(2)
    scene.order(0, "uprising").next_round()
    assert (planets.owner(scene.g, colony), scene.g.get(relations.CAUSES[1])[0]["kind"]) == (0, 3)
    planets.hand_over(scene.g, colony, 1)
    assert "uprising" not in scene.jump("orders").menu(0)


@pytest.mark.card("utopia", "beacon-of-progress")
def test_a_home_world_in_range_and_every_6_foreign_levels_are_worth_a_point():
    scene = utopia(1, "beacon-of-progress")
    scene.colony(0, system=scene.near(1))
    assert (scene.points(0), militia(scene, scene.home(1), 0, 1)[0]) == (1, [])
    scene.colony(1, "otso", 3, scene.near(0))
    assert scene.points(0) == 2
    install_government(scene.g, 0, "democracy")
    assert scene.points(0) == 0


@pytest.mark.card("argaean-harmony", "high-council-patronage")
def test_utopias_bound_policies_add_a_slot_on_planets_and_one_for_an_adviser():
    scene = ruled_by("utopia", "argaean-harmony", "high-council-patronage", "kosmoral", "uha-board")
    assert (planets.slots(scene.g, scene.home(0)), "dismiss-adviser" in scene.menu(0)) == (4, False)
    install_government(scene.g, 0, "democracy")
    scene.order(0, "dismiss-adviser", adviser="kosmoral").submit()
    assert (planets.slots(scene.g, scene.home(0)), held(scene.g, 0, "adviser")) == (3, ["uha-board"])


@pytest.mark.card("great-refuge")
def test_the_refuge_raises_a_colony_for_a_government_action():
    scene = ruled_by("utopia", "great-refuge")
    colony = scene.colony(0)
    scene.order(0, "great-refuge")
    assert "great-refuge" not in scene.menu(0)
    assert (planets.level(scene.submit().g, colony), bills.actions_left(scene.g, 0, "government")) == (2, 1)
