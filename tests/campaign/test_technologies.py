import pytest

from starledger.domain.games.sternenkinder.campaign.core.bills import actions_left
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, government, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.voting import vote_price
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    designs,
    holdings,
    networks,
    operatives,
    planets,
    relations,
    routes,
    systems,
    units,
)
from tests.campaign.shopping import built, discover, income, owned, price, rich, upkeep
from tests.campaign.voyage import fill_bag, move, scout, stack, where


@pytest.mark.card("ships-1", "ships-2", "ships-3", "ships-4", "ships-5")
@pytest.mark.parametrize(
    ("level", "hull", "standard"),
    [
        (1, "corvette", "k1"),
        (2, "frigate", "siegard"),
        (3, "cruiser", "ballista"),
        (4, "carrier", "apex"),
        (5, "titan", "invictus"),
    ],
)
def test_ships_unlock_hulls_with_their_standard_designs_and_bring_one_free(level, hull, standard):
    scene = rich()
    assert not {hull, standard} & set(shipyards.buildable(scene.g, 0))
    discover(scene, f"ships-{level}").order(0, f"bonus-ships-{level}", design=hull).submit()
    assert {hull, standard} <= set(shipyards.buildable(scene.g, 0))
    assert (owned(scene), scene.stock(0, M), scene.stock(0, SCAP)) == ([hull], 50, 50)


@pytest.mark.card("energy-1", "energy-2", "energy-3", "projectile-1", "projectile-2", "projectile-3")
@pytest.mark.card("missiles-1", "missiles-2", "missiles-3", "protection-1", "protection-2", "protection-3")
@pytest.mark.parametrize(
    ("technology", "part", "cost"),
    [
        ("energy-1", "light-cannon", 2),
        ("energy-2", "concave-cannon", 3),
        ("energy-3", "quantum-light-cannon", 3),
        ("projectile-1", "kinetic-gun", 1),
        ("projectile-2", "heavy-gun", 2),
        ("projectile-3", "autocannons", 4),
        ("missiles-1", "missile-launcher", 1),
        ("missiles-2", "torpedo", 2),
        ("missiles-3", "gate-missile", 4),
        ("protection-1", "simple-armour", 1),
        ("protection-2", "improved-shield", 2),
        ("protection-3", "silksteel-armour", 2),
    ],
)
def test_a_new_part_is_free_on_any_blueprints_once_and_can_then_be_bought(technology, part, cost):
    scene = discover(rich("ships-3", "ships-4", "ships-5"), technology)
    scene.order(0, "bonus-part", part=part, designs=["cruiser", "battleship"])
    assert "bonus-part" not in scene.menu(0)
    scene.order(0, "install", design="titan", part=part).submit()
    assert [designs.installed(scene.g, 0, it) for it in ("cruiser", "battleship", "titan")] == [[part]] * 3
    assert scene.stock(0, M) == 50 - cost


@pytest.mark.card("missiles-2", "protection-3")
def test_defensive_buildings_come_with_their_technologies_one_to_a_planet():
    scene = rich("missiles-2", "protection-3").jump("orders")
    scene.order(0, "build", kind="missile-base").order(0, "build", kind="planetary-shield").submit()
    assert (scene.stock(0, M), upkeep(scene, M)) == (36, 3)
    assert not {"missile-base", "planetary-shield"} & set(scene.jump("orders").order(0, "build", ask="kind"))


@pytest.mark.card("defence-forces")
@pytest.mark.parametrize(
    ("defence", "troops", "buildings"),
    [("garrison", ["infantry", "tank"], [("fortress", 1)]), ("starbase", ["starbase"], [])],
)
def test_defence_forces_bring_a_garrison_or_a_starbase(defence, troops, buildings):
    scene = discover(rich(), "defence-forces").order(0, "bonus-defences", defence=defence).submit()
    assert (owned(scene), built(scene)) == (troops, buildings)
    assert shipyards.buildable(scene.g, 0)[-2:] == ["infantry", "tank"]


@pytest.mark.card("combined-arms", "invasion-tactics")
@pytest.mark.parametrize(
    ("technology", "troops"),
    [
        ("combined-arms", ["artillery", "air-force", "heavy-infantry"]),
        ("invasion-tactics", ["anti-orbital-gun", "war-drones"]),
    ],
)
def test_new_ground_units_come_once_for_free(technology, troops):
    scene = discover(rich(), technology).order(0, f"bonus-{technology}").submit()
    assert owned(scene) == troops
    assert {"transport", *troops} <= set(shipyards.buildable(scene.g, 0))


@pytest.mark.card("advanced-construction")
def test_advanced_construction_upgrades_ships_and_keeps_the_parts_that_fit():
    scene = rich()
    designs.set_parts(scene.g, 0, "corvette", ["light-cannon"])
    designs.set_parts(scene.g, 0, "battlecruiser", ["heavy-gun"] * 3)
    corvette = scene.unit(0, "corvette")
    scene.unit(0, "k1")
    discover(scene, "advanced-construction").submit()
    ship = units.design(scene.g, units.find(scene.g, corvette)[1])
    assert (ship.built_on, ship.strategic, ship.weapons) == ("advanced-corvette", 2, ["light-cannon"])
    assert (scene.stock(0, M), price(scene, "buy-unit", design="battleship")) == (50 + 7, {M: 16, SCAP: 4})
    assert designs.with_room(scene.g, 0, "battlecruiser", ["heavy-gun"]) == ["heavy-gun"]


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
    assert designs.installed(scene.g, 0, "research-ship") == ["rotation-drive"]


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
    assert (holdings.held(scene.g, 0, "event"), units.sensor_level(scene.g, 0)) == (["ore-vein"], 2)


@pytest.mark.card("sensors-3")
def test_sensors_3_take_no_slot_and_let_every_research_ship_explore_again():
    scene = rich()
    system = scene.tile(scene.near(0), "anomaly")
    holdings.lay_card(scene.g, system, "academy-ship")
    scene.unit(0, "research-ship", system)
    scene.unit(0, "research-ship", scene.tile(scene.near(0, 1), "void"))
    designs.set_parts(scene.g, 0, "research-ship", ["agent"])
    assert designs.with_room(scene.g, 0, "research-ship", ["sensors"]) == []
    assert discover(scene, "sensors-3").menu(0).count("bonus-rescan") == 2
    scene.order(0, "bonus-rescan", unit="research-ship-a3").submit()
    assert any("studies Academy ship" in line and "stage 1" in line for line in scene.log)
    assert designs.with_room(scene.g, 0, "research-ship", ["sensors"]) == ["sensors"]


@pytest.mark.rule("SKC-42")
@pytest.mark.card("automated-factories", "refineries", "heavy-industry")
@pytest.mark.parametrize(
    ("technology", "bonus", "kind", "level", "good", "due"),
    [
        ("automated-factories", "bonus-automation", "factory", 2, M, 6),
        ("refineries", "bonus-refinery", "money-building", 2, F, 6),
        ("heavy-industry", "bonus-heavy-industry", "culture-building", 3, F, 9),
    ],
)
def test_a_higher_level_of_building_is_free_once_then_3_as_an_upgrade_or_3_a_level_new(
    technology, bonus, kind, level, good, due
):
    scene = rich()
    first, _ = (scene.building(0, kind, level=level - 1) for _ in range(2))
    assert "upgrade" not in scene.jump("orders").menu(0)
    discover(scene, technology).order(0, bonus, building=first).order(0, "upgrade")
    scene.order(0, "build", kind=kind, level=level).submit()
    assert (built(scene), scene.stock(0, good), upkeep(scene, good)) == ([(kind, level)] * 3, 47 - 3 * level, due)


@pytest.mark.card("advanced-exploitation")
def test_advanced_exploitation_makes_things_cheaper_beside_capacity_buildings():
    scene = rich()
    colony = scene.colony(0)
    discover(scene, "advanced-exploitation").order(
        0, "bonus-exploitation", kind="factory", system=scene.home(0)
    ).submit()
    scene.building(0, "shipyard", level=2)
    assert price(scene, "build", kind="food-building", level=1) == {F: 2, GCAP: 1}
    assert price(scene, "build", kind="food-building", level=1, system=colony) == {F: 3, GCAP: 2}
    assert [price(scene, "buy-unit", design=it)[M] for it in ("cruiser", "kynzai", "corvette")] == [5, 4, 1]
    assert price(scene, "buy-unit", design="colony-ship")[F] == 5


@pytest.mark.card("mass-production")
def test_mass_production_uses_each_capacity_building_once_a_round():
    scene = rich("ships-2")
    scene.building(0, "factory")
    discover(scene, "mass-production").order(0, "bonus-production", kind="shipyard", level=2)
    for _ in range(3):
        scene.order(0, "buy-unit", design="frigate")
    assert scene.submit().stock(0, SCAP) == 50 - 0 - 1 - 2
    assert price(scene, "build", kind="hub", level=1) == {F: 8, GCAP: 1}


@pytest.mark.card("robotisation")
def test_robotisation_lowers_upkeep_and_turns_capacity_into_local_resources():
    scene = rich()
    colony = scene.colony(0, "pythor", 2)
    scene.building(0, "factory", colony, 3)
    scene.building(0, "shipyard", colony)
    discover(scene, "robotisation").order(0, "convert-capacity", capacity=SCAP, amount=4, product=R)
    assert "convert-capacity" not in scene.menu(0)
    assert [scene.submit().stock(0, M), scene.stock(0, R), scene.stock(0, SCAP), upkeep(scene, M)] == [54, 47, 46, 3]
    assert scene.jump("orders").order(0, "convert-capacity", capacity=GCAP, amount=1, ask="product") == [M, R]


@pytest.mark.card("exotic-mining")
def test_exotic_mining_pays_for_one_ship_in_each_field_and_for_buildings():
    scene = rich()
    rocks, cloud, taken = (scene.tile(scene.near(0, at), it) for at, it in enumerate(("asteroids", "nebula", "nebula")))
    scene.unit(1, "colony-ship", taken)
    scene.unit(0, "research-ship", rocks)
    scene.building(0, "culture-building")
    scene.building(0, "food-building")
    assert set(discover(scene, "exotic-mining").order(0, "bonus-prospector", design="research-ship", ask="system")) == {
        rocks,
        cloud,
    }
    scene.order(0, "research", technology="exotic-mining")
    for system in (rocks, cloud):
        scene.order(0, "bonus-prospector", design="research-ship", system=system)
    scene.submit()
    assert [income(scene, good) for good in (M, R, C, F)] == [6, 6, 6, 6]


@pytest.mark.card("war-economy")
def test_war_economy_duplicates_one_unit_for_each_capacity_building_at_war():
    scene = rich("ships-2")
    scene.unit(0, "tank")
    scene.building(0, "factory")
    discover(scene, "war-economy").order(0, "bonus-duplicate").order(0, "buy-unit", design="frigate")
    assert "duplicate" not in scene.menu(0)
    begin_war(scene.submit().g, 0, 1)
    scene.fund(0, 50).jump("orders").order(0, "buy-unit", design="destroyer").order(0, "duplicate")
    assert "duplicate" not in scene.menu(0)
    assert owned(scene.submit()) == ["tank", "tank", "frigate", "destroyer", "destroyer"]
    # Mass production has saved 1 of the capacity.
    assert (scene.stock(0, M), scene.stock(0, SCAP)) == (45, 47)


@pytest.mark.card("military-industrial-complex")
def test_the_complex_copies_parts_for_capacity_and_discounts_standard_designs():
    scene = rich("ships-3", "energy-1")
    scene.building(0, "factory", level=2)
    designs.set_parts(scene.g, 0, "research-ship", ["sensors"])
    discover(scene, "military-industrial-complex").order(0, "install", design="cruiser", part="light-cannon")
    scene.order(0, "copy-part", design="cruiser", capacity=GCAP).order(
        0, "copy-part", design="battlecruiser", capacity=SCAP
    ).submit()
    assert [len(designs.installed(scene.g, 0, it)) for it in ("cruiser", "battlecruiser")] == [2, 1]
    assert [scene.stock(0, good) for good in (M, F, GCAP, SCAP)] == [50 + 3 - 2, 52, 49, 49]
    assert [price(scene, "buy-unit", design=it)[M] for it in ("buryja", "cruiser")] == [18, 8]


@pytest.mark.card("mass-administration")
def test_mass_administration_widens_the_state_and_makes_levels_cheaper():
    scene = rich()
    young, _ = scene.colony(0), scene.colony(0, "otso", 2)
    discover(scene, "mass-administration").order(0, "bonus-level").submit()
    assert (planets.level(scene.g, young), planets.state_size(scene.g, 0)) == (2, 3)
    assert price(scene, "raise-level", system=young) == {F: 9}


@pytest.mark.card("urban-planning")
def test_urban_planning_lowers_upkeep_to_1_and_pays_for_upgraded_buildings():
    scene = rich()
    for level in (1, 2, 3):
        scene.building(0, "money-building", level=level)
    assert (discover(scene, "urban-planning").submit().stock(0, F), upkeep(scene, F)) == (56, 1 + 1 + 2)


@pytest.mark.card("terraforming")
def test_terraforming_allows_any_resource_building():
    scene = rich()
    colony = scene.colony(0, "pythor")
    discover(scene, "terraforming").order(0, "bonus-terraforming", kind="food-building", system=colony).submit()
    assert (built(scene, colony), scene.stock(0, F)) == ([("food-building", 1)], 50)


@pytest.mark.card("economic-hub", "multipolar-economy")
def test_two_technologies_each_allow_and_bring_a_hub():
    scene = rich()
    colony, _ = scene.colony(0), scene.colony(0, "otso")
    discover(scene, "economic-hub").order(0, "bonus-hub", system=scene.home(0))
    scene.order(0, "research", technology="multipolar-economy").order(0, "bonus-hub", system=colony).submit()
    assert built(scene) == built(scene, colony) == [("hub", 1)]
    assert "hub" not in scene.jump("orders").order(0, "build", ask="kind")


@pytest.mark.card("metropolises")
def test_metropolises_add_slots_and_a_building():
    scene = rich()
    colonies = [scene.colony(0, "otso", 2), scene.colony(0, "ruin", 4)]
    discover(scene, "metropolises").order(0, "bonus-building", kind="factory", system=scene.home(0)).submit()
    assert [planets.slots(scene.g, it) for it in (scene.home(0), *colonies)] == [4, 2, 6]
    assert (built(scene), scene.stock(0, M)) == ([("factory", 1)], 50)


@pytest.mark.card("hypercommunication")
def test_hypercommunication_rewards_connections():
    scene = rich()
    linked, apart = scene.colony(0, "otso", 2), scene.colony(0, "ruin", 2)
    lay_route(scene.g, 0, linked)
    for system in (scene.home(0), linked, apart):
        scene.building(0, "factory", system)
    discover(scene, "hypercommunication").order(0, "grow-state")
    assert "grow-state" not in scene.menu(0)
    assert (scene.submit().stock(0, F), planets.state_size(scene.g, 0)) == (32, 5)
    assert [price(scene, "raise-level", system=it)[F] for it in (linked, apart)] == [3, 9]


@pytest.mark.card("political-philosophy", "political-vision")
def test_political_thought_brings_a_government_of_its_level_at_once():
    scene = discover(rich(), "political-philosophy").order(0, "bonus-government-1", government="democracy").submit()
    assert (government.government_of(scene.g, 0), scene.stock(0, C)) == ("democracy", 50)
    scene.jump("orders").order(0, "research", technology="political-vision")
    assert "plutocracy" not in scene.order(0, "bonus-government-2", ask="government")
    scene.order(0, "research", technology="political-vision").order(
        0, "bonus-government-2", government="empire"
    ).submit()
    assert government.government_of(scene.g, 0) == "empire"


@pytest.mark.card("polymorphic-cabinet")
def test_the_polymorphic_cabinet_changes_government_at_once_for_less_and_no_action():
    scene = discover(rich(), "polymorphic-cabinet").order(0, "bonus-government", government="autocracy").next_round()
    scene.order(0, "adopt-government", government="plutocracy")
    assert "adopt-government" not in scene.menu(0)
    assert (government.government_of(scene.submit().g, 0), scene.stock(0, C)) == ("plutocracy", 50 - 2 + 3)
    assert actions_left(scene.g, 0, "free") == government.POLITICAL_ACTIONS.of(scene.g, 0, kind="free")


@pytest.mark.card("efficient-bureaucracy", "perfected-rule")
def test_bureaucracy_makes_policies_cheaper_and_perfected_rule_adds_a_fourth():
    scene = rich()
    government.install_government(scene.g, 0, "democracy")
    scene.give(0, "peace-dividend", "codetermination", "judicial-power")
    discover(scene, "efficient-bureaucracy").order(0, "research", technology="perfected-rule")
    scene.order(0, "bonus-policy", policy="just-constitution").submit()
    assert (len(government.policies(scene.g, 0)), scene.stock(0, C), upkeep(scene, C)) == (4, 62, 4)


@pytest.mark.card("expert-council")
def test_the_expert_council_brings_an_adviser_at_half_price():
    scene = discover(rich(), "expert-council").order(0, "bonus-select-adviser").submit()
    drawn = next(it for it in scene.order(0, "keep-adviser", ask="adviser") if it != "okima-voice")
    ((good, full),) = price(scene, "recruit-adviser", adviser=drawn).items()
    scene.order(0, "keep-adviser", adviser=drawn).order(0, "bonus-recruit-adviser").submit()
    assert advisers.advisers(scene.g, 0) == [drawn]
    assert scene.stock(0, good) == 50 - 7 * (good == R) - (full + 1) // 2


@pytest.mark.card("excellence-initiative")
def test_the_excellence_initiative_makes_advisers_cheaper():
    scene = discover(rich("kosmoral"), "excellence-initiative").order(0, "bonus-part", designs=["colony-ship"]).submit()
    assert (upkeep(scene, C), designs.installed(scene.g, 0, "colony-ship")) == (2, ["veteran-crew"])
    assert price(scene, "raise-adviser", adviser="kosmoral", ability="kosmoral-1a") == {M: 2}
    assert price(scene, "recruit-adviser", adviser="kosmoral") == {M: 10}


@pytest.mark.card("diplomatic-corps", "jurisprudence", "secret-service")
@pytest.mark.parametrize(
    ("technology", "role", "actions"),
    [
        ("diplomatic-corps", "diplomat", [0, 0]),
        ("jurisprudence", "police-unit", [1, 0]),
        ("secret-service", "agent", [0, 1]),
    ],
)
def test_each_kind_of_operative_comes_once_for_free(technology, role, actions):
    scene = rich()
    networks.change_network(scene.g, 0, scene.tile(scene.near(0), "void"), 1)
    discover(scene, technology).order(0, f"bonus-{role}", design="research-ship-2").submit()
    place = scene.near(0) if role == "agent" else scene.home(0)
    assert [system for system, _ in operatives.operatives(scene.g, 0, role)] == [place]
    assert [actions_left(scene.g, 0, kind) for kind in ("law", "institution")] == actions


@pytest.mark.card("strategic-infiltration", "hybrid-war")
def test_infiltration_brings_a_network_and_hybrid_war_raises_it_to_4():
    scene = rich()
    assert "build-network" not in scene.menu(0)
    discover(scene, "strategic-infiltration").order(0, "bonus-network", system=scene.home(1)).next_round()
    assert "build-network" in scene.menu(0)
    assert networks.network_level(scene.g, 0, scene.home(1)) == 1
    discover(scene, "hybrid-war").order(0, "bonus-top-network").submit()
    assert (networks.network_level(scene.g, 0, scene.home(1)), actions_left(scene.g, 0, "institution")) == (4, 2)


@pytest.mark.card("interportal-community")
def test_the_interportal_community_brings_an_embassy_an_action_and_cheaper_votes():
    scene = rich()
    relations.make_contact(scene.g, 0, 1)
    discover(scene, "interportal-community").order(0, "bonus-embassy").submit()
    assert (built(scene, scene.home(1)), vote_price(scene.g, 0), actions_left(scene.g, 0, "treaty")) == (
        [("embassy", 1)],
        4,
        1,
    )


@pytest.mark.card("deep-contacts")
def test_deep_contacts_let_diplomats_go_underground_to_each_other():
    scene = rich()
    designs.set_parts(scene.g, 0, "research-ship", ["diplomat"])
    far = scene.tile(scene.near(0, 0, 3), "void")
    scene.unit(0, "research-ship", far)
    discover(scene, "deep-contacts").order(0, "go-underground-free", unit="research-ship-a1").submit()
    assert (where(scene, "research-ship-a1"), actions_left(scene.g, 0, "treaty")) == (far, 2)


@pytest.mark.card("celestial-law")
def test_celestial_law_strengthens_police_and_watches():
    scene = rich()
    designs.set_parts(scene.g, 0, "research-ship", ["police-unit"])
    colony = scene.colony(0)
    discover(scene, "celestial-law")
    for system in (colony, colony, scene.home(0)):
        scene.order(0, "bonus-watch", system=system)
    scene.submit()
    assert [networks.watch_level(scene.g, 0, it) for it in (colony, scene.home(0), scene.home(1))] == [3, 2, 0]
    assert (operatives.police(scene.g, 0, scene.home(0)), actions_left(scene.g, 0, "law")) == (4, 2)
