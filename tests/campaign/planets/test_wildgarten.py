import pytest

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import GUARD
from starledger.domain.games.sternenkinder.campaign.state import holdings, networks, planets, units
from tests.campaign.front import lines
from tests.campaign.planets.colony import Colony


def neutrals(garden):
    return [it["design"] for it in units.units_at(garden.g, garden.at, NEUTRAL)]


def negotiate(answer, **keywords):
    garden = Colony("wildgarten", **keywords)
    garden.researcher("diplomat")
    return garden.jump("politics").do("1c1", answer=answer).jump("orders")


@pytest.mark.card("wildgarten-1", "wildgarten-2")
def test_ignored_natives_attack_and_destroy_a_weak_colony():
    garden = Colony("wildgarten")
    assert (len(neutrals(garden)), garden.top_level) == (8, 1)
    assert (garden.do("1a1").top_level, garden.can("1b1")) == (3, False)
    assert len(neutrals(garden.submit())) == 13
    assert (garden.jump("orders").submit().owner, neutrals(garden)) == (None, [])


@pytest.mark.card("wildgarten-2")
def test_beating_the_fleet_and_the_army_is_rewarded():
    garden = Colony("wildgarten", after="1a1", quick=True).end_round().overwhelm()
    garden.station("kosme-corvette", 6)
    garden.next_round()
    assert (neutrals(garden), garden.done("2a2"), garden.cards) == ([], True, 3)
    assert lines(garden, "gains 10 food")
    assert lines(garden, "gains loot worth 2")


@pytest.mark.card("wildgarten-1", "wildgarten-2")
def test_a_first_strike_brings_a_guerrilla_war():
    garden = Colony("wildgarten", level=3).overwhelm().take("1b1")
    assert (neutrals(garden), garden.spent(), garden.get("network")) == ([], {F: -10, M: -10}, 2)
    for kind in ("money", "food", "culture"):
        garden.build(kind)
    garden.dice(1).submit()
    assert (len(garden.buildings), garden.produced(M, by_buildings=True)) == (3, 0)
    garden.end_round().dice(3, 1).jump("answers")
    assert (garden.buildings, garden.produced(M, by_buildings=True)) == ([("money", 1), ("food", 1)], 0)
    garden.end_round().g.set(GUARD[0], {"limit": 5, "round": 0})
    assert (len(garden.jump("answers").buildings), len(lines(garden, "pays 5 culture and foils"))) == (2, 3)


@pytest.mark.card("wildgarten-2")
def test_police_end_the_guerrilla_war():
    garden = Colony("wildgarten", after="1b1").end_round()
    garden.researcher("police-unit")
    assert garden.jump("politics").act("wildgarten-uncover").get("network") == 1
    garden.end_round().jump("politics").act("wildgarten-uncover")
    assert all(holdings.holds(garden.g, 0, it) for it in ("jurisprudence", "celestial-law"))
    assert garden.g.get(networks.WATCHES[0]) == {garden.at: 3}
    assert lines(garden.jump("orders"), "gains 5 culture")


@pytest.mark.card("wildgarten-1")
def test_refusing_the_cult_is_ignoring_it():
    garden = negotiate("refuse")
    assert (garden.done("1a1"), garden.done("1c1"), garden.spent(), garden.buildings) == (True, False, {C: 3}, [])


@pytest.mark.card("wildgarten-1", "wildgarten-2")
def test_the_gardens_fill_each_slot_and_must_not_be_touched():
    garden = negotiate("accept").end_round()
    garden.act("raise-level", system=garden.at)
    assert (garden.buildings, len(neutrals(garden))) == ([("food", 1)] * 2, 8)
    garden.act("demolish", building=planets.in_slots(garden.g, garden.at)[0]["id"])
    assert (len(garden.buildings), len(neutrals(garden)), garden.can("2c2")) == (1, 13, False)


@pytest.mark.card("wildgarten-2", "wildgarten-3")
def test_the_audience_leads_to_the_mother_seed():
    garden = negotiate("accept", level=2).give(0, "interportal-community").end_round().do("2c2")
    garden.act("demolish", building=planets.in_slots(garden.g, garden.at)[0]["id"]).submit()
    assert (garden.buildings, len(neutrals(garden))) == ([("food", 1), ("embassy", 1)], 8)
    assert holdings.holds(garden.g, 0, "mother-seed")
    assert not garden.end_round().done("3c3")
    other = garden.colony(1, "heliox")
    garden.unit(0, "research-ship", "e5")
    garden.end_round().act("wildgarten-sow", systems=[other, garden.at])
    assert holdings.where_lies(garden.g, "mother-seed-sown") == [garden.at, other]
    assert (garden.buildings[0], len(units.army(garden.g, garden.at, 0))) == (("food", 3), 8)


def hunted(path):
    garden = Colony("wildgarten", 3, path)
    for unit in units.units_at(garden.g, garden.at):
        units.remove_unit(garden.g, unit["id"])
    return garden


@pytest.mark.card("wildgarten-3")
def test_the_raids_grow_until_a_ceasefire():
    assert hunted("2a2").put("wrath", 3).submit().owner is None
    garden = hunted("2a2").overwhelm().next_round().jump("orders")
    assert (garden.get("wrath"), garden.can("3a3"), garden.can("3b3")) == (2, False, True)
    garden.build("food", 3)
    assert garden.do("3a3").submit().get("wrath") == 2


@pytest.mark.card("wildgarten-3")
def test_burning_the_cradle_scores_and_ends_the_raids():
    garden = hunted("2b2").overwhelm().overwhelm().put("wrath", 40).take("3b3")
    assert (garden.points(0), garden.owner, len(lines(garden, "is won by"))) == (2, 0, 1)
