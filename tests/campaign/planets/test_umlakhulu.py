import pytest

from starledger.domain.games.sternenkinder.campaign.cards.planets import progress
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START
from starledger.domain.games.sternenkinder.campaign.state import planets
from tests.campaign.planets.colony import Colony


def stock(savannah, name, *points):
    for number, count in enumerate(points, 1):
        savannah.put(f"{name}-{number}", count)
    return [savannah.get(f"{name}-{number}") for number in (1, 2, 3)]


def hunt(savannah, animal, **details):
    """Stops before the end phase."""
    savannah.act("umlakhulu-hunt", animal=animal, **details)
    PHASE_START.fire_for_all(savannah.g, phase="battles")
    return savannah


@pytest.mark.card("umlakhulu-1")
def test_a_slaughtered_herd_gives_food_a_slot_and_a_slaughterhouse():
    savannah = Colony("umlakhulu")
    stock(savannah, "herd", 2, 3, 1)
    savannah.station("infantry", 2)
    assert (savannah.slots, savannah.can("1c")) == (0, False)
    assert savannah.order(0, "umlakhulu-hunt", ask="animal") == ["herd-1", "herd-3"]
    savannah.order(0, "umlakhulu-hunt", animal="herd-1").submit().jump("orders")
    assert (savannah.spent(), savannah.slots, savannah.do("1c").buildings) == ({F: -6}, 1, [("food", 2)])


@pytest.mark.card("umlakhulu-1")
def test_breeding_and_ecological_hunts():
    savannah = Colony("umlakhulu")
    before = savannah.income(C)
    savannah.do("1a").do("1b1", animal="herd-1").end_round()
    assert (stock(savannah, "herd"), savannah.spent(), savannah.income(C) - before) == ([2, 2, 1], {F: 6}, 2)
    stock(savannah, "lions", 0, 0, 0)
    assert stock(savannah.act("umlakhulu-breed", herd="herd-1").end_round(), "herd") == [3, 2, 1]
    savannah.build("factory")
    assert savannah.income(C) == before


@pytest.mark.card("umlakhulu-2")
def test_lions_eat_move_on_and_starve():
    savannah = Colony("umlakhulu")
    stock(savannah, "herd", 1, 4, 5)
    progress.reveal(savannah.use, 2)
    assert stock(savannah, "lions") == [1, 2, 3]
    savannah.end_round()
    assert (stock(savannah, "herd"), stock(savannah, "lions")) == ([0, 2, 2], [0, 5, 4])
    savannah.end_round()
    assert (stock(savannah, "herd"), stock(savannah, "lions"), savannah.slots) == ([0, 0, 0], [0, 1, 1], 3)


@pytest.mark.card("umlakhulu-2")
def test_the_wanda_hunt_for_meat_and_furs():
    savannah = Colony("umlakhulu", 2)
    stock(savannah, "herd", 4, 1, 1)
    savannah.station("infantry", 2)
    savannah.do("2c").do("2a", animals=["herd-2", "lions-1"])
    assert savannah.spent() == {C: 3, M: 6 - 4, F: -4}
    assert hunt(savannah, "herd-1").spent() == {C: 3, M: 2 - 4, F: -16}


@pytest.mark.card("umlakhulu-2")
def test_repopulation_keeps_slaughtered_points():
    savannah = Colony("umlakhulu", 2).put("done", ["1b1"])
    stock(savannah, "herd", 3, 0, 0)
    savannah.station("tank", 3)
    savannah.build("research")
    hunt(savannah.do("2b2"), "herd-1", spared=2)
    assert (stock(savannah, "herd"), savannah.spent()) == ([2, 0, 0], {F: -9, R: 6})


@pytest.mark.card("umlakhulu-3")
def test_cloning_and_the_balance():
    savannah = Colony("umlakhulu", 3, "2b2").do("3a")
    savannah.do("3b3", animal="herd-1", amount=2).end_round()
    assert (stock(savannah, "herd"), savannah.spent()) == ([3, 1, 1], {R: 14, C: -2})


@pytest.mark.card("umlakhulu-3")
def test_the_zoo_yields_while_its_building_stands():
    savannah = Colony("umlakhulu", 3, level=4)
    stock(savannah, "lions", 3)
    savannah.station("tank", 3)
    building = savannah.build("culture")
    before = savannah.income(C)
    hunt(savannah.do("3c"), "lions-1", caged=2)
    assert (savannah.income(C) - before, savannah.spent(), savannah.get("lions-1")) == (4, {F: -1}, 0)
    planets.remove_building(savannah.g, building)
    assert savannah.income(C) == before - 2
