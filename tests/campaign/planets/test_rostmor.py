import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.state import designs, planets
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.planets.colony import Colony


@pytest.mark.card("rostmor-1")
def test_rust_raises_upkeep_and_cleaners_lower_it():
    rostmor = Colony("rostmor", level=2)
    before = rostmor.upkeep(F), rostmor.upkeep(M)
    rostmor.build("food")
    rostmor.build("factory")
    assert (rostmor.upkeep(F) - before[0], rostmor.upkeep(M) - before[1]) == (1, 2)
    rostmor.station("infantry")
    assert not rostmor.can("1a")
    rostmor.station("infantry")
    before = rostmor.upkeep(F), rostmor.upkeep(M)
    assert (rostmor.do("1a").upkeep(F) - before[0], rostmor.upkeep(M) - before[1]) == (-1, -1)


@pytest.mark.card("rostmor-1")
def test_the_mine_follows_the_capacity_building():
    rostmor = Colony("rostmor")
    factory = rostmor.build("factory", 2)
    assert (rostmor.do("1b1").buildings, rostmor.slots) == ([("factory", 2), ("money", 2)], 2)
    planets.change_building(rostmor.g, factory, level=3)
    assert rostmor.submit().buildings[1] == ("money", 3)
    assert (rostmor.cards, rostmor.get("rust")) == (2, 2)


@pytest.mark.card("rostmor-1", "rostmor-2")
def test_the_soil_leads_to_an_anticorrosive():
    rostmor = Colony("rostmor").give(0, "sensors-2", "protection-3")
    rostmor.researcher("sensors")
    assert rostmor.do("1c1").end_round().spent() == {R: -9}
    before = rostmor.upkeep(M)
    rostmor.build("factory")
    assert (rostmor.can("1b1"), rostmor.upkeep(M) - before) == (False, 3)
    assert rostmor.do("2c2").upkeep(M) - before == 1
    rostmor.station("tank")
    assert "tank" in rostmor.units


@pytest.mark.card("rostmor-2")
def test_the_plague_spreads_until_steel_is_imported():
    rostmor = Colony("rostmor", 2, level=2)
    rostmor.station("tank")
    rostmor.station("infantry")
    rostmor.build("food")
    rostmor.build("food")
    assert (rostmor.units, rostmor.end_round().get("rust")) == (["infantry"], 4)
    rostmor.jump("politics").do("2a").end_round()
    assert (rostmor.get("rust"), rostmor.spent()) == (3, {M: 10})


@pytest.mark.card("rostmor-2", "rostmor-3")
def test_digging_brings_slots_and_rust():
    rostmor = Colony("rostmor", 3, "1b1", level=4).put("rust", 1)
    assert rostmor.order(0, "rostmor-2-b2", ask="kind") == ["money-building", "research-building"]
    rostmor.do("2b2", kind="research-building").do("3b3")
    assert rostmor.buildings == [("money", 1), ("research", 1), ("hub", 1)]
    assert (rostmor.slots, rostmor.get("rust"), rostmor.spent()) == (6, 5, {M: 6})
    rostmor.station("war-drones", 3)
    assert rostmor.do("3a").get("rust") == 2
    upkeep = rostmor.upkeep(F)
    assert rostmor.put("rust", 0).upkeep(F) == upkeep - 3


@pytest.mark.card("rostmor-3")
def test_rust_steel():
    rostmor = Colony("rostmor", 3, "1c1 2c2")
    rostmor.build("money", 2)
    rostmor.station("apex")
    rostmor.station("pirate-corvette")
    before, price = rostmor.income(M), rostmor.price("smuggling-network")[M]
    rostmor.do("3c3")
    assert rostmor.income(M) - before == designs.design_of(rostmor.g, 0, "apex").hull
    assert rostmor.price("smuggling-network")[M] == price - 2
    assert line_up(rostmor.g, Fight(rostmor.at, "space", "space", [[0], [1]]))[0].cards == {"rust_steel": True}
