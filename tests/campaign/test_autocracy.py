"""The Autocracy and the Empire."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import BATTLE_ENDED, CONQUERED
from starledger.domain.games.sternenkinder.campaign.rules import research, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.goals import completed_goals
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war, end_war
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    laws,
    networks,
    operatives,
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds, take_card
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.politics import council, end_round
from tests.campaign.regimes import income, learn, militia, ruled_by, upkeep


def with_rival(*cards):
    scene = ruled_by("autocracy", *cards)
    return scene.order(0, "name-rival").submit().fund(0, 20).fund(1, 20)


def battle_ends(scene, other, kind="space"):
    details = {"system": "e5", "kind": kind, "theatre": "space", "won": True, "lost": False, "attacker": True}
    BATTLE_ENDED.fire(scene.g, 0, other=other, tag="", card="", scenario="", dealt={}, **details)


def sovereignty(scene):
    return next(unit for _, unit in units.units_of(scene.g, 0) if unit.get("sovereignty"))


@pytest.mark.card("autocracy")
def test_a_rival_must_be_a_match_and_changing_costs_10_culture():
    scene = ruled_by("autocracy", seats=4)
    scene.colony(0)
    scene.colony(1)
    for seat in (0, 2):
        accounts.score(Use(scene.g, seat), deed="test")
    assert scene.order(0, "name-rival", ask="other") == [1, 2]
    scene.order(0, "name-rival", other=1).order(0, "name-rival", other=2).submit()
    assert scene.stock(0, C) == 20 - 10 + 3 + planets.printed_yield(scene.g, planets.colonies(scene.g, 0)[0])[C]


@pytest.mark.card("autocracy", "subdue-rival")
def test_each_battle_that_hurts_the_rival_steals_more_and_three_subdue_them():
    scene = with_rival()
    for stolen in (2, 5, 9):
        units.destroy_unit(scene.g, scene.unit(1, "corvette"), 0)
        units.destroy_unit(scene.g, scene.unit(1, "corvette"), 0)
        battle_ends(scene, 1)
        assert scene.stock(0, C) == 20 + stolen
    assert scene.stock(0, M) == 20 + 6 * 2
    end_round(scene)
    assert (scene.stock(0, C), scene.stock(1, C), scene.points(0)) == (40, 0, 1)


@pytest.mark.card("subdue-rival")
def test_a_rival_without_7_resources_pays_what_they_have_and_a_second_point():
    scene = with_rival().fund(1, 0, culture=2, food=3)
    Use(scene.g, 0, "subdue-rival").set_counter(3)
    end_round(scene).order(0, "seize", money_share=0, food_share=3).submit()
    assert scene.points(0) == 2
    assert "Ada takes 3 food from Bo (Subdue the rival)." in scene.log


@pytest.mark.card("autocracy")
def test_illegal_actions_against_the_rival_cost_half_and_are_blows():
    scene = with_rival("secret-service")
    learn(scene, 1, "ships-1")
    agent = scene.unit(0, "research-ship", scene.home(1), parts=["agent"])
    scene.jump("politics").order(0, "espionage", unit=agent, culture_bid=0).submit()
    assert (scene.stock(0, C), scene.stock(1, C)) == (20 - 1 + 2 + 3, 20 - 2 + 3)


@pytest.mark.card("spoils-of-war", "autocracy")
def test_spoils_pay_for_units_and_conquests_and_twice_against_the_rival():
    scene = ruled_by("empire", "spoils-of-war")
    for seat, design in ((1, "corvette"), (1, "colony-ship"), (NEUTRAL, "pirate-corvette")):
        units.destroy_unit(scene.g, scene.unit(seat, design, "e5"), 0)
    assert (scene.stock(0, M), scene.stock(0, F)) == (26, 22)
    assert (votes(scene.g, 0, "bounties"), votes(scene.g, 0, "summits")) == (5, 3)
    scene = learn(with_rival("spoils-of-war"), 1, "ships-1", "ships-2", "drives-1")
    begin_war(scene.g, 0, 1)
    units.destroy_unit(scene.g, scene.unit(1, "corvette"), 0)
    assert (scene.stock(0, M), income(scene, SCAP), income(scene, GCAP)) == (28, 4, 6)
    CONQUERED.fire(scene.g, 0, system=scene.colony(0), other=1)
    scene.order(0, "spoils-technology", technology="ships-2").order(
        0, "spoils-technology", technology="drives-1"
    ).submit()
    assert research.technologies(scene.g, 0) == ["ships-2", "drives-1"]


@pytest.mark.card("autocracy")
def test_the_sovereignty_grows_a_class_a_round_and_keeps_the_parts_that_fit():
    scene = ruled_by("autocracy", "ships-3", "energy-1", each=30).jump("orders")
    scene.order(0, "rebuild-sovereignty", hull="destroyer")
    assert "rebuild-sovereignty" not in scene.menu(0)
    scene.order(0, "fit-sovereignty", part="light-cannon").submit()
    ship = units.design(scene.g, sovereignty(scene))
    assert (ship.built_on, ship.weapons, ship.shield, ship.armour) == ("destroyer", ["light-cannon"] * 2, 1, 1)
    assert (scene.stock(0, M), scene.stock(0, SCAP), upkeep(scene, M)) == (30 - 5 - 2, 29, 0)
    scene.jump("orders").order(0, "rebuild-sovereignty", hull="cruiser").order(
        0, "strip-sovereignty", part="simple-armour"
    ).submit()
    assert (scene.stock(0, M), upkeep(scene, M), units.design(scene.g, sovereignty(scene)).armour) == (23 - 3, 0, 0)
    scene.jump("orders").order(0, "rebuild-sovereignty", hull="carrier").submit().give(0, "advanced-construction")
    ship = units.design(scene.g, sovereignty(scene))
    assert (ship.built_on, ship.weapons, scene.stock(0, M)) == ("advanced-carrier", [], 20 - 7 + 2 * 2)


@pytest.mark.card("autocracy")
def test_the_sovereignty_builds_starbases_outlasts_the_government_and_is_lost_for_good():
    scene = ruled_by("autocracy", "defence-forces")
    ship, void = sovereignty(scene)["id"], scene.tile(scene.near(0), "void")
    units.move_units(scene.g, [ship], scene.home(0), void)
    assert "rebuild-sovereignty" not in scene.jump("orders").menu(0)
    install_government(scene.g, 0, "democracy")
    assert void in shipyards.unit_sites(scene.g, 0, "starbase")
    units.destroy_unit(scene.g, ship, 1)
    install_government(scene.g, 0, "autocracy")
    assert (scene.points(1), len(units.units_of(scene.g, 0))) == (1, 2)


@pytest.mark.card("recognised-power")
def test_three_victories_over_neutral_fleets_enact_a_law():
    scene = ruled_by("autocracy")
    for other, kind in ((NEUTRAL, "space"), (NEUTRAL, "space"), (NEUTRAL, "distant-war"), (1, "space")):
        battle_ends(scene, other, kind)
    assert completed_goals(end_round(scene).g, 0) == []
    battle_ends(scene, NEUTRAL)
    end_round(scene).order(0, "enact-law", law="high-seminars").submit()
    assert laws.active_laws(scene.g) == ["high-seminars"]


@pytest.mark.card("arms-monopoly")
def test_5_space_capacity_pays_twice_that_and_makes_capacity_buildings_earn():
    scene = ruled_by("autocracy")
    scene.building(0, "shipyard", level=2)
    assert income(scene, M) == 4
    end_round(scene).order(0, "pick-resources", count=10, money_share=0, food_share=0, research_share=10).submit()
    assert (scene.stock(0, R), income(scene, M)) == (34, 6)


@pytest.mark.card("invincible-armada")
def test_having_owned_all_five_classes_pays_for_the_dearest_fleet():
    scene = council()
    units.remove_unit(scene.g, scene.unit(0, "titan"))
    install_government(scene.g, 0, "autocracy")
    void = scene.tile(scene.near(0), "void")
    for design in ("destroyer", "cruiser", "colony-ship"):
        scene.unit(0, design, void)
    assert completed_goals(end_round(scene).g, 0) == []
    scene.unit(0, "battleship", void)
    end_round(scene).order(0, "pick-resources", count=32, money_share=0, food_share=0, research_share=32).submit()
    assert scene.stock(0, R) == 20 + 32 + 4


@pytest.mark.card("just-war")
def test_just_war_buys_a_cause_and_pays_for_the_military_in_culture():
    scene = ruled_by("autocracy", "just-war", "ships-1")
    scene.unit(0, "battleship")
    scene.order(0, "just-cause", casus_belli=3).order(0, "declare-war").submit()
    assert (scene.stock(0, C), scene.g.get(relations.SANCTIONS[0])) == (20 - 7 - 2 + 3 - 2, 0)
    scene.fund(0, money=-1)
    assert scene.order(0, "upkeep-in-culture", ask="amount") == [1, 2, 3]
    scene.order(0, "upkeep-in-culture", amount=2).order(0, "buy-unit", design="corvette").submit()
    assert (scene.stock(0, M), scene.stock(0, C)) == (0, 12 - 2 - 2)


@pytest.mark.card("war-code")
def test_the_war_code_makes_capacity_buildings_cheaper_and_richer():
    scene = ruled_by("democracy", "war-code").jump("orders").order(0, "build", kind="factory").submit()
    scene.building(0, "shipyard", level=3)
    assert (scene.stock(0, M), income(scene, C)) == (18, 6 + 2 + 4)
    begin_war(scene.g, 0, 1)
    assert [income(scene, good) for good in (M, GCAP, SCAP)] == [6, 7, 7]


@pytest.mark.card("total-surveillance")
def test_planets_and_at_war_two_infantry_count_as_police():
    scene = ruled_by("autocracy", "total-surveillance")
    for design in ("infantry", "heavy-infantry", "infantry", "tank"):
        scene.unit(0, design)
    assert [operatives.police(scene.g, 0, scene.home(seat)) for seat in (0, 1)] == [1, 0]
    begin_war(scene.g, 0, 1)
    assert operatives.police(scene.g, 0, scene.home(0)) == 3


@pytest.mark.card("empire")
def test_the_empire_has_mass_administration_on_loan_or_is_refunded_for_it():
    scene = ruled_by("empire")
    assert holds(scene.g, 0, "mass-administration")
    install_government(scene.g, 0, "democracy")
    assert not holds(scene.g, 0, "mass-administration")
    learn(scene, 0, "mass-administration")
    for government in ("empire", "democracy", "empire", "democracy"):
        install_government(scene.g, 0, government)
    assert (scene.stock(0, R), holds(scene.g, 0, "mass-administration")) == (24, True)


@pytest.mark.card("empire")
def test_the_empire_pays_more_culture_scores_the_centre_each_round_and_doubles_reparations():
    scene = ruled_by("empire")
    for unit in units.units_at(scene.g, "e5"):
        units.remove_unit(scene.g, unit["id"])
    scene.unit(0, "starbase", "e5")
    assert (income(scene, GCAP), end_round(scene).points(0)) == (5, 1)
    assert scene.order(0, "delegation", errand=M).submit().stock(0, C) == 20 - 3 + 3
    begin_war(scene.g, 0, 1)
    assert (income(scene, GCAP), income(scene, SCAP)) == (6, 5)
    battle_ends(scene, 1)
    end_war(scene.g, 0, 1)
    assert scene.order(0, "take-reparations", ask="money_share")[-1] == 10


@pytest.mark.card("flagship")
def test_a_flagship_is_kept_free_is_worth_a_point_and_costs_10_culture_to_replace():
    scene = ruled_by("democracy", "flagship")
    first, second, _ = (scene.unit(0, design) for design in ("battleship", "cruiser", "destroyer"))
    assert scene.order(0, "name-flagship", ask="unit") == [first, second]
    scene.order(0, "name-flagship", unit=first).submit()
    side, _ = line_up(scene.g, Fight(scene.home(0), "space", "space", [[0], [1]]))
    assert ([it.id for it in side.members if it.marks.get("flagship")], upkeep(scene, M)) == ([first], 1)
    assert "replace-flagship" not in scene.menu(0)
    units.destroy_unit(scene.g, first, 1)
    scene.fund(0, 20).order(0, "replace-flagship").submit()
    assert (scene.points(1), scene.stock(0, C), upkeep(scene, M)) == (1, 10, 0)
    take_card(scene.g, 0, "flagship")
    assert "flagship" not in units.find(scene.g, second)[1]


@pytest.mark.card("imperial-legion")
def test_the_legion_raises_infantry_and_small_ships_and_arms_the_militia():
    scene = ruled_by("empire", "imperial-legion", "ships-1")
    scene.building(0, "factory")
    scene.building(0, "shipyard", level=3)
    scene.unit(0, "starbase")
    assert militia(scene, scene.home(0), 1, 0) == [[], ["infantry"] * 6]
    scene.jump("orders").order(0, "legion-ship", design="corvette").submit()
    assert [unit["design"] for _, unit in units.units_of(scene.g, 0)][3:] == ["infantry"] * 3 + ["corvette"]
    assert scene.stock(0, M) == scene.stock(0, F) == 20


@pytest.mark.card("indoctrination")
def test_indoctrination_lightens_wars_and_shields_armies():
    scene = ruled_by("empire")
    scene.unit(0, "infantry")
    scene.unit(1, "research-ship", scene.home(0), parts=["agent"])
    networks.change_network(scene.g, 1, scene.home(0), 2)
    assert {"recruit", "attrition"} <= set(scene.menu(1))
    assert not {"recruit", "attrition"} & set(scene.give(0, "indoctrination").menu(1))
    begin_war(scene.g, 0, 1)
    assert [upkeep(end_round(scene), C) - 2 for _ in range(6)] == [0, 0, 0, 1, 1, 2]


@pytest.mark.card("slave-labour")
def test_slave_labour_pays_and_costs_the_militia_and_a_lasting_sanction():
    scene = ruled_by("empire", "slave-labour", "defence-forces")
    scene.jump("orders").order(0, "buy-unit", design="starbase").submit()
    assert (scene.stock(0, M), income(scene, M), upkeep(scene, M)) == (16, 7, 0)
    assert militia(scene, scene.home(0), 1, 0) == [["militia"] * 6, []]
    assert [end_round(scene).g.get(relations.SANCTIONS[0]) for _ in range(4)] == [1] * 4
