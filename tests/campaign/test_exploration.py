from collections import Counter

import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import INSTITUTION_ACTED
from starledger.domain.games.sternenkinder.campaign.rules import events, exploration, laws
from starledger.domain.games.sternenkinder.campaign.rules.black_market import DISPLAY, black_market_cards
from starledger.domain.games.sternenkinder.campaign.state import (
    holdings,
    ledger,
    networks,
    planets,
    relations,
    routes,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.outposts import outposts
from starledger.domain.games.sternenkinder.campaign.state.requests import REQUESTS
from tests.campaign.scene import Scene
from tests.campaign.voyage import deck_order, fill_bag, meet, move, neutrals, scout, stack, wait, where


@pytest.mark.rule("SKC-07", "SKC-09")
@pytest.mark.parametrize(("seats", "places"), [(2, [2, 14]), (5, [2, 7, 11, 17, 21]), (6, [2, 6, 10, 14, 18, 22])])
def test_only_the_centre_and_the_home_worlds_start_revealed(seats, places):
    scene = Scene(seats)
    assert systems.revealed(scene.g) == {"e5": "centre"} | {systems.RINGS[4][place]: "home" for place in places}
    assert len({scene.home(seat) for seat in range(seats)}) == seats


@pytest.mark.rule("SKC-08")
def test_the_map_has_61_systems_in_four_rings():
    assert [len(ring) for ring in systems.RINGS] == [1, 6, 12, 18, 24]
    assert [systems.by_distance(ring[0], 2, 4, 6) for ring in systems.RINGS[1:]] == [6, 6, 4, 2]


@pytest.mark.rule("SKC-10", "SKC-11", "SKC-13")
def test_the_bag_the_event_decks_and_the_display_are_complete():
    scene = Scene()
    bag = Counter()
    for tile, count in scene.g.get(exploration.BAG).items():
        bag["planet" if tile in systems.NAMED_PLANETS else tile] += count
    others = {"asteroids": 12, "nebula": 12, "void": 7, "anomaly": 9, "storm": 4, "black-hole": 2, "supernova": 2}
    assert bag == {"planet": 18} | others
    assert [len(deck_order(scene, deck)) for deck in events.EVENT_DECKS] == [11, 15, 16, 7, 7, 5]
    assert len(scene.g.get(DISPLAY)) == 1


@pytest.mark.rule("SKC-12", "SKC-14")
def test_a_player_starts_with_a_home_world_two_research_ships_and_5_of_each():
    scene = Scene()
    g, home = scene.g, scene.home(0)
    assert (planets.level(g, home), [unit["design"] for unit in units.units_at(g, home)]) == (3, ["research-ship"] * 2)
    assert [scene.stock(0, good) for good in (M, F, R, C)] == [5, 5, 5, 5]
    assert len(g.pieces(laws.LAW_HAND[0])) == 2
    assert list(ledger.income(g, 0).values()) == [4, 4, 4, 3, 4, 2]
    scene.colony(0, "ukufa")
    assert list(ledger.income(g, 0).values()) == [6, 4, 7, 3, 4, 2]


@pytest.mark.rule("SKC-109", "SKC-112", "SKC-113", "SKC-114")
def test_a_new_system_draws_its_tile_and_one_event_which_goes_to_the_hand():
    scene = Scene()
    fill_bag(scene, "asteroids")
    stack(scene, "asteroids", "ore-vein", "ice-swarm")
    target = scene.near(0)
    move(scene, 0, scout(scene), target)
    move(scene, 0, scout(scene, index=1), target)
    assert (systems.tile(scene.g, target), scene.g.get(exploration.BAG)) == ("asteroids", {})
    assert (events.hand(scene.g, 0), scene.stock(0, M)) == (["ore-vein"], 9)


@pytest.mark.rule("SKC-109", "SKC-110")
@pytest.mark.parametrize(
    ("tile", "beside"),
    [("storm", "home"), ("supernova", "home"), ("supernova", "centre"), ("supernova", "supernova"), ("otso", "ruin")],
)
def test_with_no_legal_tile_a_system_is_a_void_without_an_event(tile, beside):
    scene = Scene()
    fill_bag(scene, tile)
    scene.tile("b6", beside)
    exploration.reveal(scene.g, 0, "c6")
    assert (systems.tile(scene.g, "c6"), scene.g.get(events.WAITING)) == ("void", {})


@pytest.mark.rule("SKC-109")
def test_the_third_reveal_is_a_planet_if_none_was_before():
    scene = Scene().dice(1, 1, 1)
    fill_bag(scene, *["nebula"] * 9, "otso")
    for system in ("b6", "c6", "d6"):
        exploration.reveal(scene.g, 0, system)
    assert [systems.tile(scene.g, it) for it in ("b6", "c6", "d6")] == ["nebula", "nebula", "otso"]


@pytest.mark.rule("SKC-110", "SKC-111", "SKC-114")
def test_three_event_cards_buy_a_planet_which_can_be_settled_at_once():
    scene = Scene().give(0, "ore-vein", "ore-vein", "hermits")
    fill_bag(scene, *["nebula"] * 50, "otso")
    move(scene, 0, scene.unit(0, "colony-ship"), scene.near(0), finding="planet", task="settle")
    assert (planets.colonies(scene.g, 0), events.hand(scene.g, 0)) == ([scene.near(0)], [])


@pytest.mark.rule("SKC-112")
def test_a_supernova_sends_the_explorer_back():
    scene = Scene()
    fill_bag(scene, "supernova")
    ship = scene.unit(0, "kynzai", scene.tile("b6", "void"))
    assert (where(move(scene, 0, ship, "c6"), ship), systems.tile(scene.g, "c6")) == ("b6", "supernova")


@pytest.mark.rule("SKC-112", "SKC-113")
def test_a_dangerous_system_draws_for_each_group_and_the_card_goes_under():
    scene = Scene()
    meet(scene, "weak-ion-storm", "apex")
    meet(scene, "storm-vortex", "apex")
    assert deck_order(scene, "storm")[-2:] == ["weak-ion-storm", "storm-vortex"]


@pytest.mark.rule("SKC-115")
def test_event_damage_adds_up_bypasses_absorption_and_is_capped_by_heavy_armour():
    scene = Scene()
    use = Use(scene.g, 0)
    absorbing, heavy = scene.unit(0, "silk-oracle"), scene.unit(0, "kosme-cruiser")
    events.event_damage(use, [absorbing], energy=1)
    events.event_damage(use, [heavy], projectile=3)
    events.event_damage(use, [heavy], projectile=3)
    assert [units.find(use.g, it)[1]["damage"] for it in (absorbing, heavy)] == [{"hull": 1}, {"armour": 1, "hull": 1}]
    assert "damage" not in units.find(scene.next_round().g, heavy)[1]


@pytest.mark.rule("SKC-116", "SKC-117")
def test_an_anomaly_waits_for_a_research_ship_and_each_player_studies_alone():
    scene = Scene()
    meet(scene, "derelict-cruiser", "kynzai")
    assert holdings.lying(scene.g, "d6") == []
    move(scene, 0, scene.unit(0, "research-ship", "c6"), "d6")
    scene.unit(0, "research-ship", "d6")
    scene.unit(1, "research-ship", "d6")
    assert holdings.lying(wait(scene).g, "d6") == ["derelict-cruiser"]
    winner = scene.g.players[0]
    assert holdings.holders(wait(scene).g, "derelict-cruiser") == [winner]
    assert systems.tile(scene.g, "d6") == "void"


@pytest.mark.rule("SKC-118")
def test_sensors_look_first_and_the_event_waits():
    scene = Scene()
    fill_bag(scene, "asteroids")
    stack(scene, "asteroids", "ore-vein")
    ship = scene.unit(0, "research-ship", parts=["sensors"])
    move(scene, 0, ship, scene.near(0), avoid=["asteroids"])
    assert (where(scene, ship), events.hand(scene.g, 0)) == (scene.home(0), [])
    assert events.hand(move(scene, 0, ship, scene.near(0)).g, 0) == ["ore-vein"]


@pytest.mark.rule("SKC-114")
@pytest.mark.parametrize(("second", "asked"), [("ice-swarm", True), ("rust-armada", False)])
def test_improved_sensors_pick_among_two_events_but_cannot_avoid_neutrals(second, asked):
    scene = Scene()
    stack(scene, "asteroids", second)
    meet(scene, "ore-vein", "aragut")
    if asked:
        scene.order(0, "pick-event", card=second).submit()
    assert (
        f"Ada gains {CARDS[second].name}." in scene.log
        or f"{CARDS[second].name} now lies at Asteroids (d6)." in scene.log
    )
    assert "Ada gains Ore vein." not in scene.log


@pytest.mark.rule("SKC-86")
def test_a_watch_detects_a_cloaked_ship():
    scene = Scene()
    networks.change_watch(scene.g, 1, scene.tile("d6", "void"), 1)
    ship = scene.unit(0, "gate-cruiser", scene.tile("c6", "void"))
    assert not units.is_hidden(move(scene, 0, ship, "d6").g, *units.find(scene.g, ship))


@pytest.mark.rule("SKC-50")
def test_an_outpost_passes_to_a_warship_that_controls_its_system():
    scene = Scene()
    meet(scene, "mining-company")
    scene.order(0, "found-mining-company").submit()
    scene.unit(1, "research-ship", "d6")
    assert len(outposts(scene.next_round().g, 0)) == 1
    scene.unit(1, "kynzai", "d6")
    assert [ledger.income(scene.next_round().g, seat)[M] for seat in (0, 1)] == [4, 6]
    assert [cause["kind"] for cause in scene.g.get(relations.CAUSES[0])] == [2]


@pytest.mark.rule("SKC-124", "SKC-125")
def test_each_investor_pays_once_to_all_who_have_met_the_request():
    scene = Scene().fund(0, 0).fund(1, 0)
    g = scene.g
    g.set(REQUESTS, REQUESTS.default)
    colony = scene.colony(0, level=2)
    scene.colony(1, "otso", level=2)
    g.set(routes.ROUTES[0], {colony: routes.ROUTE})
    scene.give(0, "quantum-tunnel", "star-charts", "veterans-council").give(1, "kosmoral")
    scene.unit(1, "kynzai", "e5")
    INSTITUTION_ACTED.fire(g, 1, act="state-visit", illegal=False, system=colony, other=0, succeeded=True)
    scene.jump("end")
    assert [[scene.stock(seat, it) for it in (M, F, R, C)] for seat in (0, 1)] == [[6, 6, 6, 4], [6, 6, 0, 6]]
    assert (len(black_market_cards(scene.g, 1)), scene.g.get(REQUESTS)) == (1, [])


@pytest.mark.rule("SKC-126", "SKC-127")
def test_the_centre_is_guarded_and_scores_at_every_second_check_in_a_row():
    scene = Scene()
    assert sorted(neutrals(scene, "e5")) == ["cult-corvette", "cult-destroyer", "cult-fighter", "cult-frigate"]
    for unit in units.units_at(scene.g, "e5", NEUTRAL):
        units.remove_unit(scene.g, unit["id"])
    scene.unit(0, "research-ship", "e5")
    assert scene.jump("end").jump("end").points(0) == 0
    scene.unit(0, "kynzai", "e5")
    assert [scene.jump("end").points(0) for _ in range(4)] == [0, 1, 1, 2]
