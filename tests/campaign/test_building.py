import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, F, R
from starledger.domain.games.sternenkinder.campaign.state import ledger, planets
from tests.campaign.scene import Scene


@pytest.mark.rule("SKC-25", "SKC-42", "SKC-45")
def test_a_building_costs_its_price_and_half_that_in_capacity_and_yields_from_the_next_income():
    scene = Scene().until("orders")
    scene.order(0, "build", kind="research-building").next_round()
    assert (scene.stock(0, F), scene.stock(0, GCAP), scene.stock(0, R)) == (6, 2, 9)
    assert ledger.income(scene.g, 0)[R] == 6
    assert ledger.upkeep(scene.g, 0)[F] == 1


@pytest.mark.rule("SKC-26")
def test_spare_capacity_lowers_a_price_to_no_less_than_1():
    scene = Scene().fund(0, 9).jump("orders")
    assert scene.order(0, "build", kind="food-building", ask="spare") == [0, 1, 2]
    scene.order(0, "build", kind="food-building", spare=2).submit()
    assert (scene.stock(0, F), scene.stock(0, GCAP)) == (8, 5)


@pytest.mark.rule("SKC-38", "SKC-39")
def test_a_planet_rises_once_a_round_and_to_level_4_only_with_a_hub():
    scene = Scene().fund(0, 40)
    colony = scene.colony(0)
    scene.jump("orders").order(0, "raise-level")
    assert "raise-level" not in scene.menu(0)
    scene.submit()
    assert (planets.level(scene.g, colony), scene.stock(0, F)) == (2, 32)
    scene.building(0, "hub")
    scene.jump("orders").order(0, "raise-level", system=scene.home(0)).submit()
    assert (planets.level(scene.g, scene.home(0)), scene.stock(0, F)) == (4, 16)
