"""The Democracy and the Federation."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import VOTED
from starledger.domain.games.sternenkinder.campaign.rules import research, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.federations import leave_federation
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    laws,
    outfitting,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import take_card
from tests.campaign.politics import deal_law, end_round
from tests.campaign.regimes import federated, income, learn, ruled_by


@pytest.mark.card("supreme-judges", "shape-the-law")
def test_supreme_judges_enact_a_law_that_counts_toward_shaping_the_law():
    scene = ruled_by("democracy", each=40)
    for law, proposer in (("summits", 0), ("bounties", 0), ("migration", 1)):
        activate_law(scene.g, law, proposer)
    assert end_round(scene).points(0) == 0
    scene.order(0, "supreme-judges").order(0, "enact-law", law="high-seminars").submit()
    assert "Ada: Appoint supreme judges, for 30 culture." in scene.log
    assert end_round(scene).points(0) == 1 + 2
    assert "supreme-judges" not in scene.fund(0, 40).menu(0)


@pytest.mark.card("council-favourite")
def test_a_treaty_with_everyone_pays_5_culture_for_each():
    scene = ruled_by("democracy", seats=3)
    make_treaty(scene.g, 0, 1, "trade")
    make_treaty(scene.g, 0, 1, "pact")
    assert end_round(scene).stock(0, C) == 20
    make_treaty(scene.g, 2, 0, "research")
    assert end_round(scene).stock(0, C) == 35


@pytest.mark.card("great-forum")
def test_embassies_on_all_home_worlds_force_a_treaty_on_each_player():
    scene = ruled_by("democracy", seats=3)
    scene.building(0, "embassy", scene.home(1))
    scene.building(0, "embassy", scene.colony(2))
    assert "force-treaty" not in end_round(scene).menu(0)
    scene.building(0, "embassy", scene.home(2))
    end_round(scene)
    for other in (1, 2):
        scene.order(0, "force-treaty", other=other, treaty="pact", money_share=5)
    assert [it["seats"] for it in relations.treaties(scene.submit().g, 0)] == [[0, 1], [0, 2]]


@pytest.mark.card("judicial-power")
def test_the_votes_of_others_bring_culture_and_once_a_point_and_the_special_laws():
    scene = deal_law(ruled_by("democracy", "judicial-power"), 0, "bounties")
    scene.order(0, "propose-law", law="bounties").submit()
    scene.order(0, "vote", ballot="yes", bought=0).order(1, "vote", ballot="yes", bought=0).submit()
    assert scene.stock(0, C) == 20 + 3 + 6 - 2
    for cast, passed, culture, points in ((12, False, 0, 0), (5, True, 10, 0), (12, True, 20, 1), (10, True, 20, 1)):
        VOTED.fire(scene.fund(0, 0).g, 0, law="summits", passed=passed, ballots={0: 3, 1: cast})
        assert (scene.stock(0, C), scene.points(0)) == (culture, points)
    assert len(scene.g.get(laws.SPECIAL_LAWS[0])) == 3


@pytest.mark.card("peace-dividend")
def test_the_peace_dividend_grows_to_6_counts_once_in_a_federation_and_ends_with_war():
    scene = federated("peace-dividend")
    assert [income(end_round(scene), F) - 4 for _ in range(7)] == [1, 2, 3, 4, 5, 6, 6]
    end_round(scene.give(1, "peace-dividend"))
    assert [income(scene, R, seat) for seat in range(3)] == [10, 10, 4]
    assert [income(scene.give(0, "economic-fusion"), R), income(scene, R, 1)] == [10, 4]
    take_card(scene.g, 0, "economic-fusion")
    begin_war(scene.g, 2, 0)
    assert income(scene, R) == 5


@pytest.mark.card("codetermination")
def test_codetermination_adds_votes_by_level_for_every_member_once():
    scene = federated("codetermination").give(1, "codetermination")
    scene.colony(0, level=4)
    scene.colony(0, "otso", level=2)
    assert [votes(scene.g, seat) for seat in range(3)] == [5 + 7 + 3, 5, 3]


@pytest.mark.card("just-constitution")
def test_the_constitution_counts_democratic_policies():
    scene = ruled_by("federation", "just-constitution", "new-clouds", "war-code")
    scene.building(0, "culture-building")
    assert income(scene, C) == 3 + 2 + 2
    assert scene.order(0, "delegation", errand=M).submit().stock(0, C) == 20 - 1 + 7 - 6


@pytest.mark.card("federation")
def test_a_federation_earns_from_laws_invites_and_joins_wars_but_declares_none():
    scene = ruled_by("federation", seats=4)
    activate_law(scene.g, "bounties")
    assert income(scene, C) == 5
    scene.order(0, "invite", other=1, with_exchange="no").submit().order(1, "join-federation").submit()
    begin_war(scene.g, 2, 1)
    assert {"declare-war", "join-war"} & set(scene.jump("politics").menu(0)) == {"join-war"}


@pytest.mark.card("new-clouds")
def test_the_new_clouds_are_priced_by_member_and_score_once_a_round():
    assert "new-clouds" not in ruled_by("federation", "new-clouds").jump("orders").menu(0)
    scene = federated(each=50).give(1, "new-clouds").order(0, "adopt-policy", policy="new-clouds").submit()
    assert scene.stock(0, C) == 50 - 20 + 3 - 2
    scene.fund(0, 50).order(0, "new-clouds").order(1, "new-clouds").submit()
    assert [scene.stock(0, it) for it in RESOURCES] == [30] * 4
    assert [scene.points(seat) for seat in range(3)] == [1, 1, 0]


@pytest.mark.card("economic-fusion")
def test_fusion_splits_net_incomes_and_raises_every_members_buildings():
    scene = federated("economic-fusion", each=0)
    scene.building(1, "research-building")
    scene.jump("income")
    assert [[scene.stock(seat, it) for it in RESOURCES] for seat in range(3)] == [
        [4, 4, 6, 2],
        [4, 3, 6, 2],
        [4, 4, 4, 3],
    ]


@pytest.mark.card("united-fleets")
def test_united_fleets_cost_more_and_give_each_member_a_duplicate():
    scene = federated("united-fleets").give(1, "ships-1")
    outfitting.set_parts(scene.g, 1, "corvette", ["light-cannon"])
    scene.jump("orders").order(1, "buy-unit", design="corvette", system=scene.home(0))
    scene.order(1, "buy-unit", design="research-ship", system=scene.home(1)).submit()
    assert (scene.stock(1, M), scene.stock(1, F)) == (20 - 5, 20 - 3)
    ships = units.units_at(scene.g, scene.home(0))[2:]
    assert [(it["owner"], units.design(scene.g, it).weapons) for it in ships] == [
        (1, ["light-cannon"]),
        (0, ["light-cannon"]),
    ]
    assert scene.home(1) in shipyards.unit_sites(scene.g, 0, "infantry")


@pytest.mark.card("united-fleets")
def test_members_lend_each_other_capacity_for_a_round():
    scene = federated("united-fleets")
    assert "lend-capacity" not in scene.menu(2)
    scene.order(1, "lend-capacity", capacity=GCAP, amount=3).submit()
    assert (scene.stock(0, GCAP), scene.stock(1, GCAP)) == (7, 1)
    assert scene.until("orders").stock(0, GCAP) == 4


@pytest.mark.card("tech-parity")
def test_members_share_technologies_and_what_was_built_on_a_loan_rests_when_it_ends():
    scene = learn(federated("tech-parity"), 0, "ships-1")
    scene.jump("orders").order(1, "research", technology="ships-2").order(1, "research", technology="ships-3").submit()
    assert research.technologies(scene.g, 0) == ["ships-1", "ships-2", "ships-3"]
    leave_federation(scene.g, 1)
    assert [research.technologies(scene.g, seat) for seat in (0, 1)] == [["ships-1"], []]
    assert research.technologies(learn(scene, 1, "ships-1").g, 1) == ["ships-1", "ships-2", "ships-3"]
