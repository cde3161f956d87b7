import pytest

from starledger.domain.games.sternenkinder.campaign.core.bills import actions_left
from starledger.domain.games.sternenkinder.campaign.core.goods import C, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, government
from starledger.domain.games.sternenkinder.campaign.state import (
    outfitting,
)
from tests.campaign.shopping import discover, price, rich, upkeep


@pytest.mark.card("political-philosophy", "political-vision")
def test_political_thought_brings_a_government_of_its_level_at_once():
    scene = discover(rich(), "political-philosophy").order(0, "bonus-government-1", government="democracy").submit()
    assert (government.government_of(scene.g, 0), scene.stock(0, C)) == ("democracy", 50)
    scene.jump("orders").order(0, "research", technology="political-vision")
    assert "plutocracy" not in scene.order(0, "bonus-government-2", ask="government")
    scene.order(0, "research", technology="political-vision").order(
        0, "bonus-government-2", government="empire"
    ).submit()
    assert government.government_of(scene.g, 0) == "empire"


@pytest.mark.card("polymorphic-cabinet")
def test_the_polymorphic_cabinet_changes_government_at_once_for_less_and_no_action():
    scene = discover(rich(), "polymorphic-cabinet").order(0, "bonus-government", government="autocracy").next_round()
    scene.order(0, "adopt-government", government="plutocracy")
    assert "adopt-government" not in scene.menu(0)
    assert (government.government_of(scene.submit().g, 0), scene.stock(0, C)) == ("plutocracy", 50 - 2 + 3)
    assert actions_left(scene.g, 0, "free") == government.POLITICAL_ACTIONS.of(scene.g, 0, kind="free")


@pytest.mark.card("efficient-bureaucracy", "perfected-rule")
def test_bureaucracy_makes_policies_cheaper_and_perfected_rule_adds_a_fourth():
    scene = rich()
    government.install_government(scene.g, 0, "democracy")
    scene.give(0, "peace-dividend", "codetermination", "judicial-power")
    discover(scene, "efficient-bureaucracy").order(0, "research", technology="perfected-rule")
    scene.order(0, "bonus-policy", policy="just-constitution").submit()
    assert (len(government.policies(scene.g, 0)), scene.stock(0, C), upkeep(scene, C)) == (4, 62, 4)


@pytest.mark.card("expert-council")
def test_the_expert_council_brings_an_adviser_at_half_price():
    scene = discover(rich(), "expert-council").order(0, "bonus-select-adviser").submit()
    drawn = next(it for it in scene.order(0, "keep-adviser", ask="adviser") if it != "okima-voice")
    ((good, full),) = price(scene, "recruit-adviser", adviser=drawn).items()
    scene.order(0, "keep-adviser", adviser=drawn).order(0, "bonus-recruit-adviser").submit()
    assert advisers.advisers(scene.g, 0) == [drawn]
    assert scene.stock(0, good) == 50 - 7 * (good == R) - (full + 1) // 2


@pytest.mark.card("excellence-initiative")
def test_the_excellence_initiative_makes_advisers_cheaper():
    scene = discover(rich("kosmoral"), "excellence-initiative").order(0, "bonus-part", designs=["colony-ship"]).submit()
    assert (upkeep(scene, C), outfitting.installed(scene.g, 0, "colony-ship")) == (2, ["veteran-crew"])
    assert price(scene, "raise-adviser", adviser="kosmoral", ability="kosmoral-1a") == {M: 2}
    assert price(scene, "recruit-adviser", adviser="kosmoral") == {M: 10}
