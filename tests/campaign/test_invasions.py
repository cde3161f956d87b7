import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import LEVEL_DAMAGE
from tests.campaign.forecasts import engagement_if
from tests.campaign.front import all_hit, attack, designs_at, embark, force, front, lines


def kinds(scene, system):
    return [building["kind"] for building in scene.g.get(planets.BUILDINGS[system])]


@pytest.mark.rule("SKC-82")
def test_a_won_invasion_takes_the_planet_with_its_level_and_surviving_buildings():
    scene = front()
    colony = scene.colony(1, level=2)
    scene.building(1, "fortress", colony)
    scene.building(1, "money-building", colony)
    embark(scene, 0, colony, *["war-drones"] * 6, ship="advanced-transport")
    attack(all_hit(scene), 0, colony, "invade").jump("battles")
    assert (planets.owner(scene.g, colony), planets.level(scene.g, colony), scene.points(0)) == (0, 2, 1)
    assert kinds(scene, colony) == ["money-building"]
    assert len(units.army(scene.g, colony, 0)) == 5


@pytest.mark.rule("SKC-82")
def test_attackers_that_withdraw_and_find_no_transport_are_destroyed():
    scene = front()
    colony = scene.colony(1)
    embark(scene, 0, colony, "infantry", "infantry")
    force(scene, 0, colony, tank=2)
    attack(scene.dice(*[1] * 200), 0, colony, "invade").jump("battles")
    assert lines(scene, "is a draw")
    assert designs_at(scene, colony, 0) == ["infantry", "infantry", "tank", "transport"]
    assert (units.army(scene.g, colony, 0), planets.owner(scene.g, colony)) == ([], 1)


@pytest.mark.rule("SKC-82")
def test_whoever_loses_the_home_world_takes_their_highest_colony_for_it_and_may_surrender():
    scene = front(3)
    home, _, highest = scene.home(1), scene.colony(1), scene.colony(1, "otso", level=2)
    assert "surrender" not in scene.menu(1)
    embark(scene, 0, home, *["war-drones"] * 6, ship="advanced-transport")
    attack(all_hit(scene), 0, home, "invade").jump("battles")
    assert (scene.home(1), scene.points(0)) == (highest, 4 + 1)
    scene.order(1, "surrender").submit()
    assert sorted(scene.g.players) == [0, 2]


@pytest.mark.rule("SKC-120", "SKB-139")
@pytest.mark.parametrize(("ship", "owner"), [("transport", 1), ("advanced-transport", 0)])
def test_only_an_advanced_transport_lands_through_a_shield(ship, owner):
    scene = front()
    colony = scene.colony(1)
    scene.building(1, "planetary-shield", colony)
    embark(scene, 0, colony, "war-drones", "war-drones", ship=ship)
    attack(all_hit(scene), 0, colony, "invade").jump("battles")
    assert planets.owner(scene.g, colony) == owner
    assert len(lines(scene, "to invade")) == owner


@pytest.mark.rule("SKC-120")
def test_a_bombardment_brings_the_shield_down_for_the_landing_and_it_is_up_again_afterwards():
    scene = front()
    colony = scene.colony(1)
    scene.building(1, "planetary-shield", colony)
    force(scene, 1, colony, tank=1)
    force(scene, 0, colony, daemmerstern=3)
    embark(scene, 0, colony, "war-drones", "war-drones")
    attack(all_hit(scene), 0, colony, "bombard", "invade").jump("battles")
    assert lines(scene, "is down")
    assert designs_at(scene, colony, 1) == []
    assert planets.owner(scene.g, colony) == 0
    assert [building.get("damage") for building in scene.g.get(planets.BUILDINGS[colony])] == [None]


@pytest.mark.rule("SKC-120")
def test_with_no_military_target_the_player_aims_and_damage_to_a_level_stays():
    scene = front()
    colony = scene.colony(1, level=2)
    scene.building(1, "money-building", colony)
    force(scene, 0, colony, daemmerstern=3)
    attack(scene.dice(2, 5, 2), 0, colony, "bombard").jump("battles")
    for target in ("Building", "Colony level", "Colony level"):
        prompt = scene.prompt(0)
        scene.answer(0, [next(key for key, option in prompt.options.items() if target in option.label)])
    assert (kinds(scene, colony), planets.level(scene.g, colony), scene.g.get(LEVEL_DAMAGE[colony])) == ([], 1, 3)


@pytest.mark.rule("SKC-120")
def test_a_gun_drives_off_a_fleet_that_cannot_hit_it_and_so_stops_a_landing():
    scene = front()
    colony = scene.colony(1)
    force(scene, 1, colony, anti_orbital_gun=1)
    refuge = scene.tile(next(it for it in systems.NEIGHBOURS[colony] if not systems.tile(scene.g, it)), "void")
    embark(scene, 0, colony, "tank")
    attack(scene.dice(*[1] * 20), 0, colony, "invade").jump("battles")
    assert designs_at(scene, refuge) == ["tank", "transport"]
    assert (designs_at(scene, colony), planets.owner(scene.g, colony)) == (["anti-orbital-gun"], 1)


@pytest.mark.rule("SKB-23")
def test_a_landing_lapses_while_a_hostile_armed_ship_is_there():
    scene = front()
    colony = scene.colony(1)
    force(scene, 1, colony, kynzai=1)
    embark(scene, 0, colony, "tank")
    attack(scene.dice(*[1] * 20), 0, colony, "invade").jump("battles")
    assert (lines(scene, "Ground battle"), len(lines(scene, "to invade"))) == ([], 1)


@pytest.mark.rule("SKB-23", "SKB-24", "SKB-132")
def test_a_colony_raises_two_militia_a_level_and_falls_at_once_if_they_defect():
    scene = front()
    colony = scene.colony(1, level=2)
    (tank,) = force(scene, 0, colony, tank=1)

    def militia():
        return [(side, unit.design.id) for side, unit in engagement_if(scene.g, 0, [], colony, "ground").units[1:]]

    assert militia() == [(1, "militia")] * 4
    scene.give(1, "slave-trade")
    assert militia() == [(0, "militia")] * 4
    units.remove_unit(scene.g, tank)
    attack(scene, 0, colony, "uprising").jump("battles")
    assert (planets.owner(scene.g, colony), lines(scene, "Battle round"), designs_at(scene, colony)) == (0, [], [])


def test_a_landing_beats_a_neutral_army_and_takes_no_planet():
    scene = front()
    system = scene.tile(scene.near(0), "otso")
    force(scene, NEUTRAL, system, militia=1)
    embark(scene, 0, system, "infantry")
    attack(all_hit(scene), 0, system, "invade").jump("battles")
    assert (designs_at(scene, system), planets.owner(scene.g, system)) == (["infantry", "transport"], None)


def endangered():
    scene = front(wars=[])
    colony = scene.colony(0, level=2)
    force(scene, 0, colony, tank=1)
    scene.building(0, "money-building", colony)
    scene.building(0, "factory", colony)
    return scene, colony


def test_a_hazard_strikes_units_then_the_newest_buildings_then_levels():
    scene, colony = endangered()
    hazard_damage(Use(scene.g, 0), colony, 5)
    assert (designs_at(scene, colony), kinds(scene, colony)) == ([], ["money-building"])
    hazard_damage(Use(scene.g, 0), colony, 5)
    assert (kinds(scene, colony), planets.level(scene.g, colony)) == ([], 1)
    hazard_damage(Use(scene.g, 0), colony, 9)
    hazard_damage(Use(scene.g, 0), scene.home(0), 99)
    assert [planets.level(scene.g, it) for it in planets.planets(scene.g, 0)] == [1]


def test_the_owner_can_put_levels_before_units():
    scene, colony = endangered()
    holdings.lay_card(scene.g, colony, "trophy")
    scene.jump("orders").order(0, "hazard-priorities", targets=["levels", "units", "buildings"]).submit()
    hazard_damage(Use(scene.g, 0), colony, 5)
    assert (designs_at(scene, colony), planets.level(scene.g, colony)) == (["tank"], 1)
