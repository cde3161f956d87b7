import pytest

from starledger.domain.games.sternenkinder.campaign.core.bills import actions_left
from starledger.domain.games.sternenkinder.campaign.rules.voting import vote_price
from starledger.domain.games.sternenkinder.campaign.state import (
    networks,
    operatives,
    outfitting,
    relations,
)
from tests.campaign.shopping import built, discover, rich
from tests.campaign.voyage import where


@pytest.mark.card("diplomatic-corps", "jurisprudence", "secret-service")
@pytest.mark.parametrize(
    ("technology", "role", "actions"),
    [
        ("diplomatic-corps", "diplomat", [0, 0]),
        ("jurisprudence", "police-unit", [1, 0]),
        ("secret-service", "agent", [0, 1]),
    ],
)
def test_each_kind_of_operative_comes_once_for_free(technology, role, actions):
    scene = rich()
    networks.change_network(scene.g, 0, scene.tile(scene.near(0), "void"), 1)
    discover(scene, technology).order(0, f"bonus-{role}", design="research-ship-2").submit()
    place = scene.near(0) if role == "agent" else scene.home(0)
    assert [system for system, _ in operatives.operatives(scene.g, 0, role)] == [place]
    assert [actions_left(scene.g, 0, kind) for kind in ("law", "institution")] == actions


@pytest.mark.card("strategic-infiltration", "hybrid-war")
def test_infiltration_brings_a_network_and_hybrid_war_raises_it_to_4():
    scene = rich()
    assert "build-network" not in scene.menu(0)
    discover(scene, "strategic-infiltration").order(0, "bonus-network", system=scene.home(1)).next_round()
    assert "build-network" in scene.menu(0)
    assert networks.network_level(scene.g, 0, scene.home(1)) == 1
    discover(scene, "hybrid-war").order(0, "bonus-top-network").submit()
    assert (networks.network_level(scene.g, 0, scene.home(1)), actions_left(scene.g, 0, "institution")) == (4, 2)


@pytest.mark.card("interportal-community")
def test_the_interportal_community_brings_an_embassy_an_action_and_cheaper_votes():
    scene = rich()
    relations.make_contact(scene.g, 0, 1)
    discover(scene, "interportal-community").order(0, "bonus-embassy").submit()
    assert (built(scene, scene.home(1)), vote_price(scene.g, 0), actions_left(scene.g, 0, "treaty")) == (
        [("embassy", 1)],
        4,
        1,
    )


@pytest.mark.card("deep-contacts")
def test_deep_contacts_let_diplomats_go_underground_to_each_other():
    scene = rich()
    outfitting.set_parts(scene.g, 0, "research-ship", ["diplomat"])
    far = scene.tile(scene.near(0, 0, 3), "void")
    scene.unit(0, "research-ship", far)
    discover(scene, "deep-contacts").order(0, "go-underground-free", unit="research-ship-a1").submit()
    assert (where(scene, "research-ship-a1"), actions_left(scene.g, 0, "treaty")) == (far, 2)


@pytest.mark.card("celestial-law")
def test_celestial_law_strengthens_police_and_watches():
    scene = rich()
    outfitting.set_parts(scene.g, 0, "research-ship", ["police-unit"])
    colony = scene.colony(0)
    discover(scene, "celestial-law")
    for system in (colony, colony, scene.home(0)):
        scene.order(0, "bonus-watch", system=system)
    scene.submit()
    assert [networks.watch_level(scene.g, 0, it) for it in (colony, scene.home(0), scene.home(1))] == [3, 2, 0]
    assert (operatives.police(scene.g, 0, scene.home(0)), actions_left(scene.g, 0, "law")) == (4, 2)
