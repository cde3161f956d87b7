"""Adopting governments and policies, and completing goals."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules.goals import completed_goals
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of, install_government, policies
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.state import (
    ledger,
    planets,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import held, take_card
from tests.campaign.politics import end_round
from tests.campaign.regimes import income, ruled_by, upkeep
from tests.campaign.scene import Scene


def figures(scene):
    actions = {
        kind: bills.actions_left(scene.g, 0, kind) for kind in ("free", "treaty", "institution", "law", "government")
    }
    rates = [trade_rate(scene.g, 0, *pair) for pair in ((F, M), (M, F), (R, M), (M, R))]
    return {kind: count for kind, count in actions.items() if count}, planets.state_size(scene.g, 0), rates


@pytest.mark.rule("SKC-96")
def test_the_provisional_government_has_one_action_two_planets_and_poor_rates():
    scene = Scene()
    assert figures(scene) == ({"free": 1}, 2, [6, 6, 6, 6])
    assert (trade_rate(scene.g, 0, F, R), trade_rate(scene.g, 0, C, M)) == (0, 0)


@pytest.mark.card(
    "autocracy",
    "empire",
    "democracy",
    "federation",
    "plutocracy",
    "corporatocracy",
    "sociocracy",
    "utopia",
    "technocracy",
    "logocracy",
)
@pytest.mark.parametrize(
    ("government", "actions", "size", "rates", "bonus"),
    [
        ("autocracy", {"free": 1, "institution": 1}, 4, [6, 6, 6, 6], {GCAP: 1, SCAP: 1}),
        ("empire", {"free": 1, "institution": 2}, 100, [5, 5, 5, 5], {SCAP: 1}),
        ("democracy", {"free": 1, "law": 1}, 3, [4, 4, 4, 4], {C: 3}),
        ("federation", {"free": 1, "law": 2}, 3, [4, 4, 4, 4], {}),
        ("plutocracy", {"free": 1, "treaty": 1}, 3, [4, 3, 4, 3], {M: 3}),
        ("corporatocracy", {"free": 1, "treaty": 2}, 3, [3, 2, 3, 2], {}),
        ("sociocracy", {"free": 1, "government": 1}, 4, [4, 4, 5, 5], {F: 3}),
        ("utopia", {"free": 1, "government": 2}, 5, [4, 4, 5, 5], {}),
        ("technocracy", {"free": 1}, 2, [5, 5, 4, 4], {R: 4}),
        ("logocracy", {"free": 2}, 2, [5, 5, 3, 3], {}),
    ],
)
def test_each_government_has_its_printed_figures(government, actions, size, rates, bonus):
    scene = Scene()
    before = ledger.income(scene.g, 0)
    install_government(scene.g, 0, government)
    assert figures(scene) == (actions, size, rates)
    assert {good: more for good, it in ledger.income(scene.g, 0).items() if (more := it - before[good])} == bonus


@pytest.mark.rule("SKC-97", "SKC-99")
def test_a_government_needs_its_technology_and_takes_over_in_the_end_phase():
    scene = Scene().fund(0, 20)
    assert "adopt-government" not in scene.menu(0)
    scene.give(0, "political-philosophy")
    regular = {"autocracy", "democracy", "plutocracy", "sociocracy", "technocracy"}
    assert set(scene.order(0, "adopt-government", ask="government")) == regular | {"lobbyocracy", "kleptocracy"}
    scene.order(0, "adopt-government", government="democracy").until("orders")
    assert (government_of(scene.g, 0), scene.stock(0, C)) == ("provisional-government", 18)
    scene.next_round().give(0, "political-vision")
    assert government_of(scene.g, 0) == "democracy"
    assert len(scene.order(0, "adopt-government", ask="government")) == 11
    scene.order(0, "adopt-government", government="utopia").next_round()
    assert (held(scene.g, 0, "government"), scene.stock(0, C)) == (["utopia"], 18 - 10 + 6)


@pytest.mark.rule("SKC-97", "SKC-98")
def test_a_special_government_has_one_holder_and_cannot_be_left():
    scene = Scene().fund(0, 20).fund(1, 20).give(0, "political-philosophy").give(1, "political-philosophy")
    scene.order(0, "adopt-government", government="kleptocracy").order(1, "adopt-government", government="kleptocracy")
    scene.next_round()
    assert [government_of(scene.g, seat) for seat in (0, 1)] == ["kleptocracy", "provisional-government"]
    assert "adopt-government" not in scene.menu(0)
    plain = Scene(special_governments=False).give(0, "political-philosophy")
    assert len(plain.order(0, "adopt-government", ask="government")) == 5


@pytest.mark.rule("SKC-99")
def test_a_government_that_comes_at_once_cancels_the_one_that_was_ordered():
    scene = Scene().fund(0, 20).give(0, "political-philosophy")
    scene.order(0, "adopt-government", government="democracy").until("orders")
    install_government(scene.g, 0, "plutocracy")
    assert government_of(scene.next_round().g, 0) == "plutocracy"


@pytest.mark.rule("SKC-98", "SKC-100", "SKC-130")
def test_policies_come_from_the_government_or_its_partner_and_fill_three_slots():
    scene = ruled_by("utopia", each=40)
    offered = scene.order(0, "adopt-policy", ask="policy")
    assert {CARDS[it].facts["of"] for it in offered} == {"sociocracy", "utopia"}
    assert len(offered) == 8
    for policy in ("mobility-reform", "great-refuge", "argaean-harmony"):
        scene.order(0, "adopt-policy", policy=policy)
    scene.order(0, "adopt-policy", policy="equality-ideal", replacing="mobility-reform").submit()
    assert policies(scene.g, 0) == ["great-refuge", "argaean-harmony", "equality-ideal"]
    assert (scene.stock(0, C), upkeep(scene, C), scene.points(0)) == (40 - 2 - 4 - 8 - 7 + 3 - 6, 6, 0)
    scene.give(0, "perfected-rule").jump("politics").order(0, "adopt-policy", policy="mobility-reform").submit()
    assert scene.points(0) == 2
    install_government(scene.g, 0, "democracy")
    assert (policies(scene.g, 0), scene.points(0)) == (["great-refuge", "equality-ideal", "mobility-reform"], 0)


@pytest.mark.rule("SKC-101", "SKC-130")
@pytest.mark.card("triaria-rating", "prepare-expansion")
def test_goals_are_completed_once_stay_completed_and_two_are_worth_2_points():
    scene = ruled_by("corporatocracy")
    scene.building(0, "money-building", level=2)
    scene.building(0, "money-building", level=2)
    assert completed_goals(end_round(scene).g, 0) == []
    scene.building(0, "money-building", level=2)
    end_round(scene)
    assert completed_goals(scene.g, 0) == ["prepare-expansion", "triaria-rating"]
    assert (income(scene, M), scene.points(0)) == (4 + 12 + 5, 3)
    install_government(end_round(scene).g, 0, "democracy")
    assert (income(scene, M), end_round(scene).points(0)) == (21, 3)
    assert "trade-network" not in held(scene.g, 0, "goal")


@pytest.mark.rule("SKC-100")
def test_a_policy_must_go_when_its_slot_has_gone():
    scene = ruled_by("democracy", "perfected-rule", "war-code", "flagship", "codetermination", "transmutation")
    assert "drop-policy" not in end_round(scene).menu(0)
    take_card(scene.g, 0, "perfected-rule")
    end_round(scene).order(0, "drop-policy", policy="flagship").submit()
    assert (policies(scene.g, 0), scene.points(0)) == (["war-code", "codetermination", "transmutation"], 0)
