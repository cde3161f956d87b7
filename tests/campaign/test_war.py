import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import C, M
from starledger.domain.games.sternenkinder.campaign.points import BANKRUPT, BATTLE_ENDED, CONQUERED
from starledger.domain.games.sternenkinder.campaign.rules import blockade, sanctions, treaties, voting, war
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.state import ledger, planets, relations, units
from tests.campaign.politics import council, end_round, sign


def at_war(cause=war.GRIEVANCE, seats=2):
    scene = council(seats)
    war.begin_war(scene.g, 0, 1, cause)
    return scene


def win_battle(scene, seat, other):
    for side, enemy in ((seat, other), (other, seat)):
        about = {"system": scene.home(0), "kind": "space", "attacker": side == seat}
        BATTLE_ENDED.fire(scene.g, side, other=enemy, won=side == seat, **about)


def conquer(scene, seat, system):
    other = planets.owner(scene.g, system)
    planets.hand_over(scene.g, system, seat)
    CONQUERED.fire(scene.g, seat, system=system, other=other)


@pytest.mark.rule("SKC-74")
def test_a_war_without_cause_costs_7_culture_and_a_sanction_level_and_ends_all_treaties():
    scene = council()
    treaties.make_treaty(scene.g, 0, 1, "trade")
    scene.order(0, "declare-war").submit()
    assert (relations.enemies(scene.g, 1), relations.treaties(scene.g, 0)) == ([0], [])
    assert (scene.stock(0, C), sanctions.sanction_level(scene.g, 0)) == (20 - 7 + 3 - 1, 1)


@pytest.mark.rule("SKC-74")
def test_a_casus_belli_makes_war_cost_2_and_is_used_up_or_expires_after_two_end_phases():
    scene = council()
    relations.give_cause(scene.g, 0, 1)
    relations.give_cause(scene.g, 1, 0)
    scene.order(0, "declare-war").submit()
    assert (scene.stock(0, C), sanctions.sanction_level(scene.g, 0), scene.g.get(relations.CAUSES[0])) == (21, 0, [])
    assert [len(end_round(scene).g.get(relations.CAUSES[1])) for _ in range(2)] == [1, 0]


@pytest.mark.rule("SKC-74", "SKC-76")
def test_a_ceasefire_ends_a_war_and_bars_another_in_the_next_round():
    scene = sign(at_war(), "ceasefire")
    assert not relations.at_war(scene.g, 0)
    assert ["declare-war" in end_round(scene).menu(0) for _ in range(2)] == [False, True]


@pytest.mark.rule("SKC-74")
def test_an_ally_joins_for_no_fee_in_its_allys_role():
    scene = at_war(seats=3)
    assert "join-war" not in scene.menu(2)
    treaties.make_treaty(scene.g, 1, 2, "alliance")
    scene.order(2, "join-war").submit()
    assert (war.war_between(scene.g, 0, 2)["defender"], scene.stock(2, C)) == (2, 23)


@pytest.mark.rule("SKC-73", "SKC-75", "SKC-76")
def test_a_war_for_research_ships_can_be_ended_once_they_have_withdrawn():
    scene = at_war(war.ATTACK)
    spy = scene.unit(1, "research-ship", scene.tile(scene.near(0), "void"))
    scene.jump("orders").order(0, "end-war").next_round()
    assert relations.at_war(scene.g, 0)
    units.remove_unit(scene.g, spy)
    scene.jump("orders").order(0, "end-war").next_round()
    assert not relations.at_war(scene.g, 0)
    scene.order(0, "take-reparations", money_share=3, food_share=2).submit()
    assert (scene.stock(0, M) - scene.stock(1, M), "Ada takes 3 money and 2 food from Bo." in scene.log) == (6, True)


@pytest.mark.rule("SKC-73")
def test_a_war_over_a_blockade_has_met_its_goal_when_that_is_lifted():
    scene = at_war(war.BLOCKADE)
    ship = scene.unit(1, "kynzai", scene.home(0))
    blockade.refresh(scene.g, scene.home(0))
    assert war.goals_met(end_round(scene).g, 0, 1) == 0
    units.remove_unit(scene.g, ship)
    blockade.refresh(scene.g, scene.home(0))
    assert war.goals_met(end_round(scene).g, 0, 1) == 1


@pytest.mark.rule("SKC-73")
def test_a_lost_colony_is_a_casus_belli_whose_goal_is_to_retake_it_or_destroy_one():
    for retake in (True, False):
        scene = council()
        own, theirs, third = scene.colony(0), scene.colony(1, "otso"), scene.colony(1, "ruin")
        conquer(scene, 1, own)
        scene.order(0, "declare-war").submit()
        conquer(scene, 0, third)
        assert war.goals_met(scene.g, 0, 1) == 0
        if retake:
            conquer(scene, 0, own)
        else:
            scene.unit(0, "kynzai", theirs)
            planets.destroy_colony(scene.g, theirs)
        assert war.goals_met(scene.g, 0, 1) == 1


@pytest.mark.rule("SKC-75")
def test_colonies_and_net_victories_are_goals_up_to_three_and_each_brings_5_resources():
    scene = at_war()
    conquer(scene, 1, scene.colony(0))
    goals = []
    for winner in (1, 0, 0, 0, 0, 0):
        win_battle(scene, winner, 1 - winner)
        goals.append((war.goals_met(scene.g, 0, 1), war.goals_met(scene.g, 1, 0)))
    assert goals == [(0, 2), (0, 1), (1, 1), (2, 1), (3, 1), (3, 1)]
    sign(scene, "ceasefire")
    assert [scene.order(seat, "take-reparations", ask="money_share")[-1] for seat in (0, 1)] == [15, 5]


@pytest.mark.rule("SKC-76")
def test_bankruptcy_ends_the_wars_that_a_player_declared_without_reparations():
    scene = at_war(seats=3)
    war.begin_war(scene.g, 2, 0)
    win_battle(scene, 0, 1)
    BANKRUPT.fire(scene.g, 0)
    assert (relations.enemies(scene.g, 0), "take-reparations" in scene.menu(0)) == ([2], False)


@pytest.mark.rule("SKC-75", "SKC-76")
def test_elimination_ends_a_war_and_the_victor_takes_reparations():
    scene = at_war(seats=3)
    win_battle(scene, 0, 1)
    eliminate(scene.g, 1)
    scene.order(0, "take-reparations", money_share=5).submit()
    assert (relations.enemies(scene.g, 0), scene.stock(0, M)) == ([], 29)


@pytest.mark.rule("SKC-77")
def test_war_costs_the_attacker_more_each_round_and_the_defender_every_second_round():
    scene = at_war()
    upkeep = [[ledger.upkeep(g, seat)[C] for seat in (0, 1)] for g in (end_round(scene).g for _ in range(4))]
    assert upkeep == [[1, 0], [2, 1], [3, 1], [4, 2]]


@pytest.mark.rule("SKC-78")
def test_neutrals_enemies_and_outlaws_are_hostile():
    scene = at_war(seats=4)
    sanctions.change_sanctions(scene.g, 2, 3, unlimited=True)
    assert [relations.hostile(scene.g, 0, other) for other in (-1, 0, 1, 2, 3)] == [True, False, True, True, False]
    assert not relations.hostile(scene.g, 2, 0)


@pytest.mark.rule("SKC-79", "SKC-80")
def test_raids_give_a_casus_belli_and_one_sanction_level_a_round():
    scene = council(3)
    for other in (1, 2):
        sanctions.punish_raid(scene.g, 0, other)
    assert [it["other"] for seat in (1, 2) for it in scene.g.get(relations.CAUSES[seat])] == [0, 0]
    assert sanctions.sanction_level(scene.g, 0) == 1


@pytest.mark.rule("SKC-80", "SKC-81")
def test_each_sanction_level_costs_culture_votes_and_treaties():
    scene = council()
    scene.colony(0, level=2)
    treaties.make_treaty(scene.g, 0, 1, "trade")
    seen = []
    for _ in range(3):
        sanctions.change_sanctions(scene.g, 0, 1, unlimited=True)
        open_to = [kind for kind in treaties.LASTING if treaties.may_sign(scene.g, 1, 0, kind)]
        seen.append(
            (ledger.upkeep(scene.g, 0)[C], voting.votes(scene.g, 0), len(relations.treaties(scene.g, 0)), open_to)
        )
    assert seen == [(1, 4, 1, ["research", "pact", "alliance"]), (4, 2, 0, []), (8, 0, 0, [])]
    war.begin_war(scene.g, 0, 1)
    assert not relations.at_war(sign(scene, "ceasefire").g, 0)


@pytest.mark.rule("SKC-81")
def test_a_sanction_level_falls_in_every_third_end_phase():
    scene = council()
    sanctions.change_sanctions(scene.g, 0, 2, unlimited=True)
    assert [sanctions.sanction_level(end_round(scene).g, 0) for _ in range(6)] == [2, 2, 1, 1, 1, 0]
