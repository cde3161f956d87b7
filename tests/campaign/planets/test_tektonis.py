import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import BAN
from starledger.domain.games.sternenkinder.campaign.state import planets
from tests.campaign.planets.colony import Colony


def damage(tektonis):
    return [it.get("damage", 0) for it in planets.in_slots(tektonis.g, tektonis.at)]


@pytest.mark.card("tektonis-1")
def test_quakes_strike_random_buildings_and_nothing_else():
    tektonis = Colony("tektonis", level=2)
    tektonis.build("money")
    tektonis.build("food")
    tektonis.station("militia")
    assert damage(tektonis.dice(1).end_round()) == [1, 0]
    assert tektonis.dice(2, 2).end_round().buildings == [("money", 1)]
    tektonis.end_round(3)
    assert (tektonis.buildings, tektonis.units, tektonis.level, tektonis.get("quake")) == ([], ["militia"], 2, 3)


@pytest.mark.card("tektonis-1")
def test_seismographs_firm_land_and_the_plates():
    tektonis = Colony("tektonis", level=2).give(0, "terraforming").put("quake", 2)
    lab, _ = tektonis.build("research"), tektonis.build("food")
    assert tektonis.do("1a").do("1b").spent() == {R: 1}
    assert damage(tektonis.end_round().put("quake", 2)) == [0, 1]
    assert damage(tektonis.act("tektonis-brace", buildings=[lab]).end_round()) == [1, 1]
    assert (tektonis.cards, tektonis.do("1c1").cards, tektonis.spent()) == (1, 2, {R: -3, M: -4})


@pytest.mark.card("tektonis-2")
def test_flexible_buildings_cost_a_money_more():
    tektonis = Colony("tektonis", 2, level=2).put("quake", 3).do("2a")
    assert tektonis.price("build", kind="factory", level=1, system=tektonis.at)[M] == 4
    tektonis.act("build", kind="food-building", system=tektonis.at)
    assert tektonis.spent() == {M: 1, F: 3, GCAP: 2}
    assert (damage(tektonis.end_round()), tektonis.get("quake")) == ([1], 4)
    assert BAN.holds(tektonis.fund(0, money=0).g, 0, item="building", kind="food-building", system=tektonis.at)


@pytest.mark.card("tektonis-2")
def test_quakes_pay_money_and_research():
    tektonis = Colony("tektonis", 2, "1c1").give(0, "advanced-exploitation", "protection-3")
    tektonis.build("food")
    tektonis.do("2b1").do("2c2").end_round()
    assert (tektonis.spent(), damage(tektonis)) == ({M: -2, R: -2}, [1])
    assert tektonis.end_round(5).get("quake") == 6


@pytest.mark.card("tektonis-3")
def test_resonators_and_flying_cities():
    tektonis = Colony("tektonis", 3, "2b1", level=2).put("quake", 4)
    tektonis.build("food", 2)
    tektonis.build("factory")
    before = tektonis.income(M)
    assert not tektonis.do("3a").can("3a")
    tektonis.do("3b2")
    assert (tektonis.spent(), tektonis.buildings, tektonis.slots) == ({R: 4, F: -6, M: -3}, [], 0)
    assert tektonis.income(M) - before == 10


@pytest.mark.card("tektonis-3")
def test_absorbers_calm_the_ground():
    tektonis = Colony("tektonis", 3, "1b 2a 2c2", level=2).put("quake", 4)
    tektonis.build("food", 2)
    tektonis.build("factory")
    tektonis.do("3c3").end_round()
    assert (tektonis.spent(), tektonis.get("quake")) == ({GCAP: 5, M: -3, R: -4 - 10}, 3)
