import pytest

from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.state import holdings, routes, units
from tests.campaign.planets.colony import Colony
from tests.campaign.voyage import wait


def speed(scene, design, system, seat=0):
    return strategic_movement(scene.g, *units.find(scene.g, scene.unit(seat, design, system)))


@pytest.mark.card("otso-1")
def test_imports_end_the_double_upkeep_but_not_the_half_yield():
    scene = Colony("otso")
    scene.build("money", 2)
    assert (scene.slots, scene.top_level, scene.upkeep("food")) == (3, 1, 4)
    assert scene.do("1a").spent() == {"money": 2 * trade_rate(scene.g, 0, "money", "food")}
    assert (scene.upkeep("food"), scene.buildings[1], scene.produced("food", by_buildings=True)) == (2, ("food", 1), 1)


@pytest.mark.card("otso-1")
def test_automation_moves_the_upkeep_to_money():
    scene = Colony("otso")
    scene.build("money", 2)
    assert not scene.can("1b1")
    scene.build("factory", 3)
    assert (scene.do("1b1").upkeep("food"), scene.upkeep("money")) == (0, 2 + 3)
    assert holdings.holds(scene.g, 0, "automated-factories")


@pytest.mark.card("otso-1", "otso-2")
def test_prospecting_stops_all_building_until_the_refineries():
    scene = Colony("otso")
    scene.station("research-ship")
    scene.colony(0, "heliox")

    def can_build():
        return scene.at in scene.jump("orders").order(0, "build", kind="factory", ask="system")

    scene.do("1c1")
    assert can_build()
    assert (wait(scene).done("1c1"), can_build()) == (False, False)
    assert (wait(scene).spent(), can_build(), scene.can("2c2")) == ({"research": -6}, False, False)
    scene.give(0, "advanced-exploitation").do("2c2")
    assert can_build()


@pytest.mark.card("otso-2")
def test_an_ecosystem_restores_the_yield():
    scene = Colony("otso", 2).give(0, "terraforming")
    scene.build("food")
    assert not scene.can("2a")
    scene.build("food")
    assert scene.do("2a").produced("food") == 5


@pytest.mark.card("otso-2")
def test_drones_work_and_can_be_bought_for_money():
    scene = Colony("otso", 2, "1b1")
    scene.build("factory")
    scene.build("shipyard")
    scene.station("war-drones", 2)
    assert not scene.can("2b2")
    scene.station("war-drones")
    assert (scene.do("2b2").produced("ground-capacity"), scene.produced("space-capacity")) == (2, 2)
    assert "buy-drones" not in scene.menu(0)
    scene.give(0, "invasion-tactics").act("buy-drones", system=scene.at)
    assert (scene.spent(), len(scene.units)) == ({"money": 1, "ground-capacity": 1}, 4)


@pytest.mark.card("otso-2")
def test_refineries_speed_ships_at_connected_planets():
    scene = Colony("otso", 2)
    plain = speed(scene, "k1", scene.at)
    scene.complete("2c2")
    assert [speed(scene, "k1", it) - plain for it in (scene.at, scene.home(0))] == [1, 0]
    scene.g.put(routes.ROUTES[0], scene.at, routes.ROUTE)
    assert [speed(scene, "k1", it) - plain for it in (scene.home(0), "e3")] == [1, 0]
    assert (speed(scene, "starbase", scene.at), scene.income("money")) == (0, 4 + 3 + 1 + 1)


@pytest.mark.card("otso-3")
def test_domes_let_the_colony_grow():
    scene = Colony("otso", 3).do("3a")
    assert (scene.spent(), scene.level, scene.top_level) == ({"food": 9}, 2, 3)


@pytest.mark.card("otso-3")
def test_the_matrix_upgrades_and_makes_spare_capacity_worth_two():
    scene = Colony("otso", 3, "1b1 2b2")
    scene.build("shipyard")
    assert not scene.can("3b3")
    scene.build("hub")
    assert scene.do("3b3").buildings == [("shipyard", 2), ("hub", 1)]
    scene.act("build", kind="factory", level=2, system=scene.at, spare=2)
    assert scene.spent() == {"money": 2, "ground-capacity": 5}


@pytest.mark.card("otso-3")
def test_the_monopoly_speeds_own_ships_and_one_fleet_a_round():
    scene = Colony("otso", 3, "1c1 2c2")
    scene.build("hub")
    plain = speed(scene, "k1", scene.tile("e3", "void"), 1)
    assert (speed(scene.do("3c3"), "k1", "e3") - plain, speed(scene, "fighter", "e3")) == (1, 0)
    scene.jump("politics").act("otso-refuel", other=1, system="e3")
    assert (speed(scene, "k1", "e3", 1) - plain, "otso-refuel" in scene.menu(0)) == (1, False)
    assert speed(scene.end_round(), "k1", "e3", 1) == plain
