import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules import crises
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    networks,
    planets,
    relations,
    routes,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from tests.campaign.front import all_hit, attack, designs_at, embark, force, front, lines, stance
from tests.campaign.voyage import fill_bag


def calm(seats=3, **options):
    scene = front(seats, wars=[], **options)
    fill_bag(scene)
    return scene


def leading(scene, seat, points=1):
    accounts.score(Use(scene.g, seat), points, "deed")
    return scene


def fleet_at(scene):
    return crises.crisis_units(scene.g)[0][0]


def shrink(scene, to="kosme-corvette"):
    for _, unit in crises.crisis_units(scene.g):
        if unit["design"] != to:
            units.remove_unit(scene.g, unit["id"])


@pytest.mark.rule("SKC-141")
def test_a_player_who_is_out_leaves_nothing_behind_and_the_last_one_wins():
    scene = front(3).give(1, "ships-1")
    colony = scene.colony(1)
    scene.building(1, "embassy", scene.home(2))
    scene.g.put(routes.ROUTES[1], colony, 1)
    networks.change_network(scene.g, 1, colony, 1)
    make_treaty(scene.g, 1, 2, "trade")
    eliminate(scene.g, 1)
    g = scene.g
    left = [g.get(value[1]) for value in (HELD, routes.ROUTES, networks.NETWORKS)]
    left += [units.units_of(g, 1), planets.planets(g, 1), planets.built_up(g), g.get(relations.WARS)]
    assert not any([*left, g.get(relations.TREATIES)])
    home = scene.next_round().home(2)
    embark(scene, 0, home, *["war-drones"] * 6, ship="advanced-transport")
    scene.g.set(relations.SANCTIONS[2], 3)
    attack(all_hit(scene), 0, home, "invade").jump("battles")
    assert (scene.outcome.ranking[0], scene.outcome.reason) == ([0], "last_standing")


@pytest.mark.rule("SKC-128", "SKC-129")
@pytest.mark.parametrize(
    ("crisis", "level", "points", "counter"), [(True, 1, 4, 0), (True, 1, 5, 2), (True, 2, 0, 2), (False, 2, 5, 0)]
)
def test_the_optional_crisis_raises_the_counter_from_5_colony_levels_on_average_or_5_points(
    crisis, level, points, counter
):
    scene = leading(calm(2, crisis=crisis), 0, points)
    colonies = [
        scene.colony(0, tile, 2, system)
        for tile, system in zip(("otso", "ruin", "kryox", "heliox"), systems.RINGS[2], strict=False)
    ]
    scene.colony(1, level=level)
    scene.jump("end")
    planets.destroy_colony(scene.g, colonies[0])
    assert heaven_counter(scene.jump("end").g) == counter


@pytest.mark.rule("SKC-137", "SKC-138")
def test_the_kosme_fleet_suspends_victory_and_takes_the_leaders_one_by_one_until_all_have_lost():
    scene = leading(leading(calm(), 1, 12), 2)
    first, second = scene.home(1), scene.home(2)
    crises.summon_kosme_fleet(scene.g)
    crises.launch_hegemony(scene.g, 0)
    assert len(crises.crisis_units(scene.g)) == 19
    assert scene.jump("end").outcome is None
    scene.next_round()
    assert (fleet_at(scene), sorted(scene.g.players)) == (first, [0, 2])
    scene.next_round()
    assert systems.distance(fleet_at(scene), second) == systems.distance(first, second) - 5
    assert (scene.until("over").outcome.reason, scene.outcome.ranking) == ("all_lost", [])
    assert scene.log[-1] == "Every player is out, so all have lost."
    assert lines(scene, "is out of") == [f"{name} is out of the game." for name in ("Bo", "Cy", "Ada")]


@pytest.mark.rule("SKC-137", "SKC-138")
def test_the_kosme_fleet_goes_round_a_supernova_and_fights_nobody_on_the_way():
    scene = leading(calm(), 1)
    for system in systems.RINGS[1][1:] + systems.RINGS[2][1:] + systems.RINGS[3][1:]:
        scene.tile(system, "supernova")
    force(scene, 0, systems.RINGS[1][0], kynzai=1)
    force(scene, 0, "i3", kynzai=1)
    crises.summon_kosme_fleet(scene.g)
    scene.next_round()
    assert fleet_at(scene) == "i3"
    assert not lines(scene, "Space battle", " draws ")


@pytest.mark.rule("SKC-137", "SKC-138")
def test_all_ships_at_the_target_defend_it_the_weakest_player_may_command_the_kosme_and_all_win():
    scene = stance(leading(leading(calm(), 1, 2), 0), 2)
    force(scene, 0, scene.home(1), kosme_corvette=5)
    crises.summon_kosme_fleet(scene.g)
    shrink(scene)
    scene.until("fighting")
    assert [prompt.seat for prompt in scene.run.prompts.values()] == [2]
    scene.submit()
    assert lines(scene, "Space battle")[0].endswith("the neutral side against Bo and Ada.")
    assert (scene.outcome.ranking, scene.outcome.reason) == ([[0, 1, 2]], "crisis_averted")


@pytest.mark.rule("SKC-139", "SKC-140")
def test_the_hegemony_closes_on_the_named_player_and_its_owner_cannot_lose():
    scene = calm()
    start, goal = scene.home(0), scene.home(2)
    crises.launch_hegemony(scene.g, 0)
    crises.summon_kosme_fleet(scene.g)
    assert designs_at(scene, systems.CENTRE, NEUTRAL) == []
    scene.order(0, "hegemony-target", other=2).next_round()
    assert systems.distance(fleet_at(scene), goal) == systems.distance(start, goal) - 3
    planets.destroy_colony(scene.g, start)
    assert (scene.until("over").outcome.ranking[0], scene.outcome.reason) == ([0], "last_standing")
    assert lines(scene, "is out") == [f"{name} is out of the game." for name in ("Cy", "Bo")]


@pytest.mark.rule("SKC-139")
def test_all_others_win_when_the_hegemony_is_destroyed():
    scene = calm()
    crises.launch_hegemony(scene.g, 0)
    units.destroy_unit(scene.g, crises.crisis_units(scene.g)[0][1]["id"], 1)
    assert scene.submit().outcome.ranking == [[1, 2], [0]]
