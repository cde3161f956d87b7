import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, events, sanctions
from starledger.domain.games.sternenkinder.campaign.rules.black_market import DECK, give_black_market, pass_black_market
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import decks, ledger, networks, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.underworld import acquainted, designs_at, infiltrated, operative
from tests.campaign.voyage import scout, where


def resources(scene, seat=0):
    return [scene.stock(seat, good) for good in RESOURCES]


@pytest.mark.card("rigged-counters")
def test_rigged_counters_give_a_vote_for_each_foreign_colony_with_an_agent():
    scene, _ = infiltrated()
    theirs = scene.colony(1)
    for system in (theirs, theirs, scene.colony(0, "otso")):
        operative(scene, "agent", system)
    assert votes(scene.give(0, "rigged-counters").g, 0) == 4 + 1
    scene.g.set(relations.FEDERATIONS, [[0, 1]])
    assert votes(scene.g, 0) == 4


@pytest.mark.card("abductor")
@pytest.mark.parametrize(("deck", "survives"), [("storm", True), ("black-hole", False)])
def test_the_abductor_softens_storms_alone(deck, survives):
    scene = acquainted().give(0, "abductor")
    ship = scout(scene)
    events.event_damage(Use(scene.g, 0, args={"deck": deck}), [ship], projectile=1, energy=1)
    assert bool(where(scene, ship)) == survives


@pytest.mark.card("gravimetric-navigation")
def test_gravimetric_navigation_offers_two_cards_at_a_black_hole():
    scene = acquainted().give(0, "gravimetric-navigation")
    hole = scene.tile(scene.near(0), "black-hole")
    events.draw_event(scene.g, 0, hole, unit_ids=[scene.unit(0, "corvette", hole)])
    assert len(scene.jump("encounters").order(0, "pick-event", ask="card")) == 2


@pytest.mark.card("layer-d")
def test_layer_d_doubles_a_colony_for_one_round_at_1_culture_each():
    scene = acquainted().give(0, "layer-d")
    colony = scene.colony(0, "otso")
    scene.building(0, "food-building", colony)
    scene.order(0, "layer-d", system=colony).submit()
    assert resources(scene) == [24 + 2 * 3, 24 + 2 * 3, 24, 23 - 6]
    assert ledger.income(scene.next_round().g, 0)[M] == 7


@pytest.mark.card("grim-carnival")
def test_the_grim_carnival_turns_a_colonys_resources_into_culture():
    scene = acquainted().give(0, "grim-carnival")
    colony = scene.colony(0, "quasrimal")
    scene.building(0, "food-building", colony)
    scene.order(0, "grim-carnival", system=colony).submit()
    assert resources(scene) == [24, 24, 24, 23 + 6]


@pytest.mark.card("four-winds")
def test_four_winds_bring_the_countess_for_good_and_destroy_an_operative_without_sanction():
    scene = acquainted()
    advisers.grant_adviser(scene.g, 0, "heaven-envoy")
    victim = operative(scene, "diplomat", scene.home(1), 1)
    scene.give(0, "four-winds").order(0, "dismiss-adviser", adviser="heaven-envoy")
    scene.order(0, "four-winds", other=1).submit()
    assert (advisers.advisers(scene.g, 0), advisers.replaceable(scene.g, 0)) == (["swan-countess"], [])
    assert (where(scene, victim), sanctions.sanction_level(scene.g, 0), scene.stock(0, C)) == (None, 0, 20 - 7 + 3 - 3)


@pytest.mark.card("scandal-photos")
def test_scandal_photos_force_a_treaty_and_go_under_the_deck():
    scene = acquainted()
    give_black_market(scene.g, 0, "scandal-photos")
    assert "scandal-photos" not in scene.menu(0)
    operative(scene, "diplomat", scene.home(1))
    scene.order(0, "scandal-photos", other=1).order(0, "force-treaty", treaty="pact", money_share=5).submit()
    assert (relations.has_permission(scene.g, 0, 1), scene.stock(1, M)) == (True, 19)
    assert "scandal-photos" in decks.cards_in(scene.g, DECK.pile)


@pytest.mark.card("three-eyes")
def test_three_eyes_buy_an_institution_action_and_an_attack_that_lowers_a_colony():
    scene, agent = infiltrated()
    colony = scene.colony(1, level=2)
    networks.change_network(scene.g, 0, colony, 1)
    scene.give(0, "three-eyes").give(1, "slave-trade").order(0, "smuggling-network", system=scene.home(0))
    assert "theft" not in scene.menu(0)
    scene.order(0, "three-eyes").order(0, "theft", unit=agent, booty=R, culture_bid=0).submit()
    assert (scene.stock(0, R), scene.stock(0, C)) == (26, 20 - 2 - 1 + 3)
    scene.order(0, "three-eyes-attack", other=1).next_round()
    assert (planets.owner(scene.g, colony), planets.level(scene.g, colony), designs_at(scene, colony)) == (1, 1, [])


@pytest.mark.card("syndicate-support")
def test_syndicate_support_taps_one_network_for_each_connected_colony():
    scene = acquainted().give(0, "syndicate-support")
    colony = scene.colony(1)
    networks.change_network(scene.g, 0, scene.home(1), 1)
    networks.change_network(scene.g, 0, colony, 3)
    assert ledger.income(scene.g, 0)[M] == 4
    lay_route(scene.g, 1, colony)
    assert ledger.income(scene.g, 0)[M] == 4 + 3


@pytest.mark.card("mask-edict")
def test_the_mask_edict_places_a_pirate_in_a_deserted_system():
    scene = acquainted().give(0, "mask-edict")
    lair = scene.tile(scene.near(0), "void")
    scene.unit(1, "corvette", scene.tile(scene.near(0, 1), "void"))
    scene.tile(scene.near(0, 2), "storm")
    assert scene.jump("orders").order(0, "mask-edict", ask="system") == [lair]
    scene.order(0, "mask-edict", system=lair).submit()
    assert (designs_at(scene, lair, NEUTRAL), scene.stock(0, M)) == (["pirate-corvette"], 16)


@pytest.mark.card("reinmetall-leverage")
def test_leverage_over_reinmetall_brings_one_tank_a_round_for_1_upkeep():
    scene = acquainted().give(0, "reinmetall-leverage")
    colony = scene.colony(0)
    assert ledger.upkeep(scene.g, 0)[M] == 1
    assert "reinmetall-tank" not in scene.jump("orders").order(0, "reinmetall-tank", system=colony).menu(0)
    assert (designs_at(scene.submit(), colony), scene.stock(0, GCAP), scene.stock(0, F)) == (["tank"], 20, 20)


@pytest.mark.card("amok-code")
def test_the_amok_code_attacks_a_colony_of_each_player_and_leaves_the_game():
    scene = acquainted()
    give_black_market(scene.g, 0, "amok-code")
    held, lost = scene.colony(0, level=3), scene.colony(1, "otso")
    for _ in range(5):
        scene.unit(0, "tank", held)
    scene.give(1, "slave-trade").jump("orders").order(0, "amok-code").next_round()
    assert (planets.owner(scene.g, held), planets.owner(scene.g, lost)) == (0, None)
    assert not holds(scene.g, 0, "amok-code")
    assert "amok-code" not in decks.cards_in(scene.g, DECK.pile)


@pytest.mark.card("forged-evidence")
def test_forged_evidence_suspends_an_adviser_until_the_card_is_stolen():
    scene, _ = infiltrated()
    advisers.grant_adviser(scene.g, 1, "heaven-envoy")
    scene.give(0, "forged-evidence").order(0, "forged-evidence", other=1).next_round()
    assert (votes(scene.g, 1), ledger.upkeep(scene.g, 1)[C]) == (3, 0)
    pass_black_market(scene.g, 0, 1, "forged-evidence")
    assert (votes(scene.g, 1), ledger.upkeep(scene.g, 1)[C]) == (4, 3)


@pytest.mark.card("slave-trade")
@pytest.mark.parametrize(("government", "left"), [("democracy", 14), ("empire", 17)])
def test_the_slave_trade_sells_ground_capacity_and_turns_the_militia(government, left):
    scene = acquainted().give(0, "slave-trade")
    install_government(scene.g, 0, government)
    scene.jump("orders").order(0, "slave-trade", money=3).submit()
    assert (scene.stock(0, M), scene.stock(0, GCAP)) == (23, left)
    attackers, defenders = line_up(scene.g, Fight(scene.home(0), "ground", "ground", [[1], [0]], planet=1))
    assert ({it.id for it in attackers.members}, defenders.members) == ({"militia"}, [])


@pytest.mark.card("infiltration-squad")
def test_the_infiltration_squad_makes_a_warship_an_agent_for_one_round():
    scene = acquainted().give(0, "infiltration-squad")
    ship = scene.unit(0, "corvette", scene.home(1))
    scene.order(0, "infiltration-squad", unit=ship).order(0, "theft", unit=ship, booty=M, culture_bid=0).submit()
    assert (scene.stock(0, M), scene.stock(0, C)) == (26, 20 - 1 - 1 + 3)
    assert "theft" not in scene.next_round().menu(0)


@pytest.mark.card("mother-seed")
def test_the_mother_seed_turns_a_colony_to_food_once_and_for_good():
    scene, _ = infiltrated()
    colony = scene.colony(1, "pythor", level=2)
    scene.building(1, "money-building", colony, level=2)
    scene.building(1, "factory", colony)
    operative(scene, "agent", colony)
    assert scene.give(0, "mother-seed").order(0, "mother-seed", ask="system") == [colony]
    scene.order(0, "mother-seed", system=colony).next_round()
    assert [ledger.produced(scene.g, colony, good) for good in (M, F, R, GCAP)] == [0, 7 + 6, 0, 0]
    assert "mother-seed" not in scene.menu(0)


@pytest.mark.card("asteroid-liquor")
def test_asteroid_liquor_yields_culture_for_each_field_controlled():
    scene = acquainted().give(0, "asteroid-liquor")
    for index, seat in enumerate((0, 0, 1)):
        scene.unit(seat, "corvette", scene.tile(scene.near(0, index), "asteroids"))
    assert ledger.income(scene.g, 0)[C] == 3 + 2


@pytest.mark.card("games-bribery")
@pytest.mark.parametrize(("invested", "points"), [(3, [0, 1]), (2, [0, 0])])
def test_the_celestial_games_halt_wars_and_give_a_sole_winner_a_point(invested, points):
    scene = acquainted().give(0, "games-bribery")
    begin_war(scene.g, 0, 1)
    scene.next_round().order(0, "call-games").submit()
    assert (relations.hostile(scene.g, 0, 1), ledger.upkeep(scene.g, 0)[C]) == (False, 0)
    scene.order(1, "invest-in-games", money=invested).dice(3, 5).next_round()
    assert ([scene.points(0), scene.points(1)], scene.stock(1, M)) == (points, 28 - invested)
    assert relations.hostile(scene.g, 0, 1)
    assert "call-games" not in scene.menu(0)
