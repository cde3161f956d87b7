import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.state import (
    designs,
    holdings,
    outfitting,
    routes,
    systems,
    units,
)
from tests.campaign.shopping import built, discover, rich
from tests.campaign.voyage import fill_bag, move, scout, stack, where


@pytest.mark.card("drives-1")
def test_drives_1_bring_a_route():
    scene = rich()
    system = scene.tile(scene.near(0), "void")
    discover(scene, "drives-1").order(0, "bonus-route", kind="route").submit()
    assert (scene.g.get(routes.ROUTES[0]), scene.stock(0, M)) == ({system: routes.ROUTE}, 50)


@pytest.mark.card("drives-2")
def test_drives_2_speed_up_all_but_small_craft_and_starbases():
    scene = rich()
    ships = [scene.unit(0, design) for design in ("corvette", "colony-ship", "fighter", "nexus")]
    discover(scene, "drives-2").order(0, "bonus-part", part="rotation-drive", designs=["research-ship"]).submit()
    assert [strategic_movement(scene.g, *units.find(scene.g, it)) for it in ships] == [2, 2, 0, 0]
    assert outfitting.installed(scene.g, 0, "research-ship") == ["rotation-drive"]


@pytest.mark.card("drives-3")
def test_drives_3_bring_two_gates_that_are_one_step_from_anywhere():
    scene = rich()
    far = scene.colony(0, system=scene.near(0, 0, 5))
    discover(scene, "drives-3").order(0, "bonus-gate", system=far).order(0, "bonus-gate").submit()
    assert built(scene) == built(scene, far) == [("gate", 1)]
    assert where(move(scene, 0, scout(scene), far), scout(scene)) == far


@pytest.mark.card("sensors-1")
def test_sensors_1_reveal_a_system_next_to_a_research_ship():
    scene = rich()
    fill_bag(scene, "nebula")
    discover(scene, "sensors-1").order(0, "bonus-survey", system=scene.near(0))
    scene.order(0, "install", design="research-ship", part="sensors").submit()
    assert (systems.tile(scene.g, scene.near(0)), holdings.held(scene.g, 0, "event")) == ("nebula", [])


@pytest.mark.card("sensors-2")
def test_sensors_2_draw_another_event():
    scene = rich()
    ship = scene.unit(0, "research-ship", scene.tile(scene.near(0), "asteroids"))
    stack(scene, "asteroids", "ore-vein")
    discover(scene, "sensors-2").order(0, "bonus-rescan", unit=ship).submit()
    assert (holdings.held(scene.g, 0, "event"), designs.sensor_level(scene.g, 0)) == (["ore-vein"], 2)


@pytest.mark.card("sensors-3")
def test_sensors_3_take_no_slot_and_let_every_research_ship_explore_again():
    scene = rich()
    system = scene.tile(scene.near(0), "anomaly")
    holdings.lay_card(scene.g, system, "academy-ship")
    scene.unit(0, "research-ship", system)
    scene.unit(0, "research-ship", scene.tile(scene.near(0, 1), "void"))
    outfitting.set_parts(scene.g, 0, "research-ship", ["agent"])
    assert outfitting.with_room(scene.g, 0, "research-ship", ["sensors"]) == []
    assert discover(scene, "sensors-3").menu(0).count("bonus-rescan") == 2
    scene.order(0, "bonus-rescan", unit="research-ship-a3").submit()
    assert any("studies Academy ship" in line and "stage 1" in line for line in scene.log)
    assert outfitting.with_room(scene.g, 0, "research-ship", ["sensors"]) == ["sensors"]
