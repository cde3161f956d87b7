import pytest

from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from tests.campaign.planets.colony import Colony


@pytest.mark.card("heliox-1")
def test_tourism_raises_the_chosen_culture_building():
    scene = Colony("heliox", level=2)
    assert not scene.can("1a")
    scene.build("culture")
    scene.do("1a", building=scene.build("culture", 2))
    assert scene.buildings == [("culture", 1), ("culture", 3)]


@pytest.mark.card("heliox-1")
def test_glass_roofs_cost_and_yield_by_level():
    scene = Colony("heliox", level=2).do("1b")
    assert (scene.spent(), scene.produced("culture")) == ({"food": 4}, 2 + 4)


@pytest.mark.card("heliox-1")
def test_the_rings_need_a_research_ship():
    scene = Colony("heliox")
    assert not scene.can("1c")
    scene.station("research-ship")
    assert scene.do("1c").spent() == {"research": -4}
    assert scene.end_round().cards == 2


@pytest.mark.card("heliox-2")
def test_a_spaceport_needs_a_level_2_shipyard():
    scene = Colony("heliox", 2, level=2)
    scene.build("shipyard")
    assert not scene.can("2a")
    scene.build("shipyard", 2)
    assert scene.do("2a").level == 3


@pytest.mark.card("heliox-2")
def test_observatories_add_half_of_research_in_culture():
    scene = Colony("heliox", 2, level=3)
    scene.build("research")
    assert not scene.can("2b")
    scene.build("research", 2)
    assert scene.do("2b").produced("culture", by_buildings=True) == 3
    scene.build("hub")
    assert scene.produced("culture", by_buildings=True) == 6


@pytest.mark.card("heliox-2")
def test_the_harvest_needs_a_transport_for_each_level():
    scene = Colony("heliox", 2, level=2)
    scene.station("transport")
    assert not scene.can("2c")
    scene.station("transport")
    assert scene.do("2c").spent() == {"food": -15}


@pytest.mark.card("heliox-3")
def test_cruises_and_advertising():
    scene = Colony("heliox", 3).do("3a").do("3b")
    assert scene.spent() == {"space-capacity": 4, "money": 15}
    assert (scene.level, scene.income("money"), scene.income("culture")) == (2, 4 + 1 + 4, 3 + 2 + 4)


@pytest.mark.card("heliox-3")
def test_the_centre_doubles_only_this_planets_votes():
    scene = Colony("heliox", 3, level=2)
    assert not scene.can("3c")
    scene.build("hub")
    before = votes(scene.g, 0)
    assert votes(scene.do("3c").g, 0) == before + 2
