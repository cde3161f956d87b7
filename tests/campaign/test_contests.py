import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED
from starledger.domain.games.sternenkinder.campaign.rules import exploration
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    holdings,
    laws,
    planets,
    systems,
    units,
    voyages,
)
from tests.campaign.politics import end_round, under
from tests.campaign.voyage import fill_bag, void, where


def enter_manoeuvres(scene, seat, team, money, force="fleet"):
    stake = {"money_share": money, "food_share": 0, "research_share": 0, "culture_share": 0}
    return scene.order(seat, "manoeuvres", force=force, team=team, **stake)


@pytest.mark.card("joint-manoeuvres")
def test_the_winners_of_joint_manoeuvres_share_the_stakes_and_nobody_loses_a_ship():
    scene = under("joint-manoeuvres", 3)
    ships = [scene.unit(0, "buryja") for _ in range(3)] + [scene.unit(1, "kynzai"), scene.unit(2, "kynzai")]
    for seat, team, money in ((0, "red", 4), (1, "blue", 7), (2, "red", 0)):
        enter_manoeuvres(scene, seat, team, money)
    scene.submit()
    assert [line for line in scene.log if " gains " in line] == [
        "Ada gains 8 money (Joint manoeuvres).",
        "Cy gains 3 money (Joint manoeuvres).",
    ]
    assert ["pick-resources" in scene.menu(seat) for seat in range(3)] == [True, False, True]
    assert all(where(scene, ship) and ship in voyages.engaged(scene.g, 0) for ship in ships)


@pytest.mark.card("joint-manoeuvres")
def test_stakes_return_if_the_manoeuvres_find_no_opponent():
    scene = enter_manoeuvres(under("joint-manoeuvres"), 0, "red", 9).submit()
    assert scene.stock(0, M) == 24


def judged(scene):
    return end_round(end_round(scene))


@pytest.mark.rule("SKC-95")
@pytest.mark.card("parades")
def test_parades_reward_the_three_largest_forces_at_home_a_round_later():
    scene = under("parades", 4)
    for seat, count in enumerate((4, 3, 2, 0)):
        scene.give(seat, "ships-1", "energy-1")
        for _ in range(count):
            scene.unit(seat, "infantry")
    scene.unit(2, "buryja", void(scene, 2))
    assert end_round(scene).points(0) == 0
    end_round(scene)
    assert (scene.points(0), scene.menu(1).count("prize-part"), scene.stock(2, F), scene.stock(3, F)) == (1, 3, 22, 20)
    scene.order(0, "prize-unit", design="corvette").submit()
    assert units.fleet(scene.g, scene.home(0), 0)[-1]["design"] == "corvette"
    assert decks.cards_in(scene.g, laws.LAWS.discards) == ["parades"]


@pytest.mark.rule("SKC-95")
def test_tied_players_take_the_lower_place_and_a_score_of_0_wins_nothing():
    scene = under("parades", 3)
    for seat in (0, 1):
        scene.unit(seat, "infantry")
    assert [line for line in judged(scene).log if "takes place" in line] == [
        f"{name} takes place 2 in Interportal parades, with 1." for name in ("Bo", "Ada")
    ]


@pytest.mark.card("welle-expo")
def test_the_welle_expo_counts_systems_and_anomalies():
    scene = under("welle-expo", 3)
    fill_bag(scene, *["void"] * 3)
    ANOMALY_STUDIED.fire(scene.g, 0, system=scene.near(0), card="welle-expeditions")
    for seat, index in ((0, 0), (1, 0), (1, 1), (2, 0)):
        exploration.reveal(scene.g, seat, scene.near(seat, index))
    judged(scene).order(0, "prize-tunnel", system=scene.near(2)).order(1, "prize-technology", technology="drives-1")
    assert (scene.points(0), scene.stock(2, R)) == (1, 21)
    scene.submit()
    assert (systems.tile(scene.g, scene.near(2)), holdings.holds(scene.g, 1, "drives-1")) == ("quantum-tunnel", True)


@pytest.mark.card("economic-forum")
def test_the_economic_forum_counts_payments_of_two_rounds_in_threes():
    scene = under("economic-forum", 3)
    colonies = [scene.colony(seat, tile) for seat, tile in enumerate(("otso", "ruin", "bastion"))]
    scene.building(0, "hub")
    for payments in ((5, 8, 3), (6, 0, 0)):
        scene.jump("orders")
        for seat, amount in enumerate(payments):
            if amount:
                scene.order(seat, "forum-payment", resource=R, amount=amount)
        scene.next_round()
    assert ([scene.stock(seat, R) for seat in range(3)], scene.points(0)) == ([9, 12, 17], 1)
    scene.order(0, "prize-hub", system=colonies[0]).order(1, "prize-level").order(2, "prize-building", kind="factory")
    scene.submit()
    assert (len(planets.buildings_of(scene.g, 0, "hub")), holdings.holds(scene.g, 0, "economic-hub")) == (2, True)
    assert (planets.level(scene.g, colonies[1]), len(planets.active(scene.g, colonies[2], "factory"))) == (2, 1)
