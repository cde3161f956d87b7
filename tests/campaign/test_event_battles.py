import pytest

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import M, R
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.state import designs, holdings, units
from tests.campaign.scene import Scene
from tests.campaign.voyage import deck_order, meet, move, neutrals, wait, where

ARMADA = ["kosme-battleship", "kosme-battlecruiser", "kosme-cruiser", "kosme-corvette"] * 2
# It cannot hurt anyone, and is a warship all the same.
HULK = "corvette"


def quick():
    return Scene(quick=True).fund(0, money=30)


def loot_points(scene):
    return next(line for line in scene.log if "gains loot" in line)


@pytest.mark.card("pirates")
def test_pirates_grow_with_each_victory_and_ask_3_money_a_point():
    scene = quick()
    meet(scene, "pirates", HULK)
    assert neutrals(scene.next_round()) == {"pirate-corvette": 2}
    move(scene.fund(0, money=6), 0, scene.unit(0, "research-ship", "c6"), "d6").order(0, "pay-pirates").submit()
    assert (scene.stock(0, M), neutrals(scene), holdings.lying(scene.g, "d6")) == (0, {}, [])


@pytest.mark.card("pirates", "pirate-lair", "rust-armada")
@pytest.mark.parametrize(
    ("card", "shielded", "needed"),
    [
        ("pirates", 0, 4),
        ("pirates", 1, 2),
        ("pirate-lair", 0, 7),
        ("pirate-lair", 1, 5),
        ("rust-armada", 0, 6),
        ("rust-armada", 1, 4),
    ],
)
def test_a_lone_research_ship_rolls_to_get_away(card, shielded, needed):
    for roll in range(needed - 1, min(needed, 6) + 1):
        scene = Scene().fund(0, 0).dice(roll)
        scene.g.set(designs.BLUEPRINTS[0], {"research-ship": {"weapons": [], "parts": ["simple-shield"] * shielded}})
        (ship,) = meet(scene, card)
        assert where(scene, ship) == ("c6" if roll == needed else None)


@pytest.mark.card("pirates", "rust-armada", "cult-encounter", "gav-hirelings")
@pytest.mark.parametrize(
    ("card", "points"), [("pirates", 2), ("rust-armada", 8), ("cult-encounter", 2), ("gav-hirelings", 4)]
)
def test_a_victory_brings_the_card_and_more_loot(card, points):
    scene = quick()
    meet(scene, card, *ARMADA)
    if "face-neutrals" in scene.menu(0):
        scene.order(0, "face-neutrals", answer="fight")
    scene.next_round()
    assert (events.hand(scene.g, 0), neutrals(scene)) == ([card], {})
    assert f"worth {points} " in loot_points(scene)


@pytest.mark.card("pirate-lair", "rust-armada")
def test_a_defeat_at_the_lair_or_by_the_armada_strengthens_all_pirates_and_the_lairs_fall_ends_them():
    scene = quick()
    meet(scene, "rust-armada", HULK, system="b6")
    assert neutrals(scene.next_round(), "b6") == {"pirate-corvette": 2, "pirate-frigate": 3}
    for unit in units.units_at(scene.g, "c6"):
        units.remove_unit(scene.g, unit["id"])
    meet(scene, "pirate-lair", HULK)
    assert (neutrals(scene.next_round())["pirate-corvette"], neutrals(scene, "b6")["pirate-frigate"]) == (1, 4)
    for design in ARMADA * 2:
        scene.unit(0, design, "d6")
    wait(scene).next_round()
    assert (scene.points(0), neutrals(scene, "b6"), holdings.lying(scene.g, "b6")) == (1, {}, [])
    events.spend(scene.g, 0, "pirate-lair")
    assert [card for card in deck_order(scene, "asteroids") if "pirate" in card or "rust" in card] == ["pirate-lair"]


@pytest.mark.card("cult-encounter")
def test_the_cult_spreads_after_a_victory_and_fights_where_it_appears():
    scene = quick()
    for design in ARMADA:
        scene.unit(1, design, scene.tile("h3", "void"))
    meet(scene, "cult-encounter", HULK)
    scene.order(0, "face-neutrals", answer="fight").until("loot")
    scene.order(0, "spread-cult", system="h3").next_round()
    assert (neutrals(scene), neutrals(scene, "h3")) == ({"cult-fighter": 2}, {})
    assert "worth 2 " in loot_points(scene)


@pytest.mark.card("gav-hirelings")
def test_hirelings_can_be_avoided_cost_3_money_after_a_defeat_and_yield_to_tor():
    scene = quick()
    (ship,) = meet(scene, "gav-hirelings", HULK)
    scene.order(0, "face-neutrals", answer="retreat").submit()
    assert (where(scene, ship), scene.stock(0, M)) == ("c6", 30)
    move(scene, 0, ship, "d6").order(0, "face-neutrals", answer="fight").next_round()
    assert scene.stock(0, M) == 27
    move(scene.give(1, "tor"), 1, scene.unit(1, "research-ship", "c6"), "d6")
    assert (events.hand(scene.g, 1), neutrals(scene)) == (["gav-hirelings"], {})


@pytest.mark.card("crystal-creature", "anomalous-patterns")
def test_the_creature_is_passive_and_follows_a_resonator():
    scene = quick()
    (ship,) = meet(scene, "crystal-creature")
    assert (scene.stage, where(scene, ship)) == ("politics", "d6")
    move(scene.give(1, "anomalous-patterns"), 1, scene.unit(1, "research-ship", "c6"), "d6")
    creature = units.fleet(scene.g, "d6", 1)[-1]["id"]
    assert (scene.points(1), where(move(scene, 1, creature, "c6"), creature)) == (1, "c6")


@pytest.mark.card("crystal-creature")
def test_killing_the_creature_gives_12_research():
    scene = quick()
    meet(scene, "crystal-creature", *ARMADA)
    scene.jump("orders").order(0, "task", system="d6", task="attack-neutrals").next_round()
    assert "Ada gains 12 research (Crystal creature)." in scene.log


@pytest.mark.card("dark-matter")
def test_dark_matter_gives_research_and_strikes_in_anyones_battle():
    scene = quick()
    meet(scene, "dark-matter")
    assert wait(scene).stock(0, R) == 9
    victim = scene.unit(1, "siegard", scene.tile("h3", "void"))
    scene.unit(NEUTRAL, "rogue-asteroid", "h3")
    wait(scene).order(0, "dark-matter", unit=victim).next_round()
    assert (where(scene, victim), events.hand(scene.g, 0)) == (None, [])


@pytest.mark.card("living-energy")
def test_living_energy_is_spent_when_it_refills_a_shield():
    scene = quick().give(1, "living-energy")
    scene.unit(0, "apex", scene.tile("h3", "void"))
    units.place_fleet(scene.g, NEUTRAL, "h3", {"pirate-corvette": 6})
    wait(scene).order(1, "living-energy").submit()
    assert events.hand(scene.g, 1) == ["living-energy"]
    scene.answer(0, ["yes"])
    assert events.hand(scene.g, 1) == []


@pytest.mark.card("pirates")
@pytest.mark.parametrize(("roll", "ends_at"), [(5, None), (6, "c6")])
def test_each_further_point_of_pirates_takes_2_from_the_roll(roll, ends_at):
    scene = quick().fund(0, 0)
    meet(scene, "pirates", HULK)
    ship = scene.next_round().fund(0, 0).dice(roll).unit(0, "research-ship", "c6")
    assert where(move(scene, 0, ship, "d6"), ship) == ends_at
