import pytest

from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable
from starledger.domain.games.sternenkinder.campaign.state import holdings
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from tests.campaign.front import all_hit, force
from tests.campaign.planets.colony import Colony


@pytest.mark.card("neu-sylvar-1")
@pytest.mark.parametrize(("design", "count"), [("daemmerstern", 1), ("heavy-infantry", 3)])
def test_bombs_or_heavy_infantry_clear_a_slot(design, count):
    scene = Colony("neu-sylvar")
    scene.station("k1")
    scene.station(design, count - 1)
    assert (scene.can("1a"), scene.slots, scene.top_level) == (False, 0, 1)
    scene.station(design)
    assert (scene.do("1a").slots, scene.end_round().cards) == (1, 1)


@pytest.mark.card("neu-sylvar-1")
def test_timber_yields_money_by_level():
    scene = Colony("neu-sylvar", after="1a")
    assert not scene.can("1b")
    scene.build("food", 3)
    assert scene.do("1b").produced("money", by_buildings=True) == 3


@pytest.mark.card("neu-sylvar-1")
def test_treetops_give_a_slot_and_allow_one_level():
    scene = Colony("neu-sylvar")
    assert not scene.can("1c1")
    scene.give(0, "urban-planning").do("1c1").act("raise-level", system=scene.at)
    assert (scene.level, scene.top_level, scene.slots) == (2, 2, 1)


@pytest.mark.card("neu-sylvar-2")
def test_a_fire_blocks_a_free_slot_until_the_next_economy_phase_ends():
    scene = Colony("neu-sylvar", 2, "1a 1c1")
    scene.build("food")
    assert (scene.take("2a").slots, scene.jump("orders").can("2a"), scene.done("2a")) == (1, False, False)
    assert (scene.submit().slots, scene.produced("food", by_buildings=True)) == (3, 4)


@pytest.mark.card("neu-sylvar-2")
def test_with_no_free_slot_the_fire_takes_a_building():
    scene = Colony("neu-sylvar", 2, "1a 1c1")
    oldest = scene.build("money")
    scene.build("food")
    assert (scene.do("2a", building=oldest).buildings, scene.slots) == ([("food", 1)], 1)


@pytest.mark.card("neu-sylvar-2")
def test_the_sylves_bring_growth_and_provoke_heaven():
    scene = Colony("neu-sylvar", 2).do("2b1")
    assert (scene.level, scene.top_level, scene.slots, holdings.holds(scene.g, 0, "terraforming")) == (2, 3, 0, True)
    assert heaven_counter(scene.end_round(2).g) == 2


@pytest.mark.card("neu-sylvar-2")
def test_training_grounds_sell_elite_infantry():
    scene = Colony("neu-sylvar", 2, "1c1").give(0, "defence-forces").jump("politics")
    assert not scene.can("2c2")
    scene.build("culture", 2)
    assert (scene.do("2c2").spent(), "delegation" in scene.menu(0)) == ({"culture": 3}, False)
    assert [it for it in buildable(scene.g, 0) if "elite" in it] == ["elite-infantry"]
    assert scene.price("buy-unit", design="elite-infantry", system=scene.at)["food"] == 2


@pytest.mark.card("neu-sylvar-3")
def test_the_sylves_home_is_a_hub_that_brings_its_own_slot():
    scene = Colony("neu-sylvar", 3, "2b1", level=2)
    assert not scene.can("3b2")
    scene.give(0, "economic-hub").do("3b2")
    assert scene.spent() == {"food": 8, "ground-capacity": 4}
    assert (scene.buildings, scene.slots, scene.level) == ([("hub", 1)], 1, 4)
    assert heaven_counter(scene.end_round().g) == 2


@pytest.mark.card("neu-sylvar-3")
def test_culture_blooms_and_the_council_can_be_appeased():
    scene = Colony("neu-sylvar", 3, "1a 2b1 3b2", level=2)
    assert not scene.can("3b3")
    scene.build("culture", 2)
    scene.building(0, "culture-building")
    assert scene.do("3b3").income("culture") == 3 + 1 + 2 * (4 + 2) + (2 + 2)
    assert heaven_counter(scene.end_round().g) == 3
    assert scene.act("neu-sylvar-appease").spent() == {"culture": 6}
    assert heaven_counter(scene.end_round().g) == 3


@pytest.mark.card("neu-sylvar-3")
@pytest.mark.parametrize(("entrants", "scored"), [((0, 1, 2), [0, 1, 0]), ((0,), [0, 0, 0])])
def test_the_games_score_for_the_best_of_two_or_more_teams(entrants, scored):
    scene = Colony("neu-sylvar", 3, "1c1 2c2", seats=3).jump("politics")
    teams = [force(scene, seat, scene.home(seat), infantry=count) for seat, count in enumerate((1, 5, 2))]
    before = [scene.points(seat) for seat in range(3)]
    assert not scene.order(0, "neu-sylvar-3-c3").can("3c3")
    scene.until("orders")
    for seat in entrants:
        scene.order(seat, "sea-games", units=teams[seat])
    all_hit(scene).submit()
    assert [scene.points(seat) - before[seat] for seat in range(3)] == scored
    assert (len(scene.order(0, "neu-sylvar-3-c3").until("orders").order(1, "sea-games", ask="units"))) == 5
