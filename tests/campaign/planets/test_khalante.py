import pytest

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.state import designs, holdings, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.front import all_hit
from tests.campaign.planets.colony import Colony
from tests.campaign.scene import Scene
from tests.campaign.voyage import move


def orbit(cards=1, after="1a1"):
    return Colony("khalante", cards, after, level=0)


def station_hull(scene):
    sides = line_up(scene.g, Fight(scene.at, "space", "space", [[1], [0]]))
    return sides[1].members[0].design.hull - designs.design_of(scene.g, 0, "starbase").hull


@pytest.mark.card("khalante-1")
def test_the_colony_ship_stays_and_holds_the_planet():
    scene = Scene(planet_events=True)
    system, ship = scene.tile(scene.near(0), "khalante"), scene.unit(0, "colony-ship")
    move(scene, 0, ship, system, task="settle")
    assert (holdings.lying(scene.g, system), units.find(scene.g, ship)[0]) == (["khalante-1"], system)
    assert holdings.lying(move(scene, 0, ship, scene.home(0)).g, system) == []


@pytest.mark.card("khalante-1")
def test_the_station_replaces_the_ship_and_grows():
    scene = orbit(after="")
    scene.station("colony-ship")
    assert (scene.level, scene.top_level, scene.slots, scene.produced("culture")) == (0, 0, 0, 0)
    assert (scene.do("1a1").units, scene.spent()) == (["starbase"], {"money": 3})
    assert (scene.level, scene.top_level, scene.slots, scene.produced("culture"), station_hull(scene)) == (
        1,
        1,
        1,
        3,
        1,
    )
    assert holdings.holds(scene.g, 0, "defence-forces")
    assert (scene.do("1a2").level, scene.slots, station_hull(scene)) == (2, 2, 2)
    assert (scene.spent(), scene.end_round().cards) == ({"money": 6, "food": 3}, 2)


@pytest.mark.card("khalante-1")
@pytest.mark.parametrize("way", ["destroyed", "disbanded", "captured"])
def test_the_colony_falls_with_its_station(way):
    scene = orbit()
    station = scene.get("station")
    if way == "disbanded":
        scene.act("disband", unit=station)
    else:
        (units.destroy_unit if way == "destroyed" else units.remove_unit)(scene.g, station)
    assert scene.submit().owner is None


@pytest.mark.card("khalante-1")
def test_terraforming_does_not_work_here():
    scene = orbit().give(0, "terraforming")
    scene.colony(0, "heliox")
    sites = [scene.order(0, "build", kind=f"{it}-building", ask="system") for it in ("food", "research")]
    assert [scene.at in it for it in sites] == [False, True]


@pytest.mark.card("khalante-1")
def test_the_deck_waits_for_a_slot_and_yields_research():
    scene = orbit(after="")
    scene.station("colony-ship")
    assert (scene.do("1b").spent(), scene.buildings) == ({"money": 1, "food": 2}, [])
    assert (scene.do("1a1").buildings, scene.produced("research"), station_hull(scene)) == ([("culture", 1)], 2, 2)


@pytest.mark.card("khalante-2")
def test_pilgrims_gather_eat_and_provoke_heaven():
    scene = orbit(2)
    assert (scene.income("culture"), scene.upkeep("food")) == (3 + 3 + 1, 1)
    assert (scene.put("dice", [5]).end_round().get("dice"), heaven_counter(scene.g)) == ([6], 0)
    assert (scene.end_round(2).get("dice"), heaven_counter(scene.g)) == ([6, 2], 2)
    assert (scene.income("culture"), scene.upkeep("food")) == (3 + 3 + 8, 8)


@pytest.mark.card("khalante-2")
def test_spheres_cost_resources_or_spare_pilgrims():
    scene = orbit(2).put("dice", [5]).do("2a")
    assert (scene.spent(), scene.level, scene.slots, station_hull(scene)) == ({"money": 5, "food": 5}, 2, 2, 2)
    scene = orbit(2).put("dice", [6]).do("2a", payment="pilgrims")
    assert (scene.spent(), scene.level, scene.get("dice")) == ({}, 2, [1])


@pytest.mark.card("khalante-2")
def test_pilgrims_pay_food_here_but_no_capacity():
    scene = orbit(2)
    assert not scene.can("2b1")
    scene.put("dice", [6, 6]).do("2b1").put("grows", True)
    assert scene.order(0, "build-with-pilgrims", kind="culture-building", ask="pilgrims") == [1, 2, 3]
    scene.act("build-with-pilgrims", kind="culture-building", pilgrims=2)
    assert (scene.spent(), scene.get("dice")) == ({"food": 1, "ground-capacity": 2}, [5, 5])
    scene.act("buy-unit-with-pilgrims", design="infantry").act("raise-level-with-pilgrims", pilgrims=6)
    assert (scene.spent()["food"], scene.level, scene.units, scene.get("dice")) == (
        3,
        2,
        ["starbase", "infantry"],
        [1, 2],
    )
    assert not {"raise-level", "raise-level-with-pilgrims"} & set(scene.menu(0))


@pytest.mark.card("khalante-2")
def test_driving_the_pilgrims_out_takes_their_goods():
    scene = orbit(2).put("dice", [2])
    scene.station("heavy-infantry", 6)
    all_hit(scene).take("2c1")
    assert scene.act("pick-resources", money_share=4).spent()["money"] == -4
    assert (scene.spent()["food"], scene.end_round().get("dice"), scene.can("2b1")) == (-6, 0, False)


@pytest.mark.card("khalante-2")
def test_a_lost_uprising_leaves_a_neutral_station():
    scene = orbit(2).put("dice", [6])
    scene.station("infantry")
    all_hit(scene).take("2c1")
    assert (scene.owner, [(it["design"], it["owner"]) for it in units.units_at(scene.g, scene.at)]) == (
        None,
        [("starbase", NEUTRAL)],
    )


@pytest.mark.card("khalante-3")
def test_mist_dishes_turn_culture_into_food():
    scene = orbit(3).put("dice", [5])
    scene.building(0, "culture-building", level=3)
    assert (scene.do("3a").spent(), scene.income("food")) == ({"research": 8}, 4 + 3 + 2)


@pytest.mark.card("khalante-3")
def test_the_sanctuary_trades_pilgrims_for_levels():
    scene = orbit(3, "1a1 2b1").put("dice", [5, 1])
    assert not scene.can("3b2")
    scene.build("hub")
    assert "khalante-ordain" not in scene.do("3b2").menu(0)
    assert (scene.end_round().get("dice"), heaven_counter(scene.g)) == ([6, 3], 0)
    scene.act("khalante-ordain")
    assert (scene.get("dice"), scene.level, scene.slots, station_hull(scene)) == ([1, 1], 2, 2, 2)


@pytest.mark.card("khalante-3")
def test_commerce_pays_for_a_transport_for_each_level_of_culture():
    scene = orbit(3, "1a1 2c1")
    scene.build("culture", 3)
    assert not scene.can("3c2")
    scene.station("transport", 4)
    money, culture = scene.income("money"), scene.income("culture")
    assert (scene.do("3c2").income("money") - money, scene.income("culture") - culture) == (6, 3)
    assert (scene.act("raise-level", system=scene.at).slots, station_hull(scene)) == (2, 2)
