"""The units' data, and fitting a hull."""

import pytest

from starledger.domain.games.sternenkinder.forces import DESIGNS, Force, Unit, skirmish
from starledger.domain.games.sternenkinder.units.blueprints import blueprint
from starledger.domain.games.sternenkinder.units.parts import PARTS, WEAPONS
from starledger.domain.games.sternenkinder.units.ships import SHIPS
from starledger.domain.games.sternenkinder.wording.units import design_text
from tests.sternenkinder.arena import Fight, duel, ship

rule = pytest.mark.rule


def numbers(ship):
    return ship.initiative, ship.speed, ship.strategic, ship.shield, ship.armour, ship.hull


@rule("SKB-01", "SKB-08")
def test_a_finished_ship_enters_with_its_printed_numbers():
    assert numbers(SHIPS["invictus"]) == (1, 1, 1, 4, 6, 6)
    fight = duel("invictus", ship("light-cannon", initiative=2)).play()
    assert (fight.layers(0), [shot.unit for shot in fight.shots()][:2]) == ((4, 6, 6), [1, 0])
    assert (DESIGNS["ground"]["tank"].initiative, DESIGNS["ground"]["tank"].hull) == (1, 2)


@rule("SKB-02")
def test_a_bare_hull_has_slots_but_no_points():
    assert numbers(blueprint("corvette", ["kinetic-gun"])) == numbers(SHIPS["k1"])
    assert numbers(blueprint("corvette", ["light-cannon"], ["simple-shield", "simple-armour"])) == numbers(
        SHIPS["kynzai"]
    )


@rule("SKB-03")
@pytest.mark.parametrize("key", [key for key, ship in SHIPS.items() if ship.standard and key != "outpost"])
def test_the_standard_blueprints_fit_their_hulls(key):
    ship = SHIPS[key]
    # The Nexus has a squadron centre, which otherwise only a carrier may have.
    parts = ship.parts[:1] if key == "nexus" else ship.parts
    assert blueprint(ship.built_on, ship.weapons, parts, sensors=3).weapons == ship.weapons


@rule("SKB-03")
@pytest.mark.parametrize(
    ("hull", "weapons", "parts", "fault"),
    [
        ("corvette", ["concave-cannon"], [], "no weapon slots"),
        ("corvette", ["bombs"], [], "no weapon slots"),
        ("destroyer", ["swarm-missiles", "torpedo"], [], "no weapon slots"),
        ("frigate", ["light-cannon", "light-cannon"], [], "no weapon slots"),
        ("corvette", [], ["improved-armour"], "that much armour"),
        ("cruiser", [], ["simple-shield"] * 2, "that much shield"),
        ("frigate", [], ["decoys", "decoys"], "only once"),
        ("frigate", [], ["decoys", "hangar", "hangar"], "2 equipment slots"),
        ("cruiser", [], ["hologram-field"], "cannot carry"),
    ],
)
def test_what_does_not_fit_is_refused(hull, weapons, parts, fault):
    with pytest.raises(ValueError, match=fault):
        blueprint(hull, weapons, parts)


@rule("SKB-104")
def test_a_hull_with_variants_has_two_blueprints():
    assert [blueprint("fighter", variant=variant).id for variant in (1, 2)] == ["fighter", "fighter-2"]
    with pytest.raises(ValueError, match="no variant 2"):
        blueprint("corvette", variant=2)


@rule("SKB-107", "SKB-111", "SKB-124", "SKB-15")
def test_parts_that_change_initiative():
    fits = [["heavy-armour"], ["silksteel-armour"], ["thrusters"]]
    assert [(blueprint("cruiser", [], parts).initiative, blueprint("cruiser", [], parts).armour) for parts in fits] == [
        (1, 1),
        (3, 1),
        (3, 0),
    ]
    assert blueprint("battleship", [], ["heavy-armour"]).initiative == 0


@pytest.mark.parametrize("theatre", DESIGNS)
def test_every_design_can_fight_and_be_described(theatre):
    opponent = Force.of(theatre, {"tank" if theatre == "ground" else "buryja": 1})
    for design in DESIGNS[theatre].values():
        fight = Fight(skirmish(theatre, opponent, Force([Unit(design)]), "planet"), command="doctrine")
        assert fight.finish(then=5).report["round"] <= 12
        assert f"hull {design.hull}" in design_text(design)


def test_the_engine_takes_every_weapon_and_part():
    for weapon in WEAPONS:
        target = ship(size="HS", close=True) if weapon != "cluster-bombs" else ship()
        arcless = ship(weapon, faceless=True, parts=[part for part in PARTS if part not in ("hologram-field", "cloak")])
        assert duel(arcless, target).play().targets() == [1], weapon
