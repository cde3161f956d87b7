"""The Technocracy and the Logocracy."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED
from starledger.domain.games.sternenkinder.campaign.rules import research, wonders
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import progress
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    ledger,
    outfitting,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import held
from tests.campaign.politics import end_round
from tests.campaign.regimes import income, learn, ruled_by, upkeep
from tests.campaign.voyage import fill_bag, move, scout, stack

ONE_OF_EACH = (
    "ships-1",
    "energy-1",
    "drives-1",
    "automated-factories",
    "refineries",
    "expert-council",
    "jurisprudence",
)


def with_asteroids(*cards):
    scene = ruled_by("logocracy", "ships-5", *cards, each=99)
    scene.unit(0, "research-ship", scene.tile(scene.near(0), "asteroids"))
    return scene.jump("orders")


@pytest.mark.card("technocracy")
def test_a_technocracy_leaves_a_bonus_open_unless_it_pays_3_more():
    scene = ruled_by("technocracy").jump("orders").order(0, "research", technology="refineries")
    scene.order(0, "research", technology="ships-1").order(0, "claim-bonus", technology="ships-1").next_round()
    assert [research.bonus_is_open(scene.g, it) for it in ("refineries", "ships-1")] == [True, False]
    assert scene.stock(0, R) == 20 - 4 - 4 - 3


@pytest.mark.card("advance-humanity")
def test_giving_away_a_technology_of_each_field_scores_a_point():
    scene = learn(learn(ruled_by("technocracy"), 0, *ONE_OF_EACH), 1, "ships-1")
    assert "advance-humanity" not in scene.jump("orders").menu(0)
    learn(scene, 0, "ships-2").order(0, "advance-humanity").submit()
    assert (set(research.technologies(scene.g, 1)), scene.points(0)) == ({*ONE_OF_EACH, "ships-2"}, 1)


@pytest.mark.card("chart-the-sea")
def test_charting_ways_to_the_centre_and_all_homes_reveals_more_systems():
    scene = ruled_by("technocracy")
    hidden = [it for it in systems.RINGS[4] if min(systems.distance(it, scene.home(seat)) for seat in (0, 1)) > 1]
    for system in systems.SYSTEMS:
        if system not in hidden and not systems.tile(scene.g, system):
            scene.tile(system, "supernova" if systems.ring(system) == 1 else "void")
    assert "survey" not in end_round(scene).menu(0)
    scene.tile(systems.RINGS[1][0], "storm")
    fill_bag(scene, "nebula", "nebula")
    stack(scene, "nebula", "unknown-particles", "unknown-particles")
    end_round(scene).fund(0, 0).order(0, "survey", systems=hidden[:2]).submit()
    assert systems.with_tile(scene.g, "nebula") == hidden[:2]
    assert held(scene.g, 0, "event") == ["unknown-particles"] * 2


@pytest.mark.card("market-leadership")
def test_leading_in_every_field_pays_5_research_for_each_other_player():
    scene = learn(learn(ruled_by("technocracy", seats=3), 0, *ONE_OF_EACH), 2, "defence-forces")
    assert end_round(scene).stock(0, R) == 20
    assert end_round(learn(scene, 0, "ships-2")).stock(0, R) == 30


@pytest.mark.card("welle-standard")
def test_the_first_to_complete_a_field_gains_2_for_each_technology_in_it():
    weapons = research.fields()["weapons"]
    late = learn(end_round(learn(ruled_by("technocracy"), 1, *weapons)), 0, *weapons)
    assert "royalties" not in end_round(late).menu(0)
    scene = learn(learn(ruled_by("technocracy"), 1, *weapons), 0, *weapons)
    end_round(scene).order(0, "royalties", money_share=1, food_share=2).submit()
    assert "Ada gains 1 money, 2 food and 15 culture (Welle standard)." in scene.log


@pytest.mark.card("universal-education")
def test_educated_warships_count_as_research_ships_and_learn_from_battle():
    scene = ruled_by("technocracy", "universal-education")
    void = scene.tile(scene.near(0), "void")
    outfitting.set_parts(scene.g, 0, "battleship", ["light-cannon"] * 3)
    scene.unit(0, "battleship", void)
    assert (len(units.research_ships(scene.g, 0)), upkeep(scene, F)) == (3, 0)
    scene.unit(1, "starbase", void)
    begin_war(scene.g, 0, 1)
    scene.dice(*[6] * 30).jump("orders").next_round()
    assert "Ada gains 3 research (Universal education)." in scene.log


@pytest.mark.card("universal-education", "logocracy")
def test_a_logocracy_starts_wonders_and_education_builds_two_stages_a_round():
    scene = with_asteroids("universal-education")
    scene.order(0, "build-wonder", wonder="replication-yard").order(0, "build-wonder", wonder="replication-yard")
    assert "build-wonder" not in scene.menu(0)
    scene.submit().building(0, "research-building", level=2)
    assert (wonders.stage(scene.g, "replication-yard"), income(scene, R)) == (2, 4 + 4 + 4)


@pytest.mark.card("experimental-method")
def test_the_method_starts_on_arrival_and_scores_every_second_anomaly():
    scene = ruled_by("technocracy", "experimental-method")
    fill_bag(scene, "anomaly")
    stack(scene, "anomaly", "derelict-cruiser")
    move(scene, 0, scout(scene), scene.near(0))
    assert progress(scene.g, 0, scene.near(0), "derelict-cruiser") == 1
    points = []
    for _ in range(4):
        ANOMALY_STUDIED.fire(scene.g, 0, system="e5", card="neutron-flash")
        points.append(scene.points(0))
    assert points == [0, 1, 1, 2]


@pytest.mark.card("free-research")
@pytest.mark.parametrize(
    ("cards", "food"),
    [
        (["free-research"], [1, 1, 2]),
        (["free-research", "urban-planning"], [0, 0, 1]),
        (["urban-planning", "free-research"], [0, 0, 1]),
    ],
)
def test_free_research_raises_yields_and_lowers_upkeep(cards, food):
    scene = ruled_by("technocracy", *cards)
    built = [scene.building(0, "research-building", level=level) for level in (1, 2, 3)]
    entries = ledger.upkeep_entries(scene.g, 0)
    assert [sum(entry.amount for entry in entries if entry.item == it) for it in built] == food
    assert income(scene, R) == 8 + 12 + 6


@pytest.mark.card("great-symposium")
def test_the_symposium_halves_one_wonder_but_for_research_until_it_is_finished():
    scene = with_asteroids("great-symposium").order(0, "symposium", wonder="replication-yard")
    assert "symposium" not in scene.menu(0)
    scene.order(0, "build-wonder", wonder="replication-yard").submit()
    assert [scene.stock(0, good) for good in (R, M, SCAP)] == [79, 94, 97]
    for _ in range(2):
        scene.jump("orders").order(0, "build-wonder", wonder="replication-yard").submit()
    assert "replication-yard" not in scene.jump("orders").order(0, "symposium", ask="wonder")


@pytest.mark.card("holistic-thinking")
def test_every_second_technology_yields_culture():
    assert income(learn(ruled_by("logocracy", "holistic-thinking"), 0, *ONE_OF_EACH), C) == 3 + 3


@pytest.mark.card("hyperfocus")
def test_a_focus_halves_its_field_and_taxes_the_others_until_it_is_complete():
    scene = ruled_by("logocracy", "hyperfocus", "energy-1").jump("orders").order(0, "focus", field="weapons")
    scene.order(0, "research", technology="energy-2").order(0, "research", technology="refineries").submit()
    assert scene.stock(0, R) == 20 - 3 - 7
    learn(scene, 0, *research.fields()["weapons"]).jump("orders")
    assert "focus" not in scene.menu(0)
    assert scene.order(0, "research", technology="ships-1").submit().stock(0, R) == 6


@pytest.mark.card("transmutation")
def test_transmutation_trades_research_at_2_to_1_under_any_government():
    scene = ruled_by("logocracy", "transmutation")
    install_government(scene.g, 0, "autocracy")
    scene.building(0, "money-building")
    scene.building(0, "food-building")
    scene.jump("orders").order(0, "trade", give=R, take=F, amount=3).submit()
    assert (scene.stock(0, R), scene.stock(0, F), trade_rate(scene.g, 0, R, M)) == (14, 23, 2)
    assert (income(scene, M), income(scene, F)) == (8, 8)
