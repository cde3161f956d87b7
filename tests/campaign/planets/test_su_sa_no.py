import pytest

from starledger.domain.games.sternenkinder.campaign.core.actions import OFFERS
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.state import planets
from tests.campaign.front import lines
from tests.campaign.planets.colony import Colony


def storm(colony, *dice):
    """The damage of one end phase."""
    seen = len(colony.log)
    colony.dice(*dice).end_round()
    return sum(int(line.split(" takes ")[1].split()[0]) for line in colony.log[seen:] if " damage" in line)


def owed(colony):
    return [it["args"]["count"] for it in colony.g.get(OFFERS[0]) if it["action"] == "pick-resources"]


@pytest.mark.card("su-sa-no-1")
def test_the_storm_is_rolled_and_ships_and_a_fortress_shelter():
    colony = Colony("su-sa-no", level=2)
    assert ([storm(colony, 2), storm(colony, 3), storm(colony, 5, 2)], colony.top_level) == ([0, 1, 2], 2)
    colony.researcher()
    colony.build("fortress")
    assert (storm(colony.do("1a"), 6, 3), colony.top_level, colony.cards) == (1, 3, 1)


@pytest.mark.card("su-sa-no-1")
def test_chasing_the_storm_gives_research():
    colony = Colony("su-sa-no")
    colony.build("research")
    colony.researcher()
    assert (storm(colony.do("1b1"), 6, 3), colony.spent(), colony.top_level, colony.cards) == (1, {R: -4}, 3, 2)


@pytest.mark.card("su-sa-no-1", "su-sa-no-2")
def test_a_mobile_colony_turns_its_die_into_resources():
    colony = Colony("su-sa-no", level=2).give(0, "sensors-3")
    colony.build("fortress")
    colony.do("1c1")
    assert (colony.slots, colony.can("1a"), colony.spent()) == (1, False, {M: 3})
    assert (storm(colony, 5, 3, 5), owed(colony)) == (0, [2])
    colony.researcher("sensors")
    colony.researcher()
    assert (storm(colony.do("2c2"), 5, 6, 1), owed(colony)) == (0, [2 + 2 * (2 + 1 + 3 + 2 - 6)])


@pytest.mark.card("su-sa-no-2")
def test_the_storm_worsens_and_a_shield_holds_it():
    colony = Colony("su-sa-no", 2, level=3)
    assert [storm(colony, 1), storm(colony, 4, 3)] == [1, 3]
    colony.build("planetary-shield")
    assert storm(colony.do("2a"), 6, 5) == 2


@pytest.mark.card("su-sa-no-2")
def test_the_source_takes_two_stages():
    colony = Colony("su-sa-no", 2, "1b1", level=3)
    colony.researcher()
    assert not colony.take("2b2").done("2b2")
    assert colony.jump("orders").submit().done("2b2")
    assert lines(colony, "gains 10 research")


@pytest.mark.card("su-sa-no-3")
def test_the_fury_grows_and_feeds_the_travelling_cities():
    colony = Colony("su-sa-no", 3, "2c2", level=3)
    assert [storm(colony, 1, 1), storm(colony, 1, 2)] == [2, 5]
    before = colony.income(M), colony.income(R)
    colony.complete("1c1").do("3c3")
    assert (storm(colony), colony.level, colony.slots, colony.spent()) == (0, 3, 3, {M: 6, F: 6})
    assert (colony.income(M) - before[0], colony.income(R) - before[1]) == (4, 4)


@pytest.mark.card("su-sa-no-3")
def test_the_tamed_storm_spares_ships():
    colony = Colony("su-sa-no", 3, "1b1 2b2").do("3b3")
    ship = colony.researcher()
    events.event_damage(Use(colony.g, 0, "storm-vortex", args={"deck": "storm"}), [ship], hull=9)
    assert (storm(colony), colony.units, colony.spent()) == (0, ["research-ship"], {R: 5, M: 5})
    assert events.hand(colony.g, 0) == ["living-energy"]


@pytest.mark.card("su-sa-no-3")
def test_the_colony_can_flee():
    colony = Colony("su-sa-no", 3)
    refuge = colony.colony(0, "heliox")
    colony.do("3a", systems=[refuge])
    assert (colony.owner, planets.level(colony.g, refuge)) == (None, 2)
