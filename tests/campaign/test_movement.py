import pytest

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules.exploration import TUNNEL
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    planets,
    relations,
    routes,
    systems,
    units,
    voyages,
)
from tests.campaign.scene import Scene
from tests.campaign.voyage import move, scout, where

# Two rows that no home world of two players touches.
ROW, BESIDE = ["b6", "c6", "d6", "e6"], ["c5", "d5"]


def charted():
    scene = Scene()
    for system in (*ROW, *BESIDE):
        scene.tile(system, "void")
    return scene


def at_war(scene):
    begin_war(scene.g, 0, 1)
    return scene


@pytest.mark.rule("SKC-106", "SKC-107")
def test_a_usual_move_takes_three_answers_and_a_ship_moves_once():
    scene = Scene().jump("orders")
    target, ship = scene.tile(scene.near(0), "void"), scout(scene)
    for answer in ("move", ship, target):
        scene.answer(0, [answer])
    assert scene.prompt(0).kind == "order"
    scene.answer(0, ["move"])
    assert list(scene.prompt(0).options) == [scout(scene, index=1)]
    scene.answer(0, [scout(scene, index=1)])
    scene.answer(0, [target])
    assert "move" not in scene.menu(0)
    assert where(scene, ship) == scene.home(0)
    assert where(scene.submit(), ship) == target


@pytest.mark.rule("SKC-107")
def test_a_group_moves_at_its_slowest_speed():
    scene = charted()
    fast, other, slow = (scene.unit(0, it, "b6") for it in ("gate-cruiser", "gate-cruiser", "kynzai"))
    assert "d6" not in scene.jump("orders").order(0, "move", ships="all-at-b6", ask="system")
    move(scene, 0, "some-at-b6", "d6", units=[fast, other])
    assert [where(scene, ship) for ship in (fast, other, slow)] == ["d6", "d6", "b6"]


@pytest.mark.rule("SKC-108")
@pytest.mark.parametrize("tile", [None, "storm", "supernova"])
def test_no_path_leads_through_an_unrevealed_or_dangerous_system(tile):
    scene = charted()
    ship = scene.unit(0, "gate-cruiser", "b6")
    scene.tile("c6", tile)
    reach = scene.jump("orders").order(0, "move", ships=ship, ask="system")
    assert ("c6" in reach, "d6" in reach) == (tile != "supernova", False)


@pytest.mark.rule("SKC-107", "SKC-108")
def test_the_path_is_asked_when_ways_differ_and_hostile_warships_stop_a_group():
    scene = at_war(charted())
    ship = scene.unit(0, "kosme-corvette", "b6")
    scene.unit(1, "kynzai", "c6")
    assert scene.jump("orders").order(0, "move", ships=ship, system="d5", ask="path") == ["via-c5", "via-c6"]
    move(scene, 0, ship, "d5", path="via-c6")
    assert "A move of Ada ends early, at Void (c6)." in scene.log


@pytest.mark.rule("SKC-108", "SKC-19")
def test_a_group_is_pinned_by_hostile_warships_that_arrive_first():
    scene = at_war(charted())
    hunter, prey = scene.unit(0, "kynzai", "b6"), scene.unit(1, "kynzai", "c6")
    scene.jump("orders").order(0, "move", ships=hunter, system="c6").order(1, "move", ships=prey, system="d6").submit()
    assert "A move of Bo from Void (c6) lapses, since hostile warships have arrived there." in scene.log
    scene = at_war(charted())
    scene.unit(0, "kynzai", "c6")
    prey = scene.unit(1, "kynzai", "c6")
    assert where(move(scene, 1, prey, "d6"), prey) == "d6"


@pytest.mark.rule("SKC-108")
def test_a_cloaked_group_passes_fleets_until_it_is_detected_and_cloaks_again_by_staying():
    scene = at_war(charted())
    ship = scene.unit(0, "gate-cruiser", "b6")
    scene.unit(1, "kynzai", "c6")
    assert where(move(scene, 0, ship, "d6"), ship) == "d6"
    scene = charted()
    ship, spy = scene.unit(0, "gate-cruiser", "b6"), scene.unit(1, "aragut", "d6")
    move(scene, 0, ship, "c6")
    assert not units.is_hidden(scene.g, *units.find(scene.g, ship))
    assert "recloak" not in scene.jump("orders").menu(0)
    units.remove_unit(scene.g, spy)
    scene.jump("orders").order(0, "recloak")
    assert ship not in scene.order(0, "move", ask="ships")
    scene.order(0, "recloak").submit()
    assert units.is_hidden(scene.g, *units.find(scene.g, ship))


@pytest.mark.rule("SKC-19")
def test_a_move_lapses_if_its_ships_have_used_their_movement():
    scene = charted()
    ship = scene.unit(0, "kynzai", "b6")
    scene.g.set(voyages.VOYAGES[0], [{"units": [ship], "origin": "b6", "path": ["c6"]}])
    voyages.spend_movement(scene.g, [ship])
    assert where(scene.jump("orders").submit(), ship) == "b6"
    assert "A move of Ada from Void (b6) lapses, since none of its ships can still make it." in scene.log


@pytest.mark.rule("SKC-48")
def test_routes_add_one_movement_only_from_start_to_end():
    scene = charted()
    ship = scene.unit(0, "kynzai", "b6")
    scene.g.set(routes.ROUTES[0], dict.fromkeys(ROW, routes.ROUTE))
    reach = scene.jump("orders").order(0, "move", ships=ship, ask="system")
    assert ("d6" in reach, "e6" in reach, "d5" in reach) == (True, False, False)
    assert where(move(scene, 0, ship, "d6"), ship) == "d6"


@pytest.mark.rule("SKC-112")
def test_tunnels_are_next_to_each_other_and_own_gates_to_everything():
    scene = charted()
    ship = scene.unit(0, "kynzai", scene.tile("b6", TUNNEL))
    assert where(move(scene, 0, ship, scene.tile("h3", TUNNEL)), ship) == "h3"
    scene.building(0, "gate", "c5")
    assert "c5" not in scene.jump("orders").order(0, "move", ships=ship, ask="system")
    assert where(move(scene.give(0, "drives-3"), 0, ship, "c5"), ship) == "c5"


@pytest.mark.rule("SKC-62")
def test_troops_and_fighters_travel_aboard_as_far_as_there_is_room():
    scene = Scene()
    colony = scene.colony(0)
    ships = [scene.unit(0, "transport"), scene.unit(0, "carrier")]
    troops, fighter = [scene.unit(0, "infantry") for _ in range(4)], scene.unit(0, "fighter")
    assert fighter not in scene.jump("orders").order(0, "move", ask="ships")
    move(scene, 0, f"some-at-{scene.home(0)}", colony, units=ships, fighters=[fighter], troops=troops[:3], task="land")
    assert [unit["id"] for unit in units.army(scene.g, colony, 0)] == troops[:3]
    assert (where(scene, troops[3]), units.find(scene.g, fighter)[1]["aboard"]) == (scene.home(0), ships[1])
    scene.jump("orders").order(0, "unload").submit()
    assert "aboard" not in units.find(scene.g, fighter)[1]


@pytest.mark.rule("SKC-37")
def test_the_first_in_turn_order_settles_and_the_other_keeps_its_ship():
    scene = charted()
    scene.tile("c6", "heliox")
    first, second = scene.unit(0, "colony-ship", "b6"), scene.unit(1, "colony-ship", "c6")
    scene.jump("orders").order(0, "move", ships=first, system="c6", task="settle").order(1, "task").submit()
    assert (planets.owner(scene.g, "c6"), planets.level(scene.g, "c6")) == (0, 1)
    assert (where(scene, first), where(scene, second)) == (None, "c6")


@pytest.mark.rule("SKC-37")
def test_a_hostile_army_prevents_settling():
    scene = Scene()
    scene.unit(0, "colony-ship", scene.tile("c6", "heliox"))
    scene.unit(NEUTRAL, "infantry", "c6")
    scene.jump("orders").order(0, "task").submit()
    assert planets.owner(scene.g, "c6") is None


@pytest.mark.rule("SKC-107")
def test_attacks_are_offered_by_relation_and_reach_the_battle_phase():
    scene = Scene()
    start, target = scene.tile(scene.near(1), "void"), scene.home(1)
    scene.unit(0, "apex", start)
    scene.unit(0, "infantry", start, aboard=scene.unit(0, "transport", start))
    order = {"ships": f"all-at-{start}", "system": target}
    assert scene.jump("orders").order(0, "move", ask="task", **order) == ["raid-1", "blockade-1", "nothing"]
    offered = at_war(scene).jump("orders").order(0, "move", ask="task", **order)
    assert offered == ["bombard", "invade", "bombard-and-invade", "nothing"]
    scene.order(0, "move", task="bombard-and-invade", **order)
    assert f"Ada bombards Home world ({target})." in scene.next_round().log
    assert f"Ground battle at Home world ({target}): Ada against Bo." in scene.log


@pytest.mark.rule("SKC-119")
def test_a_blockade_in_peace_stops_a_colony_and_gives_a_cause_until_a_warship_comes():
    scene = Scene()
    colony = scene.colony(1, "pythor")
    scene.unit(0, "kynzai", colony)
    scene.jump("orders").order(0, "task", task="blockade-1").next_round()
    assert [(it["other"], it["kind"]) for it in scene.g.get(relations.CAUSES[1])] == [(0, 2)]
    assert scene.fund(1, 0).until("orders").stock(1, "money") == 4
    move(scene, 1, scene.unit(1, "kynzai"), colony, task="nothing")
    assert not planets.is_blockaded(scene.g, 1, colony)


@pytest.mark.rule("SKC-119", "SKC-108")
def test_a_blockade_stops_a_passing_group_until_it_is_lifted():
    scene = charted()
    relations.make_contact(scene.g, 0, 1)
    scene.unit(1, "kynzai", "c6")
    ship = scene.unit(0, "research-ship", "b6", movement=1)
    scene.jump("orders").order(1, "task", task="blockade-0").order(0, "move", ships=ship, system="d6").submit()
    assert where(scene, ship) == "c6"
    scene.jump("orders").order(1, "lift-blockade").submit()
    assert not planets.is_blockaded(scene.g, 0, "c6")


@pytest.mark.rule("SKC-16")
def test_contact_comes_next_door_and_a_diplomat_is_paid_and_introduced():
    scene = Scene(3)
    for system in ROW:
        scene.tile(system, "void")
    relations.make_contact(scene.g, 1, 2)
    ship = scene.unit(0, "research-ship", "b6", parts=["diplomat"])
    scene.unit(1, "research-ship", "d6")
    move(scene, 0, ship, "c6")
    assert (relations.contacts(scene.g, 0), scene.stock(0, "culture")) == ([1, 2], 8)


@pytest.mark.rule("SKC-16")
def test_two_cloaked_ships_miss_each_other():
    scene = charted()
    scene.unit(0, "gate-cruiser", "b6")
    scene.unit(1, "gate-cruiser", "c6")
    assert relations.contacts(scene.next_round().g, 0) == []


@pytest.mark.rule("SKC-15")
def test_control_goes_by_planet_then_warships_then_ships_then_claim():
    scene = charted()
    g = scene.g
    g.set(units.CLAIM["c6"], 1)
    found = [units.controller(g, "c6")]
    for seat, design in [(0, "research-ship"), (1, "gate-cruiser"), (1, "colony-ship"), (1, "kynzai"), (NEUTRAL, "k1")]:
        scene.unit(seat, design, "c6")
        found.append(units.controller(g, "c6"))
    assert found == [1, 0, 0, None, 1, None]
    scene.unit(1, "kynzai", scene.home(0))
    assert (units.controller(g, scene.home(0)), units.controller(g, systems.CENTRE)) == (0, None)
