import pytest

from starledger.domain.games.sternenkinder.campaign.cards.planets.isslot import cold
from starledger.domain.games.sternenkinder.campaign.rules import federations
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, units
from tests.campaign.front import FRONT, all_hit, lines
from tests.campaign.planets.colony import Colony
from tests.campaign.underworld import operative


@pytest.mark.card("isslot-1")
def test_the_cold_lowers_food_and_raises_upkeep_up_to_6():
    scene = Colony("isslot", level=3)
    scene.build("food", 2)
    scene.build("research")
    scene.build("factory")
    assert (scene.produced("food", by_buildings=True), scene.upkeep("food"), scene.top_level) == (3, 2, 3)
    scene.put("cold", 5).end_round(2)
    assert (scene.produced("food", by_buildings=True), scene.upkeep("food")) == (0, 7)
    assert (scene.do("1a").produced("food", by_buildings=True), scene.spent()) == (4, {"research": 3})


@pytest.mark.card("isslot-1")
def test_heating_works_by_level_while_its_building_stands():
    scene = Colony("isslot").put("cold", 4)
    assert (scene.can("1b"), scene.top_level) == (False, 1)
    factory = scene.build("factory")
    assert (cold(scene.do("1b").use), scene.top_level) == (3, 3)
    assert cold(scene.act("raise-level", system=scene.at).use) == 2
    assert cold(scene.end_round().use) == 3
    planets.remove_building(scene.g, factory)
    assert cold(scene.use) == 5


@pytest.mark.card("isslot-1", "isslot-2")
def test_the_expedition_loses_two_of_three():
    scene = Colony("isslot").end_round()
    scene.station("infantry", 2)
    assert not scene.can("1c")
    scene.station("infantry")
    assert (scene.do("1c").spent(), scene.cards, scene.units) == ({"research": -6}, 2, ["infantry"])


@pytest.mark.card("isslot-2")
@pytest.mark.parametrize(("start", "level"), [(1, 2), (5, 1)])
def test_a_lost_raid_costs_a_level(start, level):
    scene = Colony("isslot", 2, level=2).put("cold", start)
    # The militia miss once, while the Swörbjorn cannot attack, and then all dice hit.
    assert all_hit(scene.dice(1, 1, 1, 1)).end_round().level == level
    assert lines(scene, "Ground battle at Isslot")


@pytest.mark.card("isslot-2")
def test_a_diplomat_buys_six_food_a_round():
    scene = Colony("isslot", 2)
    assert not scene.can("2a")
    diplomat = operative(scene, "diplomat", scene.at)
    assert scene.do("2a").act("isslot-trade", amount=4).spent() == {"money": 4, "food": -4}
    assert scene.order(0, "isslot-trade", ask="amount") == [1, 2]
    units.remove_unit(scene.g, diplomat)
    assert "isslot-trade" not in scene.menu(0)


@pytest.mark.card("isslot-2")
def test_beating_the_fortress_brings_the_nameless_twice_a_round():
    scene = Colony("isslot", 2, quick=True)
    assert not scene.can("2b1")
    scene.station("tank", 12)
    all_hit(scene).take("2b1")
    assert (scene.done("2b1"), scene.level, scene.buildings) == (True, 2, [("fortress", 1)])
    begin_war(scene.g, 0, 1)
    for seat in (0, 1):
        scene.unit(seat, "k1", scene.tile(FRONT, "void"))
    scene.jump("battles").order(0, "nameless", other=0).order(0, "nameless", other=0)
    assert "nameless" not in scene.menu(0)


@pytest.mark.card("isslot-2")
def test_the_assassination_brings_godis_and_rules_out_the_other_clan():
    scene = Colony("isslot", 2).give(0, "hybrid-war").jump("politics")
    assert not scene.can("2c1")
    operative(scene, "agent", scene.at)
    before = scene.income("culture")
    assert (scene.do("2c1").spent(), scene.level, scene.buildings) == ({"culture": 4}, 2, [("food", 2)])
    scene.station("tank")
    assert (scene.income("culture"), scene.jump("orders").can("2b1")) == (before + 1, False)


@pytest.mark.card("isslot-2")
@pytest.mark.parametrize(("after", "exposed"), [("", True), ("2c1", False)])
def test_an_agent_with_a_godi_is_neither_arrested_nor_attacked(after, exposed):
    scene = Colony("isslot", 3, after, quick=True).jump("politics")
    operative(scene, "agent", scene.home(1))
    operative(scene, "police-unit", scene.home(1), 1)
    relations.make_contact(scene.g, 0, 1)
    assert ("arrest" in scene.fund(1, 20).menu(1)) == exposed
    begin_war(scene.g, 0, 1)
    scene.unit(1, "k1", scene.home(1))
    assert bool(lines(scene.jump("battles"), "Space battle")) == exposed


@pytest.mark.card("isslot-3")
def test_summer_ends_the_raids_and_the_harvest_follows_the_cold():
    scene = Colony("isslot", 3, after="1a").put("cold", 3)
    assert not scene.can("3a")
    scene.build("food")
    assert scene.do("3a").income("food") == 4 + 2 + 2 + 3
    assert scene.end_round().income("food") == 4 + 2 + 2 + 2
    assert (cold(scene.end_round(3).use), lines(scene, "Ground battle")) == (0, [])


@pytest.mark.card("isslot-3")
def test_the_naming_feast_needs_a_war_of_your_own():
    scene = Colony("isslot", 3, after="2b1", seats=3).give(0, "defence-forces")
    begin_war(scene.g, 2, 0)
    assert not scene.can("3b2")
    begin_war(scene.g, 0, 1)
    before = scene.upkeep("money"), scene.upkeep("food")
    assert scene.do("3b2").units == ["advanced-transport", *["iron-eater-infantry"] * 6]
    assert (scene.upkeep("money"), scene.upkeep("food")) == before
    assert [it for it in buildable(scene.g, 0) if "sworbjorn" in it] == ["sworbjorn-infantry"]
    assert "sworbjorn-heavy-infantry" in buildable(scene.give(0, "combined-arms").g, 0)


def wedding(seats):
    scene = Colony("isslot", 3, after="2c1", seats=seats).jump("politics")
    assert not scene.can("3c2")
    operative(scene, "agent", scene.home(1))
    return scene


@pytest.mark.card("isslot-3")
def test_the_wedding_binds_a_partner():
    scene = wedding(4).do("3c2")
    assert (relations.federation(scene.g, 0), scene.g.get(federations.BOUND_TO[1])) == ([0, 1], 0)
    assert "leave-federation" not in scene.menu(1)


@pytest.mark.card("isslot-3")
def test_with_too_few_players_the_wedding_scores_and_forces_a_treaty():
    scene = wedding(2)
    before = scene.points(0)
    assert scene.do("3c2").points(0) == before + 1
    assert "trade" in scene.order(0, "force-treaty", ask="treaty")
