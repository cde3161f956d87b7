import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, F, M
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.state import operatives, outfitting, units
from tests.campaign.shopping import income, owned, price, rich, upkeep
from tests.campaign.voyage import scout, where


@pytest.mark.rule("SKC-25", "SKC-60")
def test_units_cost_money_or_food_and_a_capacity_for_each_hull_point():
    scene = rich()
    assert scene.jump("orders").order(0, "buy-unit", ask="design") == [
        "research-ship",
        "research-ship-2",
        "colony-ship",
    ]
    assert [price(scene, "buy-unit", design=it) for it in ("battleship", "colony-ship", "tank", "siegard")] == [
        {M: 14, SCAP: 3},
        {F: 5, SCAP: 1},
        {F: 3, GCAP: 2},
        {M: 12, SCAP: 2},
    ]


@pytest.mark.rule("SKC-25")
def test_two_small_ships_share_one_capacity():
    scene = rich("ships-1").fund(0, space_capacity=1).jump("orders")
    scene.order(0, "buy-unit", design="fighter").order(0, "buy-unit", design="bomber")
    assert "buy-unit" not in scene.menu(0)
    assert (owned(scene.submit()), scene.stock(0, M)) == (["fighter", "bomber"], 48)


@pytest.mark.rule("SKC-30", "SKC-60")
def test_upkeep_is_due_from_the_printed_number_of_ships_on():
    scene, due = rich(), []
    for design in (
        "corvette",
        "kynzai",
        "corvette",
        "destroyer",
        "destroyer",
        "titan",
        "sovereignty",
        "pirate-frigate",
    ):
        scene.unit(0, design)
        due.append(upkeep(scene, M))
    assert due == [0, 0, 1, 1, 2, 6, 6, 6]
    for design in ("research-ship-2", "colony-ship", "anti-orbital-gun", "tank"):
        scene.unit(0, design)
    assert upkeep(scene, F) == 1 + 1 + 2


@pytest.mark.rule("SKC-57", "SKC-58")
def test_a_part_is_paid_once_and_serves_all_ships_of_its_blueprint():
    scene = rich("ships-1", "energy-1")
    old = scene.unit(0, "corvette", scene.tile(scene.near(0), "void"))
    scene.jump("orders").order(0, "install", design="corvette", part="light-cannon")
    scene.order(0, "buy-unit", design="corvette").submit()
    assert (units.design(scene.g, units.find(scene.g, old)[1]).weapons, scene.stock(0, M)) == (["light-cannon"], 45)
    assert not {"corvette", "kynzai"} & set(scene.jump("orders").order(0, "install", ask="design"))
    scene.order(0, "remove-part", design="corvette").submit()
    assert (outfitting.installed(scene.g, 0, "corvette"), scene.stock(0, M)) == ([], 45)


@pytest.mark.rule("SKC-58")
def test_a_part_that_another_relies_on_stays():
    scene = rich("ships-2")
    outfitting.set_parts(scene.g, 0, "frigate", ["rotation-drive", "thrusters", "sensors"])
    assert outfitting.fits(scene.g, 0, "frigate", outfitting.installed(scene.g, 0, "frigate"))
    outfitting.set_parts(scene.g, 0, "frigate", ["hangar", "assault-ramp"])
    scene.jump("orders").order(0, "remove-part", design="frigate").submit()
    assert outfitting.installed(scene.g, 0, "frigate") == ["hangar"]


@pytest.mark.rule("SKC-57", "SKC-59", "SKC-63")
def test_a_crew_is_paid_in_money_or_food_and_makes_operatives_of_one_variant():
    scene = rich("secret-service", "diplomatic-corps")
    agent = scene.unit(0, "research-ship-2")
    scene.jump("orders").order(0, "install", design="research-ship", part="diplomat", currency=M)
    scene.order(0, "install", design="research-ship-2", part="agent", currency=F).submit()
    assert (scene.stock(0, M), scene.stock(0, F)) == (48, 49)
    assert [unit["id"] for _, unit in operatives.operatives(scene.g, 0, "agent")] == [agent]
    assert len(operatives.operatives(scene.g, 0, "diplomat")) == 2


@pytest.mark.rule("SKC-61")
def test_ships_appear_where_space_capacity_is_produced_and_small_ones_also_in_carriers():
    scene = rich("ships-1", "mass-administration", "defence-forces")
    yard, bare, deep = scene.colony(0), scene.colony(0, "otso"), scene.tile(scene.near(0, 0, 2), "void")
    scene.building(0, "shipyard", yard)
    carrier = scene.unit(0, "carrier", deep)
    scene.jump("orders")
    assert scene.order(0, "buy-unit", design="corvette", ask="system") == [scene.home(0), yard]
    assert scene.order(0, "buy-unit", design="tank", ask="system") == [scene.home(0), yard, bare]
    for _ in range(6):
        scene.order(0, "buy-unit", design="fighter", system=deep)
    assert [it.get("aboard") for it in units.units_at(scene.submit().g, deep)] == [None] + [carrier] * 6
    assert deep not in scene.jump("orders").order(0, "buy-unit", design="fighter", ask="system")


@pytest.mark.rule("SKC-61")
def test_a_starbase_needs_a_research_ship_stands_alone_and_produces_capacity():
    scene = rich("defence-forces")
    deep = scene.tile(scene.near(0), "void")
    units.move_units(scene.g, [scout(scene), scout(scene, 0, 1)], scene.home(0), deep)
    scene.jump("orders").order(0, "buy-unit", design="starbase")
    assert not {"starbase", "nexus"} & set(scene.submit().jump("orders").order(0, "buy-unit", ask="design"))
    assert deep in scene.order(0, "buy-unit", design="colony-ship", ask="system")
    assert (income(scene, SCAP), income(scene.give(0, "advanced-construction"), SCAP)) == (3, 4)


@pytest.mark.rule("SKC-62")
def test_a_disbanded_transport_sets_its_troops_down_only_on_an_own_planet():
    scene = rich()
    troops = []
    for system in (scene.home(0), scene.tile(scene.near(0), "void")):
        troops.append(scene.unit(0, "tank", system, aboard=scene.unit(0, "transport", system)))
    assert strategic_movement(scene.g, *units.find(scene.g, troops[0])) == 0
    scene.jump("orders").order(0, "disband", unit="transport-a3").order(0, "disband", unit="transport-a5").submit()
    assert ([where(scene, it) for it in troops], scene.stock(0, M)) == ([scene.home(0), None], 50)


def test_headquarters_lower_price_and_upkeep_and_a_salvage_module_refunds_half():
    scene = rich()
    outfitting.set_parts(scene.g, 0, "battleship", ["headquarters"])
    outfitting.set_parts(scene.g, 0, "destroyer", ["salvage-module"])
    scene.unit(0, "battleship")
    assert (price(scene, "buy-unit", design="battleship")[M], upkeep(scene, M)) == (10, 2)
    units.destroy_unit(scene.g, scene.unit(0, "destroyer"))
    assert scene.stock(0, M) == 53
