import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules import advisers, loot
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_cards
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    holdings,
    ledger,
    networks,
    outfitting,
    relations,
    units,
)
from tests.campaign.front import FRONT, REAR, all_hit, designs_at, force, front, lines
from tests.campaign.voyage import scout, where


def on_top(scene, *cards):
    for card in reversed(cards):
        deck = loot.DECKS[CARDS[card].facts["level"]]
        decks.move(scene.g, card, deck.pile, deck.out)
        decks.move(scene.g, card, deck.out, deck.pile)


def looted(card, *held, points=None, other=1, seats=2, scene=None, **haul):
    """Ada has drawn the card, with that many points in all."""
    scene, level = (scene or front(seats)).give(0, *held).fund(0, 0), CARDS[card].facts["level"]
    on_top(scene, card)
    loot.add_haul(scene.g, 0, points or level, system=FRONT, other=other, **{"wrecks": [], "parts": []} | haul)
    return scene.jump("loot").order(0, "draw-loot", level=level, count=1).submit()


def left(scene):
    return scene.g.get(loot.HAULS[0])[0]["points"]


@pytest.mark.rule("SKC-121")
@pytest.mark.card("data-core", "rare-earths", "flotsam", "trophy", "supplies")
def test_unspent_points_go_on_level_1_cards_which_are_kept_and_give_a_set_bonus():
    scene = front().fund(0, 0)
    on_top(scene, "data-core", "rare-earths", "flotsam", "trophy", "supplies")
    loot.add_haul(scene.g, 0, 5, system=FRONT, other=1, wrecks=[], parts=[])
    scene.jump("loot").submit()
    assert [scene.stock(0, it) for it in ("money", "food", "research", "culture")] == [3, 3, 3, 2]
    assert [
        it.data["args"]["count"]
        for it in scene.prompt(0).options.values()
        if it.data.get("card") in holdings.held(scene.g, 0, "loot")
    ] == [1, 2, 4, 8]
    assert len(scene.g.pieces(loot.DECKS[1].pile)) == 15


@pytest.mark.rule("SKC-121")
def test_an_empty_deck_cannot_be_chosen_and_what_cannot_be_spent_is_lost():
    scene = front()
    deck = loot.DECKS[1]
    scene.g.table.move(list(scene.g.pieces(deck.pile)), deck.pile, deck.out)
    loot.add_haul(scene.g, 0, 3, system=FRONT, other=1, wrecks=[], parts=[])
    assert scene.jump("loot").order(0, "draw-loot", ask="level") == [2, 3]
    assert (scene.submit().stage, scene.g.get(loot.HAULS[0])) == ("politics", [])


@pytest.mark.card("salvage")
def test_salvage_restores_ships_lost_in_the_battle_for_their_hull():
    scene = front()
    wrecks = force(scene, 0, kynzai=1)
    force(scene, 0, ballista=1)
    force(scene, 1, kosme_corvette=1, colony_ship=1)
    on_top(scene, "salvage")
    all_hit(scene).jump("battles").order(0, "draw-loot", level=2).submit()
    assert "kynzai" not in designs_at(scene, FRONT)
    scene.order(0, "restore-ships", units=wrecks).submit()
    assert designs_at(scene, FRONT) == ["ballista", "kynzai"]
    assert len(holdings.held(scene.g, 0, "loot")) == 1
    assert len(scene.g.pieces(loot.DECKS[2].pile)) == 7


@pytest.mark.card("experience")
def test_experience_trains_one_blueprint_and_another_for_each_point():
    scene = (
        looted("experience", "ships-1", points=3).order(0, "train-veterans", designs=["corvette", "fighter"]).submit()
    )
    assert [outfitting.installed(scene.g, 0, it) for it in ("corvette", "fighter")] == [["veteran-crew"]] * 2
    assert (scene.stock(0, "culture"), holdings.held(scene.g, 0, "loot")) == (0, [])


@pytest.mark.card("experience", "intelligence-data", "intact-systems", "blueprints", "minister-captured")
@pytest.mark.card("escape-pods", "hulk-of-hulls")
@pytest.mark.parametrize(
    ("card", "good", "amount"),
    [
        ("experience", "culture", 4),
        ("intelligence-data", "culture", 4),
        ("intact-systems", "research", 4),
        ("blueprints", "research", 7),
        ("minister-captured", "culture", 7),
        ("escape-pods", "food", 7),
        ("hulk-of-hulls", "money", 7),
    ],
)
def test_a_choice_that_is_passed_up_or_impossible_pays_the_other_reward(card, good, amount):
    scene = looted(card)
    if scene.stage == "loot":
        scene.submit()
    assert scene.stock(0, good) == amount


@pytest.mark.card("cargo-hold")
def test_the_cargo_hold_gives_3_points_and_stays_out_until_they_are_spent():
    scene = looted("cargo-hold")
    assert (left(scene), len(scene.g.pieces(loot.DECKS[2].pile))) == (3, 6)
    assert len(scene.submit().g.pieces(loot.DECKS[2].pile)) == 7


@pytest.mark.card("intelligence-data")
def test_intelligence_data_gives_a_network_and_lets_a_ship_go_underground():
    scene = front()
    networks.change_network(scene.g, 0, scene.home(0), 1)
    looted("intelligence-data", "strategic-infiltration", scene=scene).order(0, "use-intelligence")
    scene.order(0, "slip-away", unit=(ship := scout(scene))).submit()
    assert (networks.network_level(scene.g, 0, FRONT), where(scene, ship), scene.stock(0, "culture")) == (1, FRONT, 0)


@pytest.mark.card("illegal-cargo")
def test_illegal_cargo_gives_a_black_market_card():
    assert len(black_market_cards(looted("illegal-cargo").g, 0)) == 1


@pytest.mark.card("intact-systems")
def test_intact_systems_copy_one_researchable_part_and_one_for_each_level_1_card():
    scene = looted("intact-systems", "ships-1", points=3, parts=["light-cannon", "simple-shield", "crystal-infector"])
    assert scene.order(0, "loot-part", design="corvette", ask="part") == ["light-cannon", "simple-shield"]
    scene.order(0, "loot-part", design="corvette", part="light-cannon").submit()
    scene.order(0, "loot-another-part", design="corvette", part="simple-shield")
    assert "loot-another-part" not in scene.menu(0)
    assert outfitting.installed(scene.submit().g, 0, "corvette") == ["light-cannon", "simple-shield"]


@pytest.mark.card("call-of-glory")
@pytest.mark.parametrize(("held", "spare"), [((), 2), (("seele-partnership",), 4)])
def test_the_call_of_glory_brings_a_mercenary_without_upkeep(held, spare):
    scene = looted("call-of-glory", *held, points=6).order(0, "enlist-mercenary", design="siegard").submit().submit()
    assert designs_at(scene, FRONT) == ["siegard"]
    assert len(holdings.held(scene.g, 0, "loot")) == spare
    assert not [entry for entry in ledger.upkeep_entries(scene.g, 0) if entry.item.startswith("siegard")]


@pytest.mark.card("blueprints")
def test_blueprints_give_a_technology_of_three_fields():
    scene = looted("blueprints")
    offered = scene.order(0, "study-blueprints", ask="technology")
    assert {CARDS[it].facts["field"] for it in offered} == {"military", "weapons", "foreign-policy"}
    scene.order(0, "study-blueprints", technology="energy-1").submit()
    assert (holdings.holds(scene.g, 0, "energy-1"), scene.stock(0, "research")) == (True, 0)


@pytest.mark.card("helium-extraction")
def test_helium_moves_the_fleet_through_revealed_systems_into_a_new_battle():
    scene = front()
    ships = force(scene, 0, kynzai=1)
    force(scene, 1, REAR, colony_ship=1)
    looted("helium-extraction", scene=scene)
    assert sorted(scene.order(0, "move-again", units=ships, ask="system")) == [REAR, "e5"]
    all_hit(scene).order(0, "move-again", units=ships, system=REAR).submit()
    assert designs_at(scene, REAR) == ["kynzai"]


@pytest.mark.card("kosmoral-captured")
def test_a_captured_kosmoral_is_a_point_or_changes_sides_with_their_levels():
    assert looted("kosmoral-captured").points(0) == 1
    scene = front()
    advisers.grant_adviser(scene.g, 1, "kosmoral", ["kosmoral-1a"])
    looted("kosmoral-captured", "expert-council", scene=scene).order(0, "take-adviser").submit()
    assert (advisers.abilities(scene.g, 0, "kosmoral"), advisers.advisers(scene.g, 1)) == (["kosmoral-1a"], [])
    assert scene.points(0) == 0


@pytest.mark.card("kosmoral-captured", "minister-captured")
@pytest.mark.parametrize("card", ["kosmoral-captured", "minister-captured"])
def test_captives_are_drawn_again_against_neutrals(card):
    (line,) = lines(looted(card, other=NEUTRAL), "draws the loot card")
    assert "captured" not in line


@pytest.mark.card("minister-captured")
def test_a_captured_minister_forces_a_treaty_on_a_player_at_peace():
    scene = looted("minister-captured", seats=3)
    assert scene.order(0, "dictate-treaty", ask="other") == [2]
    scene.order(0, "dictate-treaty", treaty="trade", money_share=5).submit()
    assert (len(relations.treaties(scene.g, 0, 2, "trade")), scene.stock(0, "money")) == (1, 5)


@pytest.mark.card("escape-pods")
def test_escape_pods_bring_a_transport_with_infantry_bought_for_loot():
    scene = looted("escape-pods", "defence-forces", "combined-arms")
    scene.order(0, "rescue-survivors", designs=["infantry", "heavy-infantry"]).submit()
    assert designs_at(scene, FRONT) == ["heavy-infantry", "infantry", "transport"]
    assert (units.army(scene.g, FRONT, 0), scene.stock(0, "food")) == ([], 0)


@pytest.mark.card("hulk-of-hulls")
def test_the_hulk_becomes_a_starbase():
    scene = looted("hulk-of-hulls", "defence-forces").order(0, "weld-starbase").submit()
    assert (designs_at(scene, FRONT), scene.stock(0, "money")) == (["starbase"], 0)
