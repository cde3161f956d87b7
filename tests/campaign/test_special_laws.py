import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import C, M
from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.rules.laws import give_special_laws
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    holdings,
    laws,
    outfitting,
)
from tests.campaign.politics import carry, council


def with_special_laws():
    scene = council()
    give_special_laws(scene.g, 0)
    return scene


@pytest.mark.card("universal-laws")
def test_universal_laws_share_every_technology_that_is_not_paid_for():
    scene = with_special_laws().give(0, "drives-1").give(1, "ships-1", "ships-2", "energy-1")
    carry(scene, "universal-laws").order(1, "withhold", technology="ships-1").order(
        1, "withhold", technology="energy-1"
    )
    scene.submit()
    assert [len(research.technologies(scene.g, seat)) for seat in (0, 1)] == [2, 4]
    assert (holdings.holds(scene.g, 0, "ships-2"), scene.stock(1, C), laws.active_laws(scene.g)) == (True, 20, [])


@pytest.mark.card("humanitarian-law")
def test_humanitarian_law_refunds_and_bans_a_kind_of_weapon():
    scene = with_special_laws().give(1, "ships-1", "energy-1", "missiles-1", "projectile-1")
    outfitting.install(scene.g, 1, "corvette", "light-cannon")
    carry(scene, "humanitarian-law", weapon_kind="energy")
    assert (outfitting.installed(scene.g, 1, "corvette"), scene.stock(1, M)) == ([], 26)
    parts = scene.order(1, "install", design="corvette", ask="part")
    assert ("light-cannon" in parts, "missile-launcher" in parts) == (False, True)


@pytest.mark.card("outlaw-policy")
def test_an_outlawed_policy_is_refunded_and_cannot_be_adopted():
    scene = with_special_laws().give(1, "democracy")
    scene.order(1, "adopt-policy", policy="just-constitution").submit().jump("politics")
    assert "opulence" not in scene.order(0, "propose-law", law="outlaw-policy", ask="card")
    carry(scene, "outlaw-policy", card="just-constitution")
    assert "Bo gains 5 culture (Outlaw a policy)." in scene.log
    assert holdings.held(scene.g, 1, "policy") == []
    assert "just-constitution" not in scene.jump("politics").order(1, "adopt-policy", ask="policy")


def test_a_special_law_that_fails_leaves_the_game():
    scene = with_special_laws().order(0, "propose-law", law="universal-laws").submit().submit()
    assert scene.g.get(laws.SPECIAL_LAWS[0]) == ["humanitarian-law", "outlaw-policy"]
    assert decks.cards_in(scene.g, laws.LAWS.discards) == []
