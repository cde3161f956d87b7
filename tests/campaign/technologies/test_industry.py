import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    outfitting,
)
from tests.campaign.shopping import built, discover, income, owned, price, rich, upkeep


@pytest.mark.rule("SKC-42")
@pytest.mark.card("automated-factories", "refineries", "heavy-industry")
@pytest.mark.parametrize(
    ("technology", "bonus", "kind", "level", "good", "due"),
    [
        ("automated-factories", "bonus-automation", "factory", 2, M, 6),
        ("refineries", "bonus-refinery", "money-building", 2, F, 6),
        ("heavy-industry", "bonus-heavy-industry", "culture-building", 3, F, 9),
    ],
)
def test_a_higher_level_of_building_is_free_once_then_3_as_an_upgrade_or_3_a_level_new(
    technology, bonus, kind, level, good, due
):
    scene = rich()
    first, _ = (scene.building(0, kind, level=level - 1) for _ in range(2))
    assert "upgrade" not in scene.jump("orders").menu(0)
    discover(scene, technology).order(0, bonus, building=first).order(0, "upgrade")
    scene.order(0, "build", kind=kind, level=level).submit()
    assert (built(scene), scene.stock(0, good), upkeep(scene, good)) == ([(kind, level)] * 3, 47 - 3 * level, due)


@pytest.mark.card("advanced-exploitation")
def test_advanced_exploitation_makes_things_cheaper_beside_capacity_buildings():
    scene = rich()
    colony = scene.colony(0)
    discover(scene, "advanced-exploitation").order(
        0, "bonus-exploitation", kind="factory", system=scene.home(0)
    ).submit()
    scene.building(0, "shipyard", level=2)
    assert price(scene, "build", kind="food-building", level=1) == {F: 2, GCAP: 1}
    assert price(scene, "build", kind="food-building", level=1, system=colony) == {F: 3, GCAP: 2}
    assert [price(scene, "buy-unit", design=it)[M] for it in ("cruiser", "kynzai", "corvette")] == [5, 4, 1]
    assert price(scene, "buy-unit", design="colony-ship")[F] == 5


@pytest.mark.card("mass-production")
def test_mass_production_uses_each_capacity_building_once_a_round():
    scene = rich("ships-2")
    scene.building(0, "factory")
    discover(scene, "mass-production").order(0, "bonus-production", kind="shipyard", level=2)
    for _ in range(3):
        scene.order(0, "buy-unit", design="frigate")
    assert scene.submit().stock(0, SCAP) == 50 - 0 - 1 - 2
    assert price(scene, "build", kind="hub", level=1) == {F: 8, GCAP: 1}


@pytest.mark.card("robotisation")
def test_robotisation_lowers_upkeep_and_turns_capacity_into_local_resources():
    scene = rich()
    colony = scene.colony(0, "pythor", 2)
    scene.building(0, "factory", colony, 3)
    scene.building(0, "shipyard", colony)
    discover(scene, "robotisation").order(0, "convert-capacity", capacity=SCAP, amount=4, product=R)
    assert "convert-capacity" not in scene.menu(0)
    assert [scene.submit().stock(0, M), scene.stock(0, R), scene.stock(0, SCAP), upkeep(scene, M)] == [54, 47, 46, 3]
    assert scene.jump("orders").order(0, "convert-capacity", capacity=GCAP, amount=1, ask="product") == [M, R]


@pytest.mark.card("exotic-mining")
def test_exotic_mining_pays_for_one_ship_in_each_field_and_for_buildings():
    scene = rich()
    rocks, cloud, taken = (scene.tile(scene.near(0, at), it) for at, it in enumerate(("asteroids", "nebula", "nebula")))
    scene.unit(1, "colony-ship", taken)
    scene.unit(0, "research-ship", rocks)
    scene.building(0, "culture-building")
    scene.building(0, "food-building")
    assert set(discover(scene, "exotic-mining").order(0, "bonus-prospector", design="research-ship", ask="system")) == {
        rocks,
        cloud,
    }
    scene.order(0, "research", technology="exotic-mining")
    for system in (rocks, cloud):
        scene.order(0, "bonus-prospector", design="research-ship", system=system)
    scene.submit()
    assert [income(scene, good) for good in (M, R, C, F)] == [6, 6, 6, 6]


@pytest.mark.card("war-economy")
def test_war_economy_duplicates_one_unit_for_each_capacity_building_at_war():
    scene = rich("ships-2")
    scene.unit(0, "tank")
    scene.building(0, "factory")
    discover(scene, "war-economy").order(0, "bonus-duplicate").order(0, "buy-unit", design="frigate")
    assert "duplicate" not in scene.menu(0)
    begin_war(scene.submit().g, 0, 1)
    scene.fund(0, 50).jump("orders").order(0, "buy-unit", design="destroyer").order(0, "duplicate")
    assert "duplicate" not in scene.menu(0)
    assert owned(scene.submit()) == ["tank", "tank", "frigate", "destroyer", "destroyer"]
    # Mass production has saved 1 of the capacity.
    assert (scene.stock(0, M), scene.stock(0, SCAP)) == (45, 47)


@pytest.mark.card("military-industrial-complex")
def test_the_complex_copies_parts_for_capacity_and_discounts_standard_designs():
    scene = rich("ships-3", "energy-1")
    scene.building(0, "factory", level=2)
    outfitting.set_parts(scene.g, 0, "research-ship", ["sensors"])
    discover(scene, "military-industrial-complex").order(0, "install", design="cruiser", part="light-cannon")
    scene.order(0, "copy-part", design="cruiser", capacity=GCAP).order(
        0, "copy-part", design="battlecruiser", capacity=SCAP
    ).submit()
    assert [len(outfitting.installed(scene.g, 0, it)) for it in ("cruiser", "battlecruiser")] == [2, 1]
    assert [scene.stock(0, good) for good in (M, F, GCAP, SCAP)] == [50 + 3 - 2, 52, 49, 49]
    assert [price(scene, "buy-unit", design=it)[M] for it in ("buryja", "cruiser")] == [18, 8]
