import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import M, R
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.state import designs, outfitting, planets, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.planets.colony import Colony


def crystals(patria):
    return [it.get("crystal", 0) for it in planets.in_slots(patria.g, patria.at)]


def encrust(patria, kind, points, level=1):
    building = patria.build(kind, level)
    planets.change_building(patria.g, building, crystal=points)
    return building


@pytest.mark.card("patria-1")
def test_crystals_harden_an_army_and_then_destroy_it():
    patria = Colony("patria")
    staying, leaving = patria.station("infantry", 2)
    patria.end_round()
    side = line_up(patria.g, Fight(patria.at, "ground", "ground", [[1], [0]]))[1]
    assert [it.design.armour for it in side.members] == [designs.design_of(patria.g, 0, "infantry").armour + 1] * 2
    units.move_units(patria.g, [leaving], patria.at, patria.home(0))
    patria.end_round()
    assert (units.find(patria.g, staying), units.find(patria.g, leaving), patria.top_level) == (None, None, 1)


@pytest.mark.card("patria-1")
def test_an_encrusted_building_is_tough_and_idle_until_it_is_cleared():
    patria = Colony("patria")
    mine = patria.build("money")
    patria.end_round(3)
    assert (crystals(patria), patria.produced(M, by_buildings=True)) == ([3], 0)
    side = line_up(patria.g, Fight(patria.at, "bombardment", "space", [[1], [0]], planet=1))[1]
    assert side.members[0].design.hull == 5
    patria.building(0, "factory")
    patria.building(0, "shipyard")
    assert mine not in patria.order(0, "demolish", ask="building")
    patria.do("1b1").do("1a", crystals=[mine])
    assert (patria.spent(), patria.produced(M, by_buildings=True), patria.cards) == ({M: 1, R: -3}, 2, 2)
    assert not patria.can("1c1")
    assert patria.do("1a", crystals=[mine]).can("1c1")


@pytest.mark.card("patria-1")
def test_growth_is_stopped_in_two_places():
    patria = Colony("patria", level=2).put("removals", 2)
    _, newer = encrust(patria, "money", 2), encrust(patria, "research", 1)
    patria.station("tank")
    patria.do("1c1").end_round()
    assert (crystals(patria), patria.spent(), patria.top_level) == ([2, 2], {M: -2}, 3)
    patria.put("storm", 0).act("patria-restrain", bearers=[newer]).end_round()
    assert (crystals(patria), patria.spent()) == ([3, 2], {M: -3})


@pytest.mark.card("patria-2")
def test_the_storm_grows_until_a_fortress_checks_it():
    patria = Colony("patria", 2, level=2).put("storm", 3)
    patria.build("money")
    patria.end_round()
    assert (patria.buildings, patria.get("storm")) == ([], 4)
    assert patria.end_round().level == 2
    patria.build("fortress")
    assert patria.do("2a").get("storm") == 3
    assert patria.end_round().get("storm") == 3


@pytest.mark.card("patria-2")
def test_the_resonant_frequency_ends_the_storm():
    patria = Colony("patria", 2, "1b1")
    mine = encrust(patria, "money", 4)
    patria.do("2b2").do("1a", crystals=[mine] * 4).end_round()
    assert (patria.spent(), patria.get("storm"), patria.top_level, crystals(patria)) == ({R: 8, M: 2}, 0, 3, [1])


@pytest.mark.card("patria-2")
def test_the_harvest_pays_for_the_storm_and_for_each_point():
    patria = Colony("patria", 2, "1c1").put("storm", 4)
    mine = encrust(patria, "money", 2, level=2)
    assert patria.do("2c2").spent() == {M: -12, R: -12}
    patria.do("1a", crystals=[mine]).end_round()
    assert (patria.spent()[M], patria.get("storm"), patria.top_level) == (-12 + 1 - 2 - 3, 1, 3)


@pytest.mark.card("patria-3")
def test_crystal_beings_are_made_and_cannot_meet():
    patria = Colony("patria", 3, "1b1 2b2").give(0, "hypercommunication")
    mine = patria.build("money")
    patria.do("3a", crystals=[mine] * 6).do("3b3")
    assert (patria.spent(), patria.points(0), patria.units) == ({R: 12}, 1, ["crystal-being"])
    first = units.units_at(patria.g, patria.at)[0]["id"]
    units.move_units(patria.g, [first], patria.at, patria.home(0))
    patria.act("patria-being")
    assert (crystals(patria), patria.units) == ([0], ["crystal-being"])
    units.move_units(patria.g, [first], patria.home(0), patria.at)
    assert patria.submit().units == []


@pytest.mark.card("patria-3")
def test_research_stands_in_for_a_creature_that_was_found():
    patria = Colony("patria", 3, "1b1 2b2").give(0, "hypercommunication")
    events.EVENT_DECKS["nebula"].fetch(patria.g, "crystal-creature")
    assert (patria.do("3b3").spent(), patria.units) == ({R: -20}, [])


@pytest.mark.card("patria-3")
def test_the_arsenal_is_paid_in_crystals():
    patria = Colony("patria", 3, "1c1 2c2", level=2).give(0, "ships-2")
    patria.build("research", 2)
    mine, (tank,) = encrust(patria, "money", 3), patria.station("tank")
    patria.do("3c3").act("patria-arm", design="frigate", part="crystal-infector", crystals=[mine] * 2)
    patria.act("patria-clad", unit=tank)
    assert outfitting.installed(patria.g, 0, "frigate") == ["crystal-infector"]
    assert (patria.units, crystals(patria)) == (["crystal-tank"], [0, 0])
