import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, systems, units
from tests.campaign.front import all_hit
from tests.campaign.planets.colony import Colony


def calm(cards, after="", **keywords):
    """Without the radiation that came with the second card."""
    scene = Colony("kryox", cards, after, **keywords).act("kryox-radiation", loss="food")
    return scene.fund(0, 50)


@pytest.mark.card("kryox-1", "kryox-3")
def test_sterilisation_leaves_only_the_buildings():
    scene = Colony("kryox")
    scene.build("research", 2)
    scene.station("infantry")
    scene.unit(1, "k1", scene.at)
    assert (scene.top_level, scene.end_round(5).owner) == (1, 0)
    assert (scene.end_round().owner, scene.units) == (None, [])
    planets.found_colony(scene.g, 1, scene.at)
    assert (scene.produced("research"), scene.get("countdown")) == (3 + 4, 6)


@pytest.mark.card("kryox-1", "kryox-2")
def test_habitat_and_dome_each_buy_a_level():
    scene = calm(2).do("1a").do("2a")
    assert (scene.level, scene.spent(), scene.end_round().cards) == (3, {"money": 12, "food": 12}, 2)


@pytest.mark.card("kryox-1")
def test_the_signature_is_studied_like_an_anomaly():
    scene = Colony("kryox").give(0, "welle").take("1b1").jump("orders")
    assert not scene.done("1b1")
    scene.station("research-ship")
    assert (scene.submit().spent()["research"], favour(scene.g, 0, "welle"), scene.cards) == (-10, 1, 2)


@pytest.mark.card("kryox-1", "kryox-2")
def test_welles_complex_costs_no_upkeep_and_can_be_finished():
    scene = Colony("kryox").give(0, "welle")
    scene.station("heavy-infantry", 6)
    upkeep = scene.upkeep("food")
    all_hit(scene).take("1c1").jump("orders")
    assert (scene.buildings, scene.upkeep("food") <= upkeep, favour(scene.g, 0, "welle")) == (
        [("research", 3)],
        True,
        1,
    )
    assert (scene.do("2c2").spent()["research"], scene.produced("research"), favour(scene.g, 0, "welle")) == (15, 11, 2)


@pytest.mark.card("kryox-2")
@pytest.mark.parametrize(
    ("loss", "left"), [("ground-units", (50, 2, ["tank"])), ("food", (45, 2, None)), ("colony-level", (50, 1, None))]
)
def test_each_fall_of_the_countdown_takes_a_toll(loss, left):
    scene = Colony("kryox", 2, level=2)
    scene.station("tank")
    scene.station("infantry", 2)
    before = scene.units
    assert (scene.get("countdown"), "submit" in scene.prompt(0).options) == (5, False)
    scene.act("kryox-radiation", loss=loss)
    assert (scene.stock(0, "food"), scene.level, scene.units) == (*left[:2], left[2] or before)
    assert "kryox-radiation" in scene.jump("end").menu(0)


@pytest.mark.card("kryox-2")
def test_ice_chambers_end_the_toll_and_allow_one_level():
    scene = calm(2, "1b1")
    assert not scene.can("2b2")
    assert scene.give(0, "terraforming").do("2b2").spent() == {"money": 6}
    assert (scene.act("raise-level", system=scene.at).level, scene.top_level) == (2, 2)
    assert ("kryox-radiation" in scene.jump("end").menu(0), scene.get("countdown")) == (False, 4)


@pytest.mark.card("kryox-3")
def test_kryox_can_be_evacuated():
    scene = calm(3)
    heliox = scene.colony(0, "heliox")
    assert (scene.do("3a", systems=[heliox]).owner, planets.level(scene.g, heliox)) == (None, 2)


@pytest.mark.card("kryox-3")
def test_the_core_is_a_singularity_worth_one_point():
    scene = calm(3, "1b1 2b2").give(0, "exotic-mining")
    assert not scene.can("3b3")
    (ship,) = scene.station("research-ship")
    assert (scene.do("3b3").end_round(6).owner, scene.top_level) == (0, 3)
    units.move_units(scene.g, [ship], scene.at, scene.tile("e3", "void"))
    before = scene.points(0)
    scene.order(0, "set-off-singularity").submit()
    assert (scene.points(0) - before, systems.tile(scene.g, "e3")) == (1, "black-hole")


@pytest.mark.card("kryox-3")
def test_ixiox_spends_its_charges_within_a_shrinking_range():
    scene = calm(3, "1c1 2c2")
    before = scene.points(0)
    assert (scene.do("3c3").spent(), scene.points(0) - before) == ({"research": 10, "ground-capacity": 6}, 1)
    assert (scene.end_round().get("countdown"), scene.top_level) == (5, 3)
    near, far = (
        next(it for it in systems.SYSTEMS if systems.distance(it, scene.at) == steps and not systems.tile(scene.g, it))
        for steps in (2, 3)
    )
    scene.colony(1, "heliox", 2, near)
    scene.unit(1, "k1", scene.tile(far, "void"))
    scene.put("countdown", 3)
    assert scene.order(0, "kryox-ixiox", effect="level", ask="system") == [near, scene.at]
    scene.act("kryox-ixiox", effect="ships", system=far)
    assert far not in scene.order(0, "kryox-ixiox", effect="ships", ask="system")
    scene.act("kryox-ixiox", effect="level", system=near).act("kryox-ixiox", effect="research")
    assert "kryox-ixiox" not in scene.menu(0)
    scene.submit()
    assert (units.units_at(scene.g, far), planets.level(scene.g, near), scene.spent()["research"]) == ([], 1, 3)
    assert [(it["other"], it["kind"]) for it in scene.g.get(relations.CAUSES[1])] == [(0, 3)]
