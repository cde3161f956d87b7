import pytest

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M
from starledger.domain.games.sternenkinder.campaign.rules import advisers, sanctions
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import GUARD
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import ledger, networks, planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.underworld import acquainted, designs_at, infiltrated, operative
from tests.campaign.voyage import scout, where


def culture_spent(scene, seat):
    """Of 20, once a politics step has led to the income."""
    return 20 + ledger.income(scene.g, seat)[C] - ledger.upkeep(scene.g, seat)[C] - scene.stock(seat, C)


@pytest.mark.rule("SKC-83", "SKC-84")
def test_each_research_ship_builds_one_level_of_network_a_round_for_2_culture():
    scene = acquainted()
    assert "build-network" not in scene.menu(0)
    scene.give(0, "strategic-infiltration", "secret-service", "hybrid-war")
    first, second = scout(scene), scout(scene, index=1)
    scene.order(0, "build-network", unit=first).order(0, "build-network", unit=second)
    assert "build-network" not in scene.menu(0)
    scene.submit()
    assert (networks.network_level(scene.g, 0, scene.home(0)), culture_spent(scene, 0)) == (2, 4)


@pytest.mark.rule("SKC-85")
def test_a_network_stops_at_level_3_or_4_with_hybrid_war():
    scene = acquainted().give(0, "strategic-infiltration")
    networks.change_network(scene.g, 0, scene.home(0), 9)
    assert "build-network" not in scene.menu(0)
    scene.give(0, "hybrid-war").order(0, "build-network", unit=scout(scene)).submit()
    assert networks.network_level(scene.g, 0, scene.home(0)) == 4


@pytest.mark.rule("SKC-84")
def test_a_ship_goes_underground_from_one_network_to_another():
    scene, agent = infiltrated(1)
    assert "go-underground" not in scene.menu(0)
    storm = scene.tile(scene.near(0), "storm")
    networks.change_network(scene.g, 0, storm, 1)
    scene.order(0, "go-underground", unit=agent).submit()
    assert (where(scene, agent), culture_spent(scene, 0)) == (storm, 0)


@pytest.mark.rule("SKC-84", "SKC-16")
def test_espionage_needs_contact_prerequisites_and_a_network_for_higher_tiers():
    scene, agent = infiltrated(1)
    scene.give(1, "ships-1", "ships-2", "ships-3", "energy-1", "energy-2", "drives-1").give(0, "ships-1", "ships-2")
    scene.give(0, "drives-1").give(1, "drives-2")
    assert sorted(scene.order(0, "espionage", unit=agent, ask="technology")) == ["drives-2", "energy-1"]
    scene.order(0, "espionage", unit=agent, technology="drives-2", culture_bid=0).submit()
    assert (holds(scene.g, 0, "drives-2"), culture_spent(scene, 0)) == (True, 3)
    scene.next_round().g.set(relations.CONTACTS[0], [])
    assert "espionage" not in scene.menu(0)


@pytest.mark.rule("SKC-84")
def test_theft_takes_2_and_the_level_or_from_level_2_a_card():
    scene, agent = infiltrated(1)
    scene.give(1, "abductor")
    assert "abductor" not in scene.order(0, "theft", unit=agent, ask="booty")
    scene.order(0, "theft", unit=agent, booty=M, culture_bid=0).submit()
    assert (scene.stock(0, M), scene.stock(1, M)) == (27, 21)
    networks.change_network(scene.next_round().g, 0, scene.home(1), 1)
    scene.order(0, "theft", unit=agent, booty="abductor", culture_bid=0).submit()
    assert (holds(scene.g, 0, "abductor"), holds(scene.g, 1, "abductor")) == (True, False)


@pytest.mark.rule("SKC-84")
def test_sabotage_stops_a_building_for_one_income():
    scene, agent = infiltrated(1)
    scene.building(1, "food-building")
    scene.order(0, "sabotage", unit=agent, culture_bid=0).submit()
    assert scene.stock(1, F) == 24
    assert scene.next_round().submit().stock(1, F) == 30


@pytest.mark.rule("SKC-84")
def test_recruiting_brings_a_ground_unit_home():
    scene, agent = infiltrated(2)
    scene.unit(1, "tank")
    scene.order(0, "recruit", unit=agent, culture_bid=0).submit()
    assert "tank" in designs_at(scene, scene.home(0))
    assert "tank" not in designs_at(scene, scene.home(1), 1)


@pytest.mark.rule("SKC-84")
def test_attrition_makes_an_army_hit_worse_for_the_round_and_costs_an_enemy_culture():
    def to_hit():
        sides = line_up(scene.g, Fight(scene.home(1), "ground", "ground", [[0], [1]]))
        return sides[1].members[0].design.keywords.get("to_hit", 0)

    scene, agent = infiltrated(2)
    scene.unit(1, "infantry")
    begin_war(scene.g, 0, 1)
    scene.order(0, "attrition", unit=agent, culture_bid=0).submit()
    assert (to_hit(), culture_spent(scene, 1)) == (-1, 2)
    scene.next_round()
    assert to_hit() == 0


@pytest.mark.rule("SKC-84", "SKC-80")
def test_assassinating_a_diplomat_brings_a_sanction_and_a_casus_belli():
    scene, agent = infiltrated(1)
    victim = operative(scene, "diplomat", scene.home(1), 1)
    assert "assassination" not in scene.menu(0)
    scene.give(0, "hybrid-war").order(0, "assassination", unit=agent, culture_bid=0).submit()
    assert (where(scene, victim), sanctions.sanction_level(scene.g, 0)) == (None, 1)
    assert scene.g.get(relations.CAUSES[1]) == [{"other": 0, "kind": 1, "round": 1}]


@pytest.mark.rule("SKC-84")
def test_an_assassin_at_a_level_3_network_lowers_an_adviser():
    scene, agent = infiltrated(3)
    advisers.grant_adviser(scene.g, 1, "heaven-envoy", ["heaven-envoy-1b"])
    scene.give(0, "hybrid-war").order(0, "assassination", unit=agent, culture_bid=0).submit()
    assert (advisers.advisers(scene.g, 1), advisers.adviser_level(scene.g, 1, "heaven-envoy")) == (["heaven-envoy"], 0)


@pytest.mark.rule("SKC-84")
def test_terror_destroys_a_building_and_rebellion_lowers_only_a_colony():
    scene, agent = infiltrated(3)
    scene.give(0, "hybrid-war").building(1, "factory")
    assert "rebellion" not in scene.menu(0)
    colony = scene.colony(1, level=2)
    networks.change_network(scene.g, 0, colony, 3)
    rebel = operative(scene, "agent", colony)
    scene.order(0, "terror", unit=agent, culture_bid=0).order(0, "rebellion", unit=rebel, culture_bid=0).submit()
    assert (planets.in_slots(scene.g, scene.home(1)), planets.level(scene.g, colony)) == ([], 1)
    assert culture_spent(scene, 0) == 10


@pytest.mark.rule("SKC-84", "SKC-86")
def test_police_build_a_watch_that_costs_1_culture_and_helps_to_uncover_networks():
    scene, _ = infiltrated(3)
    police = operative(scene, "police-unit", scene.home(1), 1)
    scene.order(1, "build-watch", unit=police).submit()
    assert (networks.watch_level(scene.g, 1, scene.home(1)), ledger.upkeep(scene.g, 1)[C]) == (1, 1)
    scene.next_round().order(1, "uncover-network", unit=police).submit()
    assert networks.network_level(scene.g, 0, scene.home(1)) == 1


@pytest.mark.rule("SKC-86")
def test_a_watch_falls_to_a_hostile_warship_unless_its_owner_has_one_there():
    scene = acquainted()
    alone, guarded = (scene.tile(scene.near(0, index), "void") for index in (0, 1))
    for system in (alone, guarded):
        networks.change_watch(scene.g, 0, system, 2)
        scene.unit(NEUTRAL, "pirate-corvette", system)
    scene.unit(0, "corvette", guarded)
    assert scene.jump("end").g.get(networks.WATCHES[0]) == {guarded: 2}


@pytest.mark.rule("SKC-84")
def test_police_arrest_an_agent_but_no_diplomat():
    scene, _ = infiltrated(role="diplomat")
    police = operative(scene, "police-unit", scene.home(1), 1)
    assert "arrest" not in scene.menu(1)
    agent = operative(scene, "agent", scene.home(1))
    scene.order(1, "arrest", unit=police).submit()
    assert where(scene, agent) is None


@pytest.mark.rule("SKC-87", "SKC-88")
def test_police_and_watches_make_even_a_free_action_dearer():
    scene, diplomat = infiltrated(role="diplomat")
    for _ in range(2):
        operative(scene, "police-unit", scene.home(1), 1)
    operative(scene, "police-unit", scene.home(1))
    networks.change_watch(scene.g, 1, scene.home(1), 3)
    scene.order(0, "state-visit", unit=diplomat).submit()
    assert (culture_spent(scene, 0), culture_spent(scene, 1)) == (2 + 2 + 3 - 2, -1)


@pytest.mark.rule("SKC-89")
@pytest.mark.parametrize(("limit", "account", "paid"), [(5, 20, 5), (4, 20, 0), (9, 4, 0)])
def test_a_guard_foils_an_action_if_limit_and_account_exceed_bid_and_level(limit, account, paid):
    scene, agent = infiltrated(2)
    scene.give(0, "hybrid-war").fund(1, culture=account).building(1, "factory")
    scene.order(0, "terror", unit=agent, culture_bid=2).order(1, "smuggling-network", system=scene.home(1))
    scene.order(1, "guard", limit=limit).submit()
    assert (culture_spent(scene, 0), scene.stock(1, C)) == (6, account - paid + 3)
    assert len(planets.in_slots(scene.g, scene.home(1))) == bool(paid)
    assert len(scene.g.get(relations.CAUSES[1])) == 1


@pytest.mark.rule("SKC-89", "SKC-21")
def test_a_guard_limit_stands_and_is_secret():
    scene = acquainted().order(1, "guard", limit=7).next_round()
    assert [scene.g.sketch(seat).get(GUARD[1])["limit"] for seat in (0, 1)] == [0, 7]


@pytest.mark.rule("SKC-84")
def test_a_diplomat_negotiates_a_treaty_without_its_fee():
    scene, diplomat = infiltrated(role="diplomat")
    scene.order(0, "negotiate", unit=diplomat).order(
        0, "negotiated-treaty", treaty="trade", with_exchange="no"
    ).submit()
    scene.order(1, "accept-treaty").submit()
    assert (len(relations.treaties(scene.g, 0, 1, "trade")), culture_spent(scene, 0)) == (1, 0)


@pytest.mark.rule("SKC-84", "SKC-92")
def test_a_diplomat_at_a_home_world_gives_a_vote_two_with_an_embassy_and_lobbies_for_two_more():
    scene, diplomat = infiltrated(role="diplomat")
    operative(scene, "diplomat", scene.home(1))
    assert votes(scene.g, 0) == 3 + 1
    scene.give(0, "deep-contacts").building(0, "embassy", scene.home(1))
    assert votes(scene.order(0, "lobby", unit=diplomat).submit().g, 0) == 3 + 1 + 2 + 2
    assert votes(scene.next_round().g, 0) == 6


@pytest.mark.rule("SKC-84")
def test_mediation_lifts_a_sanction_level_or_cancels_a_casus_belli():
    scene, diplomat = infiltrated(role="diplomat")
    assert "mediate" not in scene.give(0, "deep-contacts").menu(0)
    sanctions.punish_raid(scene.g, 0, 1)
    scene.order(0, "mediate", unit=diplomat, remedy="cancel-their-casus-belli").submit()
    assert (scene.g.get(relations.CAUSES[1]), sanctions.sanction_level(scene.g, 0)) == ([], 1)
    scene.next_round().order(0, "mediate", unit=diplomat).submit()
    assert sanctions.sanction_level(scene.g, 0) == 0


@pytest.mark.rule("SKC-19")
def test_an_action_lapses_at_no_cost_if_its_agent_was_arrested_first():
    scene = acquainted()
    agent, police = operative(scene, "agent", scene.home(0), 1), operative(scene, "police-unit", scene.home(0))
    scene.order(0, "arrest", unit=police).order(1, "theft", unit=agent, booty=M, culture_bid=3).submit()
    assert (units.find(scene.g, agent), culture_spent(scene, 1), scene.stock(0, M)) == (None, 0, 24)


@pytest.mark.rule("SKC-84", "SKC-86")
def test_a_cloaked_civilian_ship_can_be_arrested_once_a_watch_has_detected_it():
    scene = acquainted()
    post = scene.colony(1, system=scene.near(0))
    ship, police = scene.unit(0, "research-ship", post, parts=["cloak"]), operative(scene, "police-unit", post, 1)
    assert "arrest" not in scene.menu(1)
    scene.order(1, "build-watch", unit=police).next_round().order(1, "arrest", unit=police).submit()
    assert where(scene, ship) is None
