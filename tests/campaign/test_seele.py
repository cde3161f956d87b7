import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special import hiring
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import TURN_ORDER
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.state import (
    ledger,
    operatives,
    outfitting,
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from tests.campaign.underworld import designs_at, ruled
from tests.campaign.voyage import scout, where


def employer(*cards, seele=0):
    return ruled("lobbyocracy", *cards, welle=0, seele=seele)


def enlisted(scene, card, system=None):
    hiring.enlist(scene.g, 0, card, system or scene.home(0))
    return [unit["id"] for _, unit in hiring.troops(scene.g, 0, card)]


@pytest.mark.card("seele", "iron-eaters")
def test_seele_hires_each_mercenary_once_and_gains_favour_for_those_on_the_map():
    scene = employer().jump("orders").order(0, "hire-seele", card="iron-eaters").next_round()
    assert designs_at(scene, scene.home(0))[2:] == ["advanced-transport", *["iron-eater-infantry"] * 6]
    assert (scene.stock(0, M), scene.stock(0, SCAP), favour(scene.g, 0, "seele")) == (18, 20, 1)
    assert [ledger.upkeep(scene.g, 0)[M], ledger.upkeep(scene.g, 0)[F], ledger.income(scene.g, 0)[C]] == [1, 0, 4]
    assert scene.jump("orders").order(0, "hire-seele", ask="card") == ["plover", "silk-oracle"]
    scene.order(0, "dismiss-seele", card="iron-eaters").submit()
    assert (len(designs_at(scene, scene.home(0))), "iron-eaters" in hiring.available(Use(scene.g, 0))) == (2, True)


@pytest.mark.card("seele")
def test_mercenaries_leave_a_bankrupt_employer():
    scene = employer()
    (ship,) = enlisted(scene, "plover")
    scene.fund(0, 0, research=-1).jump("orders").submit()
    assert (where(scene, ship), holds(scene.g, 0, "plover")) == (None, False)


@pytest.mark.card("seele-plus")
def test_seele_plus_lowers_upkeep_and_waives_it_for_favour():
    scene = employer("seele-plus", seele=3)
    enlisted(scene, "iron-eaters"), enlisted(scene, "silk-oracle")
    assert ledger.upkeep(scene.g, 0)[M] == 1 + 2
    scene.order(0, "waive-seele-upkeep").next_round()
    assert (scene.stock(0, M), favour(scene.g, 0, "seele"), ledger.upkeep(scene.g, 0)[M]) == (24, 0, 3)


@pytest.mark.card("seele-plus")
def test_only_seele_plus_brings_back_a_destroyed_mercenary():
    scene = employer("seele-plus", seele=3)
    units.destroy_unit(scene.g, *enlisted(scene, "silk-oracle"))
    assert "silk-oracle" not in scene.jump("orders").order(0, "hire-seele", ask="card")
    scene.order(0, "rehire-seele", card="silk-oracle").submit()
    assert ("silk-oracle" in designs_at(scene, scene.home(0)), scene.stock(0, M)) == (True, 14)


@pytest.mark.card("veterans-council")
def test_the_veterans_council_posts_and_repositions_mercenaries():
    scene = employer("veterans-council", seele=1)
    colony, post = scene.colony(0), scene.tile(scene.near(0, steps=3), "void")
    scene.unit(0, "corvette", post)
    ship, *infantry = enlisted(scene, "iron-eaters")
    scene.jump("orders").order(0, "hire-seele", card="silk-oracle", system=colony)
    scene.order(0, "reposition-seele", card="iron-eaters", system=post).next_round()
    assert designs_at(scene, colony) == ["silk-oracle"]
    assert [(at, unit["aboard"]) for at, unit in (units.find(scene.g, it) for it in infantry)] == [(post, ship)] * 6
    scene = employer("veterans-council", seele=1)
    colony, (ship,) = scene.colony(0), enlisted(scene, "plover")
    scene.jump("orders").order(0, "reposition-seele", card="plover", system=colony)
    assert ship not in scene.order(0, "move", ask="ships")


@pytest.mark.card("efrelionids")
def test_the_efrelionids_need_the_veterans_council_and_tor():
    assert "efrelionids" not in employer("veterans-council").jump("orders").order(0, "hire-seele", ask="card")
    scene = ruled("lobbyocracy", "veterans-council", tor=0, seele=0)
    scene.jump("orders").order(0, "hire-seele", card="efrelionids").submit()
    ((_, ship),) = hiring.troops(scene.g, 0, "efrelionids")
    assert (units.design(scene.g, ship).keywords["burn"], scene.stock(0, M)) == (True, 12)
    assert ledger.upkeep(scene.g, 0)[M] == 4


@pytest.mark.card("plover")
def test_the_plover_appears_in_any_clear_system_as_a_research_ship_with_its_equipment():
    scene = employer()
    outfitting.install(scene.g, 0, "research-ship", "agent")
    far = scene.tile(scene.near(1), "void")
    scene.tile(scene.near(1, 1), "storm")
    assert scene.home(1) not in scene.jump("orders").order(0, "hire-seele", card="plover", ask="system")
    scene.order(0, "hire-seele", card="plover", system=far).submit()
    assert operatives.is_present(scene.g, 0, "agent", far)
    assert (units.research_ships(scene.g, 0)[-1][0], ledger.upkeep(scene.g, 0)[M]) == (far, 2)


@pytest.mark.card("silk-oracle")
def test_the_silk_oracle_moves_before_the_first_player():
    scene = employer()
    scene.g.set(TURN_ORDER, [1, 0])
    (oracle,) = enlisted(scene, "silk-oracle")
    goals = [scene.tile(scene.near(seat), "void") for seat in (0, 1)]
    scene.jump("orders").order(1, "move", ships=scout(scene, 1), system=goals[1])
    scene.order(0, "move", ships=oracle, system=goals[0]).submit()
    arrivals = [line for line in scene.log if any(goal in line for goal in goals) and ":" not in line]
    assert [goals[0] in line for line in arrivals] == [True, False]


def with_alpha():
    scene = employer("veterans-council").jump("orders").order(0, "hire-seele", card="alpha-collective").next_round()
    assert (scene.stock(0, M), ledger.upkeep(scene.g, 0)[M]) == (6, 7)
    return scene


@pytest.mark.card("alpha-collective")
def test_the_alpha_collective_lends_a_hub_for_one_round():
    scene = with_alpha()
    for _ in range(3):
        scene.building(0, "food-building")
    scene.order(0, "alpha-hub", system=scene.home(0))
    assert not [action for action in scene.menu(0) if action.startswith("alpha-")]
    assert scene.submit().stock(0, F) == 20 + 4 + 12
    assert planets.active(scene.next_round().g, scene.home(0), "hub") == []


@pytest.mark.card("alpha-collective")
def test_the_alpha_collective_gives_a_technology_a_ship_war_or_peace():
    scene = with_alpha().fund(0, 50).order(0, "alpha-technology", technology="ships-1").next_round()
    assert "titan" in buildable(scene.give(0, "ships-5").g, 0)
    assert "titan" not in scene.order(0, "alpha-ship", ask="design")
    scene.order(0, "alpha-ship", design="corvette").next_round()
    assert "corvette" in designs_at(scene, scene.home(0))
    scene.order(0, "alpha-war", other=1).next_round()
    assert (relations.at_war(scene.g, 0, 1), scene.g.get(relations.SANCTIONS[0])) == (True, 0)
    assert not relations.at_war(scene.order(0, "alpha-peace", other=1).submit().g, 0, 1)


@pytest.mark.card("ambassador-silver")
def test_ambassador_silver_builds_a_free_embassy_each_round_and_makes_them_count_more():
    scene = employer("veterans-council")
    scene.colony(1)
    scene.jump("orders").order(0, "hire-seele", card="ambassador-silver")
    assert "silver-embassy" not in scene.order(0, "silver-embassy", system=scene.home(1)).menu(0)
    g = scene.submit().g
    assert (scene.stock(0, M), scene.stock(0, F), ledger.upkeep(g, 0)[M]) == (10, 20, 5)
    assert (votes(g, 0), ledger.income(g, 0)[C]) == (3 + 2, 3 + 3)
