import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, M
from starledger.domain.games.sternenkinder.campaign.rules import shipyards
from starledger.domain.games.sternenkinder.campaign.state import (
    outfitting,
    units,
)
from tests.campaign.shopping import built, discover, owned, price, rich, upkeep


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
    assert [outfitting.installed(scene.g, 0, it) for it in ("cruiser", "battleship", "titan")] == [[part]] * 3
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
    outfitting.set_parts(scene.g, 0, "corvette", ["light-cannon"])
    outfitting.set_parts(scene.g, 0, "battlecruiser", ["heavy-gun"] * 3)
    corvette = scene.unit(0, "corvette")
    scene.unit(0, "k1")
    discover(scene, "advanced-construction").submit()
    ship = units.design(scene.g, units.find(scene.g, corvette)[1])
    assert (ship.built_on, ship.strategic, ship.weapons) == ("advanced-corvette", 2, ["light-cannon"])
    assert (scene.stock(0, M), price(scene, "buy-unit", design="battleship")) == (50 + 7, {M: 16, SCAP: 4})
    assert outfitting.with_room(scene.g, 0, "battlecruiser", ["heavy-gun"]) == ["heavy-gun"]
