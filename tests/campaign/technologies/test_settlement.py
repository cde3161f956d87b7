import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import F, M
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.state import (
    planets,
)
from tests.campaign.shopping import built, discover, price, rich, upkeep


@pytest.mark.card("mass-administration")
def test_mass_administration_widens_the_state_and_makes_levels_cheaper():
    scene = rich()
    young, _ = scene.colony(0), scene.colony(0, "otso", 2)
    discover(scene, "mass-administration").order(0, "bonus-level").submit()
    assert (planets.level(scene.g, young), planets.state_size(scene.g, 0)) == (2, 3)
    assert price(scene, "raise-level", system=young) == {F: 9}


@pytest.mark.card("urban-planning")
def test_urban_planning_lowers_upkeep_to_1_and_pays_for_upgraded_buildings():
    scene = rich()
    for level in (1, 2, 3):
        scene.building(0, "money-building", level=level)
    assert (discover(scene, "urban-planning").submit().stock(0, F), upkeep(scene, F)) == (56, 1 + 1 + 2)


@pytest.mark.card("terraforming")
def test_terraforming_allows_any_resource_building():
    scene = rich()
    colony = scene.colony(0, "pythor")
    discover(scene, "terraforming").order(0, "bonus-terraforming", kind="food-building", system=colony).submit()
    assert (built(scene, colony), scene.stock(0, F)) == ([("food-building", 1)], 50)


@pytest.mark.card("economic-hub", "multipolar-economy")
def test_two_technologies_each_allow_and_bring_a_hub():
    scene = rich()
    colony, _ = scene.colony(0), scene.colony(0, "otso")
    discover(scene, "economic-hub").order(0, "bonus-hub", system=scene.home(0))
    scene.order(0, "research", technology="multipolar-economy").order(0, "bonus-hub", system=colony).submit()
    assert built(scene) == built(scene, colony) == [("hub", 1)]
    assert "hub" not in scene.jump("orders").order(0, "build", ask="kind")


@pytest.mark.card("metropolises")
def test_metropolises_add_slots_and_a_building():
    scene = rich()
    colonies = [scene.colony(0, "otso", 2), scene.colony(0, "ruin", 4)]
    discover(scene, "metropolises").order(0, "bonus-building", kind="factory", system=scene.home(0)).submit()
    assert [planets.slots(scene.g, it) for it in (scene.home(0), *colonies)] == [4, 2, 6]
    assert (built(scene), scene.stock(0, M)) == ([("factory", 1)], 50)


@pytest.mark.card("hypercommunication")
def test_hypercommunication_rewards_connections():
    scene = rich()
    linked, apart = scene.colony(0, "otso", 2), scene.colony(0, "ruin", 2)
    lay_route(scene.g, 0, linked)
    for system in (scene.home(0), linked, apart):
        scene.building(0, "factory", system)
    discover(scene, "hypercommunication").order(0, "grow-state")
    assert "grow-state" not in scene.menu(0)
    assert (scene.submit().stock(0, F), planets.state_size(scene.g, 0)) == (32, 5)
    assert [price(scene, "raise-level", system=it)[F] for it in (linked, apart)] == [3, 9]
