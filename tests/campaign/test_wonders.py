import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import crises, shipyards, wonders
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    holdings,
    networks,
    planets,
    relations,
    systems,
    units,
)
from tests.campaign.shopping import income, price, rich
from tests.campaign.voyage import where


def at_work(tile, seats=2):
    scene = rich("ships-5", seats=seats)
    install_government(scene.g, 0, "logocracy")
    system = scene.colony(0, tile) if tile in systems.NAMED_PLANETS else scene.tile(scene.near(0), tile)
    return scene, system, scene.unit(0, "research-ship", scene.home(0) if tile == "supernova" else system)


def build(scene, wonder):
    scene.fund(0, 50).jump("orders").order(0, "build-wonder", wonder=wonder)
    assert "build-wonder" not in scene.menu(0)
    return scene.submit()


@pytest.mark.card("stellar-swarm")
@pytest.mark.parametrize("tile", ["pythor", "supernova"])
def test_the_stellar_swarm_replaces_a_colony_or_supernova_and_yields_money(tile):
    scene, system, _ = at_work(tile)
    assert price(scene, "build-wonder", wonder="stellar-swarm") == {R: 30, M: 15, SCAP: 6}
    stages = [(income(build(scene, "stellar-swarm"), M) - 4, scene.points(0)) for _ in range(3)]
    assert stages == [(12, 0), (25, 0), (50, 3)]
    assert (systems.tile(scene.g, system), planets.colonies(scene.g, 0)) == ("stellar-swarm", [])
    assert "build-wonder" not in scene.fund(0, 50).jump("orders").menu(0)


@pytest.mark.card("replication-yard")
def test_the_replication_yard_yields_capacity_and_discounts_and_can_be_taken():
    scene, system, ship = at_work("asteroids")
    stages = []
    for _ in range(3):
        build(scene, "replication-yard")
        prices = (
            price(scene, "buy-unit", design="frigate")[M],
            price(scene, "install", design="titan", part="broadside")[M],
        )
        stages.append((income(scene, SCAP) - 2, *prices))
    assert stages == [(3, 4, 5), (6, 3, 3), (12, 1, 1)]
    assert system in shipyards.shipyard_systems(scene.g, 0)
    units.remove_unit(scene.g, ship)
    scene.unit(1, "corvette", system)
    scene.next_round()
    assert [(income(scene, SCAP, seat), scene.points(seat)) for seat in (0, 1)] == [(2, 3), (14, 0)]


@pytest.mark.card("replication-yard")
def test_only_a_logocracy_starts_a_wonder_and_any_government_goes_on_with_a_research_ship():
    scene, _, ship = at_work("asteroids")
    install_government(scene.g, 0, "technocracy")
    assert "build-wonder" not in scene.jump("orders").menu(0)
    install_government(scene.g, 0, "logocracy")
    install_government(build(scene, "replication-yard").g, 0, "technocracy")
    assert wonders.stage(build(scene, "replication-yard").g, "replication-yard") == 2
    units.remove_unit(scene.g, ship)
    assert "build-wonder" not in scene.fund(0, 50).jump("orders").menu(0)


@pytest.mark.card("void-habitat")
def test_the_void_habitat_is_an_indestructible_planet_beyond_the_state_size():
    scene, system, _ = at_work("nebula")
    assert price(scene, "build-wonder", wonder="void-habitat") == {R: 20, F: 20, GCAP: 6}
    size = planets.state_size(scene.g, 0)
    stages = [
        (planets.slots(build(scene, "void-habitat").g, system), income(scene, C), scene.points(0)) for _ in range(2)
    ]
    assert (stages, votes(scene.g, 0)) == ([(4, 4, 0), (8, 6, 3)], 11)
    planets.change_level(scene.g, system, -1)
    planets.destroy_colony(scene.g, system)
    for index in range(size - 1):
        scene.colony(0, systems.NAMED_PLANETS[index], system=scene.near(0, index, 2))
    assert (planets.level(scene.g, system), len(planets.producing(scene.g, 0))) == (8, size + 1)
    planets.hand_over(scene.g, system, 1)
    assert (holdings.holders(scene.g, "void-habitat"), income(scene, C, 1)) == ([1], 6)


@pytest.mark.card("singularity-extraction")
def test_the_singularity_lays_seven_systems_waste_and_calls_the_kosme_fleet():
    scene, hole, ship = at_work("black-hole", seats=3)
    assert systems.is_safe(build(scene, "singularity-extraction").g, hole)
    build(scene, "singularity-extraction")
    assert (systems.tile(scene.g, hole), where(scene, ship), scene.points(0)) == ("supernova", scene.home(0), 0)
    target = scene.tile(scene.near(1), "void")
    units.move_units(scene.g, [ship], scene.home(0), target)
    networks.change_network(scene.g, 2, target, 1)
    victim = scene.unit(2, "titan", target)
    scene.jump("orders").order(0, "set-off-singularity").next_round()
    assert (where(scene, ship), where(scene, victim), scene.g.get(networks.NETWORKS[2])) == (None, None, {})
    assert (systems.tile(scene.g, target), sorted(scene.g.players)) == ("black-hole", [0, 2])
    assert (scene.g.get(accounts.POINTS[0])["singularity"], scene.g.get(relations.SANCTIONS[0])) == (3, 3)
    scene.g.set(accounts.POINTS[2], {"conquests": 8})
    assert scene.next_round().g.get(crises.CRISIS)["target"] == 0
