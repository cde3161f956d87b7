import pytest

from starledger.domain.games.sternenkinder.campaign.cards.events.quests import has_storm_eye
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M
from starledger.domain.games.sternenkinder.campaign.points import ENTERED
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.state import fights, planets, units
from tests.campaign.front import lines
from tests.campaign.planets.colony import Colony
from tests.campaign.voyage import stack


@pytest.mark.card("quasrimal-1")
def test_thirst_drinks_the_water_and_then_does_damage():
    desert = Colony("quasrimal", level=2)
    desert.build("food", 2)
    desert.build("money")
    assert desert.do("1a", amount=6).end_round().get("water") == 2
    desert.end_round()
    assert (desert.get("water"), desert.buildings, desert.spent(), desert.cards) == (0, [("food", 2)], {F: 6}, 1)
    assert lines(desert, "takes 3 damage")


@pytest.mark.card("quasrimal-1")
def test_springs_and_irrigation():
    desert = Colony("quasrimal").give(0, "sensors-2").put("water", 5)
    desert.build("food", 2)
    assert not desert.can("1b")
    desert.researcher("sensors")
    desert.do("1b").do("1c").end_round()
    assert (desert.get("water"), desert.spent(), desert.cards) == (5 - 2 + 2 - 1, {M: 3}, 2)
    assert desert.price("raise-level", system=desert.at) == {F: 4}


@pytest.mark.card("quasrimal-2")
def test_pirates_steal_water_until_they_are_befriended():
    desert = Colony("quasrimal", 2).put("water", 9)
    assert desert.end_round().get("water") == 6
    assert not planets.is_blockaded(desert.g, 0, desert.at)
    assert not desert.can("2a1")
    desert.researcher("diplomat")
    assert desert.do("2a1").units == ["research-ship"]


@pytest.mark.card("quasrimal-2")
def test_a_clan_gains_the_pirates():
    desert = Colony("quasrimal")
    install_government(desert.g, 0, "kleptocracy")
    desert.give(0, "syndicate").complete("1b").end_round()
    assert [it["owner"] for it in units.units_at(desert.g, desert.at)] == [0, 0]
    assert (favour(desert.g, 0, "syndicate"), desert.can("2a1"), desert.can("2b1")) == (1, True, False)


@pytest.mark.card("quasrimal-2")
@pytest.mark.parametrize("as_option", [True, False])
def test_wiping_out_the_pirates_gives_water_and_loot(as_option):
    desert = Colony("quasrimal", 2, quick=True)
    desert.station("kosme-corvette", 3)
    if as_option:
        desert.order(0, "quasrimal-2-b1")
    else:
        fights.order_attack(desert.g, 0, desert.at, "attack-neutrals")
    desert.next_round()
    assert (desert.done("2b1"), desert.get("water"), desert.units) == (True, 2, ["kosme-corvette"] * 3)
    assert lines(desert, "gains loot worth 3")


@pytest.mark.card("quasrimal-2")
def test_the_oasis_gives_water_and_culture():
    desert = Colony("quasrimal", 2, "2a1").give(0, "terraforming").put("water", 7)
    before = desert.income(C)
    assert (desert.do("2c").end_round().get("water"), desert.income(C) - before) == (5, 2)
    assert desert.put("water", 20).income(C) - before == 6


def find_treasure(desert, seat, systems):
    for system in systems:
        ship = units.place_unit(desert.g, seat, desert.tile(system, "asteroids"), "research-ship")
        ENTERED.fire(desert.g, seat, system=system, units=[ship], origin="")


@pytest.mark.card("quasrimal-3")
def test_the_treasure_is_the_true_storm_eye():
    desert = Colony("quasrimal", 3, "2a1", quick=True).do("3a2")
    find_treasure(desert, 1, ["e4", "e3", "e6"])
    assert has_storm_eye(desert.g, 1)
    find_treasure(desert, 0, ["e4", "e3"])
    assert (desert.get("water"), has_storm_eye(desert.g, 0), has_storm_eye(desert.g, 1)) == (8, True, False)
    stack(desert, "storm", "strong-particle-storm")
    desert.station("kosme-corvette")
    desert.unit(NEUTRAL, "pirate-corvette", desert.at)
    desert.until("tactics").order(0, "true-storm-eye").next_round()
    assert lines(desert, "calls up Strong particle storm")
    assert desert.units == ["kosme-corvette"]
    assert lines(desert, "True storm eye")
    desert.unit(NEUTRAL, "pirate-corvette", desert.at)
    assert len(lines(desert.jump("battles"), "calls up")) == 1
    assert "true-storm-eye" not in desert.menu(0)


@pytest.mark.card("quasrimal-3")
def test_the_hideout_can_be_stormed_until_a_defeat():
    desert = Colony("quasrimal", 3, "2b1").overwhelm().take("3b2")
    assert desert.get("water") == 3 + 7 - 1 - 2
    assert len(lines(desert, "(Hold the line)", "(Air superiority)", "(Across the river)")) == 2
    assert desert.spent()[F] in (-30, -32)
    desert = Colony("quasrimal", 3, "2b1")
    desert.station("militia")
    assert not desert.take("3b2").overwhelm().jump("orders").can("3b2")


@pytest.mark.card("quasrimal-3")
def test_the_green_desert_has_no_thirst():
    desert = Colony("quasrimal", 3, "2a1").put("water", 10)
    desert.build("food")
    desert.do("3c").end_round()
    assert [desert.produced(good, by_buildings=True) for good in (F, M)] == [4, 2]
    assert desert.get("water") == 0
    assert not lines(desert, "damage")
