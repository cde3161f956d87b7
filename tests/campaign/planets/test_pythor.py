import pytest

from starledger.domain.games.sternenkinder.campaign.state import planets, routes
from starledger.domain.games.sternenkinder.campaign.state.lineups import LEVEL_DAMAGE
from tests.campaign.planets.colony import Colony


@pytest.mark.card("pythor-1")
def test_only_drones_stand_the_heat():
    scene = Colony("pythor")
    scene.station("tank")
    scene.station("war-drones")
    assert (scene.units, scene.slots, scene.top_level, scene.produced("money")) == (["war-drones"], 0, 1, 0)


@pytest.mark.card("pythor-1")
@pytest.mark.parametrize(("heat", "shield", "after"), [(2, 1, (1, 1)), (2, 2, (2, 0)), (4, 3, (2, 0)), (5, 2, (1, 2))])
def test_the_heat_wears_the_shield_and_then_the_colony(heat, shield, after):
    scene = Colony("pythor")
    assert (scene.get("heat"), scene.get("shield")) == (2, 1)
    scene.put("heat", heat).put("shield", shield).end_round()
    assert (scene.get("shield"), scene.g.get(LEVEL_DAMAGE[scene.at])) == after


@pytest.mark.card("pythor-1")
def test_islands_are_bombed_or_bought_and_machines_bring_the_yield():
    scene = Colony("pythor")
    scene.station("daemmerstern")
    assert scene.do("1a").spent() == {}
    scene = Colony("pythor").do("1a")
    assert (scene.spent(), scene.slots, scene.can("1c")) == ({"money": 2}, 1, False)
    scene.build("shipyard")
    assert (scene.do("1c").level, scene.slots, scene.produced("money")) == (2, 1, 4)


@pytest.mark.card("pythor-1")
def test_the_shield_is_bought_ever_dearer_or_granted_by_welle():
    scene = Colony("pythor").do("1b").do("1b")
    assert (scene.spent(), scene.get("shield")) == ({"research": 3 + 4}, 3)
    scene.give(1, "welle").jump("politics").order(0, "pythor-1-b-ask", with_exchange="no").submit()
    assert scene.order(1, "grant-permission").submit().get("shield") == 4
    scene = Colony("pythor").give(0, "welle").jump("politics").act("pythor-1-b-permit")
    assert (scene.get("shield"), "pythor-1-b-permit" in scene.menu(0)) == (2, False)


@pytest.mark.card("pythor-2", "pythor-3")
@pytest.mark.parametrize(
    ("after", "heat", "face", "then"),
    [("", 2, 5, 5), ("", 5, 6, 6), ("", 2, 1, 1), ("", 0, 1, 0), ("3a", 2, 3, 1), ("3a", 2, 6, 2)],
)
def test_eruptions_change_the_heat(after, heat, face, then):
    scene = Colony("pythor", 3, after).put("heat", heat).put("shield", 9)
    assert scene.dice(face).end_round().get("heat") == then


@pytest.mark.card("pythor-2")
def test_each_connected_planet_with_4_food_cools_once():
    scene = Colony("pythor", 2).put("shield", 9)
    assert not scene.can("2a")
    scene.g.put(routes.ROUTES[0], scene.at, routes.ROUTE)
    assert not scene.do("2a").can("2a")
    assert scene.dice(4).end_round().get("heat") == 3


@pytest.mark.card("pythor-2")
def test_obsidian_opens_two_slots_and_the_metal_industry_works_like_a_hub():
    scene = Colony("pythor", 2, "1a").give(0, "economic-hub")
    assert not scene.can("2b")
    assert (scene.give(0, "terraforming").do("2b").spent(), scene.slots) == ({"ground-capacity": 3}, 3)
    scene.build("money")
    assert not scene.can("2c")
    scene.build("factory", 2)
    assert (scene.do("2c").level, scene.produced("money"), scene.produced("ground-capacity")) == (2, 4, 4)
    scene.colony(0, "heliox")
    assert scene.at not in scene.order(0, "build", kind="hub", ask="system")
    scene.build("research")
    assert scene.produced("research") == 2


@pytest.mark.card("pythor-3")
def test_controlling_the_magma_needs_its_technology():
    scene = Colony("pythor", 3)
    assert not scene.can("3a")
    assert scene.give(0, "advanced-exploitation").do("3a").spent() == {"research": 8}


def forges():
    scene = Colony("pythor", 3, "1a 1c").put("shield", 20).give(0, "military-industrial-complex", "ships-1")
    assert not scene.can("3b")
    scene.build("money")
    return scene.do("3b")


@pytest.mark.card("pythor-3")
def test_the_forges_make_a_small_ship_each_round_unless_blockaded():
    scene = forges().jump("end").act("pythor-forge", design="corvette")
    assert (scene.units, scene.spent()) == (["corvette"], {})
    scene.g.set(planets.BLOCKADED[scene.at], [0])
    scene.unit(1, "k1", scene.at)
    assert "pythor-forge" not in scene.jump("close").menu(0)


@pytest.mark.card("pythor-3")
def test_the_forges_cheapen_parts_and_twin_each_ship_for_half():
    scene = forges()
    assert scene.price("install", design="corvette", part="kinetic-gun")["money"] == 0
    price = scene.price("buy-unit", design="colony-ship", system=scene.home(0))
    scene.order(0, "buy-unit", design="colony-ship", system=scene.home(0)).order(0, "pythor-twin")
    assert "pythor-twin" not in scene.menu(0)
    scene.submit()
    assert (scene.units, scene.spent()["food"]) == (["colony-ship"], price["food"] + price["food"] // 2)


@pytest.mark.card("pythor-3")
def test_the_riches_raise_money_buildings_here_and_their_yield_everywhere():
    scene = Colony("pythor", 3, "1a 2b")
    scene.build("money")
    scene.building(0, "money-building")
    assert not scene.can("3c")
    scene.give(0, "exotic-mining").do("3c").build("money")
    assert (scene.buildings, scene.income("money")) == ([("money", 3)] * 2, 4 + 2 * (6 + 1 + 2) + (2 + 1 + 2))
