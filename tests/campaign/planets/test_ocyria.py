import pytest

from starledger.domain.games.sternenkinder.campaign.cards.planets.ocyria import pressure
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import routes
from starledger.domain.games.sternenkinder.campaign.state.lineups import LEVEL_DAMAGE, Fight, line_up
from tests.campaign.front import all_hit, attack, force, lines
from tests.campaign.planets.colony import Colony
from tests.campaign.voyage import wait

SETTLED = "1a1 1a2 1a3"


@pytest.mark.card("ocyria-1")
def test_the_ocean_is_settled_step_by_step():
    scene = Colony("ocyria").give(0, "defence-forces")
    scene.station("infantry")
    scene.colony(0, "heliox")
    assert (scene.units, scene.slots, scene.top_level, scene.produced("food")) == ([], 0, 1, 0)
    assert scene.at not in scene.order(0, "buy-unit", design="infantry", ask="system")
    scene.do("1a1").station("infantry")
    assert (scene.units, scene.slots, scene.can("1a2")) == (["infantry"], 1, False)
    scene.build("food")
    assert (scene.do("1a2").produced("food"), scene.end_round().cards) == (6, 1)
    assert (scene.do("1a3").level, scene.slots, scene.cards, scene.spent()) == (2, 1, 2, {"money": 3, "food": 5})


@pytest.mark.card("ocyria-2")
def test_under_water_each_building_level_raises_the_price_and_the_capacity():
    scene = Colony("ocyria", 2, SETTLED)
    scene.build("food", 3)
    assert scene.price("build", kind="factory", level=1, system=scene.at) == {"money": 3, "ground-capacity": 2}
    assert (scene.do("2a").spent(), scene.slots, scene.top_level) == ({"money": 5, "ground-capacity": 3}, 2, 3)
    assert scene.price("build", kind="factory", level=1, system=scene.at) == {"money": 6, "ground-capacity": 5}
    assert scene.price("build", kind="hub", level=1, system=scene.at) == {"food": 11, "ground-capacity": 7}
    assert scene.price("build", kind="route", level=1, system=scene.at) == {"money": 3, "ground-capacity": 2}
    assert scene.act("raise-level", system=scene.at).slots == 3


@pytest.mark.card("ocyria-2")
@pytest.mark.parametrize(
    ("after", "targets"), [("", ["fortress", "building", "colony-level", "colony-level"]), ("2a", ["fortress"])]
)
def test_only_defences_can_be_bombarded_under_water(after, targets):
    scene = Colony("ocyria", 2, f"{SETTLED} {after}")
    scene.build("fortress")
    scene.build("food")
    sides = line_up(scene.g, Fight(scene.at, "bombardment", "space", [[1], [0]], [[], []], planet=1))
    assert [member.design.id for member in sides[1].members] == targets
    assert hazard_damage(scene.use, scene.at, 1) == (not after)


@pytest.mark.card("ocyria-2")
def test_a_bombardment_with_nothing_to_hit_does_nothing():
    scene = Colony("ocyria", 2, f"{SETTLED} 2a")
    scene.build("food")
    begin_war(scene.g, 1, 0)
    force(scene, 1, scene.at, apex=2)
    all_hit(attack(scene, 1, scene.at, "bombard")).jump("battles")
    assert lines(scene, "Bo bombards Ocyria")
    assert (scene.level, scene.buildings, scene.g.get(LEVEL_DAMAGE[scene.at])) == (2, [("food", 1)], 0)


@pytest.mark.card("ocyria-2")
def test_fishing_and_diving_do_not_go_together():
    scene = Colony("ocyria", 2, f"{SETTLED} 2a")
    scene.build("research", 2)
    food = scene.build("food", 2)
    assert not scene.can("2c1")
    assert scene.do("2b1").buildings == [("research", 2), ("food", 3)]
    assert scene.act("demolish", building=food).do("2c1").spent() == {"research": -10}


@pytest.mark.card("ocyria-3")
def test_materials_lower_the_pressure_again_and_again():
    scene = Colony("ocyria", 3, f"{SETTLED} 2a")
    scene.build("food", 2)
    assert pressure(scene.do("3a").use) == 1
    assert (pressure(scene.do("3a").use), scene.spent(), scene.can("3a")) == (0, {"research": 6}, False)


@pytest.mark.card("ocyria-3")
def test_hotels_earn_half_the_food():
    scene = Colony("ocyria", 3, f"{SETTLED} 2a 2b1")
    scene.build("food", 3)
    assert not scene.can("3b2")
    scene.build("hub")
    assert scene.do("3b2").income("money") == 4 + (4 + 12) // 2


@pytest.mark.card("ocyria-3")
def test_the_white_one_takes_three_stages_and_halves_levels_rounding_up():
    scene = Colony("ocyria", 3, f"{SETTLED} 2a 2c1")
    scene.build("food", 3)
    scene.station("research-ship", 2)
    assert not wait(scene.do("3c2"), 2).done("3c2")
    assert (pressure(wait(scene).use), scene.produced("research")) == (0, 7)
    assert scene.price("raise-level", system=scene.at) == {"food": 6}
    scene.give(0, "hypercommunication").building(0, "factory")
    scene.g.put(routes.ROUTES[0], scene.at, routes.ROUTE)
    assert scene.price("raise-level", system=scene.at) == {"food": 5}
