import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    holdings,
    ledger,
    networks,
    planets,
    relations,
    routes,
    systems,
)
from tests.campaign.scene import Scene
from tests.campaign.shopping import built, income, owned, price, rich, upkeep


@pytest.mark.rule("SKC-23", "SKC-24", "SKC-27")
def test_income_comes_before_purchases_and_resources_are_saved_but_capacity_is_not():
    scene = Scene().until("orders")
    assert scene.stock(0) == {M: 9, F: 9, R: 9, C: 8, GCAP: 4, SCAP: 2}
    assert scene.until("orders").stock(0) == {M: 13, F: 13, R: 13, C: 11, GCAP: 4, SCAP: 2}


@pytest.mark.rule("SKC-28", "SKC-30", "SKC-31")
def test_the_statement_lists_each_source_of_income_and_upkeep():
    scene = Scene()
    for kind, level in (("money-building", 3), ("food-building", 2), ("shipyard", 2), ("gate", 1)):
        scene.building(0, kind, level=level)
    assert [(it.source, it.amount) for it in ledger.income_statement(scene.g, 0) if it.resource == M] == [
        ("planet", 4),
        ("building", 6),
    ]
    assert (upkeep(scene, F), upkeep(scene, M)) == (3 + 2, 2)
    assert scene.until("orders").stock(0) == {M: 13, F: 8, R: 9, C: 8, GCAP: 4, SCAP: 4}


@pytest.mark.rule("SKC-29")
def test_planets_beyond_the_state_size_yield_nothing_unless_they_are_named():
    scene = Scene()
    scene.colony(0, "pythor")
    idle = scene.colony(0, "ocyria")
    scene.building(0, "research-building", idle)
    assert (income(scene, M), income(scene, F), upkeep(scene, F), votes(scene.g, 0)) == (8, 4, 1, 5)
    scene.order(0, "name-producers", systems=[scene.home(0), idle]).submit()
    assert (income(scene, M), income(scene, F)) == (4, 8)


@pytest.mark.rule("SKC-32")
def test_only_listed_pairs_are_traded_at_the_governments_rate():
    scene = Scene().fund(0, 0, money=13, culture=20).jump("orders")
    assert scene.order(0, "trade", ask="give") == [M]
    assert scene.order(0, "trade", give=M, ask="take") == [F, R]
    scene.order(0, "trade", give=M, take=F, amount=1).order(0, "trade", give=M, take=R, amount=1).submit()
    assert [scene.stock(0, good) for good in (M, F, R)] == [1, 1, 1]


def indebted():
    scene = Scene().fund(0, 9, money=-2)
    scene.building(0, "factory")
    scene.unit(0, "battlecruiser")
    scene.building(0, "shipyard")
    scene.building(0, "research-building")
    return scene.jump("orders")


@pytest.mark.rule("SKC-33")
def test_a_deficit_blocks_purchases_until_it_is_cleared():
    scene = indebted()
    assert not {"build", "research", "buy-unit", "demolish", "disband"} & set(scene.menu(0))
    assert scene.order(0, "give-up", ask="burden") == ["shipyard-a5", "battlecruiser-a4", "factory-a3"]
    scene.order(0, "trade", give=F, take=M, amount=1).order(0, "give-up", burden="factory-a3")
    assert "research" in scene.menu(0)
    assert (scene.submit().stock(0, M), owned(scene), len(built(scene))) == (0, ["battlecruiser"], 2)


@pytest.mark.rule("SKC-33")
def test_by_default_the_newest_things_with_that_upkeep_go():
    scene = indebted().submit()
    assert (scene.stock(0, M), owned(scene), built(scene)) == (1, [], [("factory", 1), ("research-building", 1)])


@pytest.mark.rule("SKC-33")
def test_watches_and_advisers_can_be_given_up_but_not_the_voice_of_okima():
    scene = Scene().give(0, "kosmoral", "okima-voice").fund(0, culture=-4)
    networks.change_watch(scene.g, 0, scene.home(0), 2)
    scene.jump("orders").submit()
    assert (scene.stock(0, C), holdings.held(scene.g, 0, "adviser")) == (0, ["okima-voice"])
    assert scene.g.get(networks.WATCHES[0]) == {}


@pytest.mark.rule("SKC-34")
def test_bankruptcy_clears_the_account_and_ends_mercenaries_and_declared_wars():
    scene = Scene().fund(0, culture=-3)
    scene.unit(0, "kynzai", mercenary=True)
    scene.unit(0, "corvette")
    begin_war(scene.g, 0, 1)
    scene.jump("orders").submit()
    assert (scene.stock(0, C), owned(scene), relations.at_war(scene.g, 0)) == (0, ["corvette"], False)
    assert "Ada is bankrupt. A debt of 3 culture is written off." in scene.log


@pytest.mark.rule("SKC-35")
def test_a_theft_or_loss_takes_at_most_what_is_there():
    scene = Scene().fund(1, money=2, food=-1)
    assert accounts.steal(Use(scene.g, 0), 1, {M: 9, F: 9}) == {M: 2}
    assert accounts.lose(Use(scene.g, 0), {R: 9}) == {R: 5}
    assert (scene.stock(0, M), scene.stock(1, M), scene.stock(1, F)) == (7, 0, -1)


@pytest.mark.rule("SKC-36")
def test_a_purchase_builds_on_ones_own_earlier_ones_and_not_on_another_players():
    scene = rich().jump("orders").order(0, "research", technology="ships-1")
    scene.order(0, "buy-unit", design="corvette")
    assert "corvette" not in scene.order(1, "buy-unit", ask="design")
    scene.order(0, "research", technology="ships-1").order(0, "buy-unit", design="corvette").submit()
    assert owned(scene) == ["corvette"]


@pytest.mark.rule("SKC-40", "SKC-41")
def test_slots_follow_the_level_and_the_newest_buildings_beyond_them_rest():
    scene = rich()
    colony = scene.colony(0, "pythor", 2)
    scene.building(0, "money-building", colony)
    scene.building(0, "research-building", colony)
    assert not planets.has_free_slot(scene.g, colony)
    planets.change_level(scene.g, colony, -1)
    assert (income(scene, M), income(scene, R), upkeep(scene, F)) == (10, 5, 1)
    planets.change_level(scene.g, colony, -1)
    planets.change_level(scene.g, scene.home(0), -9)
    assert (planets.owner(scene.g, colony), built(scene, colony), planets.level(scene.g, scene.home(0))) == (
        None,
        [],
        1,
    )


@pytest.mark.rule("SKC-43")
def test_a_resource_building_needs_a_planet_that_yields_it():
    scene = rich()
    colony = scene.colony(0, "pythor", 2)
    scene.building(0, "money-building", colony)
    scene.jump("orders")
    assert scene.order(0, "build", kind="money-building", ask="system") == [scene.home(0), colony]
    assert built(scene.order(0, "build", kind="food-building").submit()) == [("food-building", 1)]


@pytest.mark.rule("SKC-44")
def test_a_hub_doubles_buildings_with_their_bonuses_and_a_player_has_one():
    scene = rich("economic-hub", "exotic-mining")
    scene.colony(0, "ocyria")
    for kind in ("hub", "money-building", "factory"):
        scene.building(0, kind)
    assert (income(scene, M), income(scene, GCAP)) == (4 + 6, 4 + 2)
    assert "hub" not in scene.jump("orders").order(0, "build", ask="kind")


@pytest.mark.rule("SKC-45")
def test_demolition_refunds_nothing_and_nothing_is_built_under_blockade():
    scene = rich()
    building = scene.building(0, "factory")
    scene.g.set(planets.BLOCKADED[scene.home(0)], [0])
    assert not {"build", "buy-unit", "raise-level"} & set(scene.jump("orders").menu(0))
    scene.order(0, "demolish", building=building).submit()
    assert (built(scene), scene.stock(0, M)) == ([], 50)


@pytest.mark.rule("SKC-46")
def test_routes_grow_from_home_through_safe_systems_without_hostile_units():
    scene = rich("drives-1")
    first, second, storm, guarded = (scene.near(0, index) for index in range(4))
    for system, tile in ((first, "void"), (second, "nebula"), (storm, "storm"), (guarded, "void")):
        scene.tile(system, tile)
    scene.unit(-1, "pirate-corvette", guarded)
    beyond = scene.tile(next(it for it in systems.NEIGHBOURS[first] if systems.ring(it) == 2), "void")
    assert set(scene.jump("orders").order(0, "build", kind="route", ask="system")) == {first, second}
    scene.order(0, "build", kind="route", system=first).order(0, "build", kind="route", system=beyond).submit()
    assert (routes.reached(scene.g, 0), scene.stock(0, M)) == ([scene.home(0), first, beyond], 44)


@pytest.mark.rule("SKC-46", "SKC-47")
def test_a_connected_colony_yields_its_level_and_twice_that_on_lifelines_unless_the_way_is_blockaded():
    scene = Scene()
    way = scene.near(0)
    colony = scene.colony(0, "ocyria", 3, next(it for it in systems.NEIGHBOURS[way] if systems.ring(it) == 2))
    yields = []
    for system, grade in ((colony, routes.LIFELINE), (way, routes.ROUTE), (way, routes.LIFELINE)):
        lay_route(scene.g, 0, system, grade)
        yields.append(income(scene, M) - 4)
    scene.g.set(planets.BLOCKADED[way], [0])
    assert (yields, income(scene, M)) == ([0, 3, 6], 4)


@pytest.mark.rule("SKC-49")
def test_an_embassy_gives_a_vote_and_culture_except_in_a_war_with_its_host():
    scene = rich("interportal-community")
    assert "embassy" not in scene.jump("orders").order(0, "build", ask="kind")
    relations.make_contact(scene.g, 0, 1)
    assert price(scene, "build", kind="embassy", level=1) == {F: 4, GCAP: 2}
    scene.jump("orders").order(0, "build", kind="embassy").submit()
    assert (votes(scene.g, 0), income(scene, C), upkeep(scene, F)) == (4, 5, 2)
    assert "embassy" not in scene.jump("orders").order(0, "build", ask="kind")
    begin_war(scene.g, 0, 1)
    assert (votes(scene.g, 0), income(scene, C)) == (3, 3)
