import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, events
from starledger.domain.games.sternenkinder.campaign.rules.government import government_of
from starledger.domain.games.sternenkinder.campaign.state import decks, holdings, ledger, systems, units
from tests.campaign.scene import Scene
from tests.campaign.voyage import deck_order, meet, stack, wait, where


def study(scene, card, stages=1, **keywords):
    (ship,) = meet(scene, card, **keywords)
    wait(scene, stages)
    return ship


@pytest.mark.card("academy-ship")
def test_the_academy_ship_teaches_the_next_step_in_politics():
    scene = Scene()
    study(scene, "academy-ship", 2)
    assert holdings.held(scene.g, 0, "technology") == ["political-philosophy"]
    scene = Scene().give(0, "political-philosophy")
    study(scene, "academy-ship", 2)
    assert holdings.holds(scene.g, 0, "political-vision")
    scene = Scene().give(0, "political-philosophy", "political-vision").fund(0, 0)
    study(scene, "academy-ship", 2)
    scene.order(0, "academy-reform", reform="government").order(0, "academy-government", government="lobbyocracy")
    assert government_of(scene.submit().g, 0) == "lobbyocracy"


@pytest.mark.card("ghost-transmission")
def test_the_transmission_waits_until_another_player_knows_more_and_works_once():
    scene = Scene()
    study(scene, "ghost-transmission", 2)
    assert "ghost-transmission" not in scene.menu(0)
    scene.give(1, "energy-1", "energy-2", "drives-1")
    assert sorted(scene.order(0, "ghost-transmission", ask="technology")) == ["drives-1", "energy-1"]
    scene.order(0, "ghost-transmission", technology="energy-1").submit()
    assert holdings.holds(scene.g, 0, "energy-1")
    assert "ghost-transmission" not in scene.menu(0)


@pytest.mark.card("the-traveller")
def test_the_traveller_leads_through_a_storm_to_a_black_hole():
    scene = Scene()
    study(scene, "the-traveller")
    study(scene, "the-traveller", deck="storm", system="c7", seat=1)
    assert (scene.stock(0, R), scene.stock(1, R), systems.tile(scene.g, "c7")) == (7, 7, "storm")
    study(scene, "the-traveller", deck="black-hole", system="b6")
    assert (scene.points(0), events.hand(scene.g, 0)) == (1, ["the-traveller"])
    assert [unit["design"] for unit in units.fleet(scene.g, "b6", 0)] == ["research-ship", "traveller"]
    assert ledger.upkeep(scene.g, 0)[M] == 0


@pytest.mark.card("neutron-flash")
def test_the_flash_destroys_a_civilian_ship_in_range_or_gives_research():
    scene = Scene()
    near, _ = scene.unit(1, "colony-ship", "g4"), scene.unit(1, "colony-ship", "h4")
    for _, ship in units.research_ships(scene.g, 1):
        units.remove_unit(scene.g, ship["id"])
    study(scene, "neutron-flash")
    assert scene.order(0, "neutron-flash", ask="unit") == [near]
    assert scene.order(0, "neutron-flash").submit().stock(0, R) == 5
    assert where(scene, near) is None
    scene = Scene()
    scene.unit(1, "colony-ship", "g4")
    study(scene, "neutron-flash")
    assert scene.submit().stock(0, R) == 9


@pytest.mark.card("quantum-tunnel")
def test_a_tunnel_replaces_its_anomaly():
    scene = Scene()
    study(scene, "quantum-tunnel")
    assert (systems.tile(scene.g, "d6"), scene.stock(0, R)) == ("quantum-tunnel", 9)


@pytest.mark.card("stasis-pod")
@pytest.mark.parametrize("wakes", [True, False])
def test_the_sleeper_joins_or_leaves_half_the_price(wakes):
    scene = Scene()
    for adviser in decks.cards_in(scene.g, advisers.ADVISERS.pile):
        if adviser != "uha-board":
            decks.move(scene.g, adviser, advisers.ADVISERS.pile, advisers.ADVISERS.out)
    study(scene, "stasis-pod", 3)
    if wakes:
        assert advisers.advisers(scene.order(0, "wake-adviser").submit().g, 0) == ["uha-board"]
    else:
        assert scene.submit().order(0, "pick-resources", ask="money_share") == [0, 1, 2, 3]


@pytest.mark.card("dying-star")
def test_a_dying_star_becomes_a_supernova_if_studied_and_else_a_black_hole():
    scene = Scene()
    scene.tile("d7", "nebula")
    ship = study(scene, "dying-star")
    scene.order(0, "flee-supernova", system="d7").submit()
    assert (systems.tile(scene.g, "d6"), where(scene, ship), scene.stock(0, R)) == ("supernova", "d7", 11)
    scene = Scene()
    (ship,) = meet(scene, "dying-star")
    units.remove_unit(scene.g, ship)
    assert [systems.tile(scene.g, "d6"), systems.tile(wait(scene).g, "d6")] == ["anomaly", "black-hole"]


@pytest.mark.card("star-charts")
def test_star_charts_draw_two_events():
    scene = Scene()
    stack(scene, "asteroids", "ore-vein", "ice-swarm")
    study(scene, "star-charts")
    scene.order(0, "read-charts", decks=["asteroids", "asteroids"]).submit()
    assert (scene.stock(0, M), scene.stock(0, F)) == (11, 11)


@pytest.mark.card("derelict-cruiser")
def test_the_derelict_gives_its_technology_or_a_cruiser():
    scene = Scene()
    study(scene, "derelict-cruiser", 2)
    assert holdings.holds(scene.g, 0, "ships-3")
    scene = Scene().give(0, "ships-3")
    study(scene, "derelict-cruiser", 2)
    assert units.fleet(scene.g, "d6", 0)[-1]["design"] == "cruiser"


@pytest.mark.card("weak-particle-storm", "strong-particle-storm", "weak-ion-storm", "strong-ion-storm", "storm-vortex")
@pytest.mark.parametrize(
    ("card", "loses", "corvette_lives"),
    [
        ("weak-particle-storm", "1 armour", True),
        ("strong-particle-storm", "2 armour and 1 hull", False),
        ("weak-ion-storm", "1 shield", True),
        ("strong-ion-storm", "2 shield and 1 hull", False),
        ("storm-vortex", "1 shield and 1 armour", True),
    ],
)
def test_a_storm_hits_each_ship(card, loses, corvette_lives):
    scene = Scene()
    _, corvette = meet(scene, card, "buryja", "kynzai")
    assert f"Buryja A3 of Ada is damaged at Storm (d6), and loses {loses}." in scene.log
    assert (where(scene, corvette) == "d6") == corvette_lives


@pytest.mark.card("eye-of-the-storm", "treasure-map")
def test_the_storm_eye_finds_the_eye_of_the_storm_and_then_names_all_storms():
    scene = Scene()
    meet(scene, "eye-of-the-storm")
    assert (scene.points(0), deck_order(scene, "storm")[-1]) == (0, "eye-of-the-storm")
    (ship,) = meet(scene.give(0, "treasure-map"), "strong-ion-storm")
    assert (scene.points(0), where(scene, ship)) == (1, "d6")
    assert "eye-of-the-storm" not in deck_order(scene, "storm")
    scene.jump("orders").order(0, "name-storm", whose="others", card="strong-particle-storm")
    scene.order(0, "name-storm", whose="own", card="weak-particle-storm").submit()
    ships = [
        meet(scene, "weak-ion-storm", "kynzai", seat=1, system="c7")[0],
        meet(scene, "strong-ion-storm", "kynzai")[0],
    ]
    assert [where(scene, ship) for ship in ships] == [None, "d6"]


@pytest.mark.card("living-energy")
@pytest.mark.parametrize("spends", [True, False])
def test_living_energy_can_spare_anyone_a_storm(spends):
    scene = Scene()
    study(scene, "living-energy")
    (ship,) = meet(scene, "strong-ion-storm", seat=1)
    (scene.order(0, "ward-off-storm") if spends else scene).submit()
    assert (where(scene, ship), events.hand(scene.g, 0)) == (("d6", []) if spends else (None, ["living-energy"]))
    assert len(deck_order(scene, "storm")) == 6 + spends


@pytest.mark.card("living-energy")
def test_a_copy_that_is_spent_leaves_the_original_out_of_its_deck():
    scene = Scene()
    study(scene, "living-energy")
    events.spend(scene.give(1, "living-energy").g, 1, "living-energy")
    assert "living-energy" not in deck_order(scene, "storm")
    events.spend(scene.g, 0, "living-energy")
    assert deck_order(scene, "storm").count("living-energy") == 1


@pytest.mark.card("treasure-map")
def test_a_copy_that_leaves_the_map_leaves_out_an_original_that_waits_to_be_met():
    g, deck = Scene().g, events.EVENT_DECKS[events.ASTEROIDS]
    assert deck.fetch(g, "treasure-map")
    g.put(events.WAITING, "d6", ["treasure-map"])
    holdings.lay_card(g, "c6", "treasure-map")
    events.clear_events(g, "c6")
    assert (decks.cards_in(g, deck.out), decks.cards_in(g, deck.discards)) == (["treasure-map"], [])
    events.clear_events(g, "d6")
    assert (decks.cards_in(g, deck.out), decks.cards_in(g, deck.discards)) == ([], ["treasure-map"])


@pytest.mark.card("instrument-failure")
def test_instruments_fail_unless_roll_and_initiative_make_6():
    scene = Scene().dice(3, 3)
    ships = meet(scene, "instrument-failure", "kynzai", "research-ship")
    assert [where(scene, ship) for ship in ships] == ["d6", None]


@pytest.mark.card("voices-from-the-deep")
@pytest.mark.parametrize(("roll", "lives"), [(2, True), (1, False)])
def test_culture_and_equipment_help_against_the_voices(roll, lives):
    scene = Scene().dice(roll)
    ships = meet(scene, "voices-from-the-deep", "ai-ta-te", "kynzai")
    scene.order(0, "resist-voices", culture=2).submit()
    assert ([where(scene, ship) == "d6" for ship in ships], scene.stock(0, "culture")) == ([lives] * 2, 3)


@pytest.mark.card("slingshot")
def test_the_slingshot_throws_a_group_one_system_on():
    scene = Scene()
    scene.tile("d7", "void")
    (ship,) = meet(scene, "slingshot")
    assert where(scene.order(0, "slingshot", system="d7").submit(), ship) == "d7"


@pytest.mark.card("spacetime-distortion")
def test_trapped_ships_cost_nothing_and_a_research_ship_frees_them_without_an_event():
    scene = Scene()
    ships = meet(scene, "spacetime-distortion", "buryja", "apex")
    assert ([where(scene, ship) for ship in ships], ledger.upkeep(scene.g, 0)[M]) == ([None, None], 0)
    meet(scene, "instrument-failure", seat=1)
    scene.order(1, "rescue", freed=ships).submit()
    assert ([where(scene, ship) for ship in ships], scene.stock(1, R)) == (["d6", "d6"], 3)
    assert (events.hand(scene.g, 1), deck_order(scene, "black-hole")[0]) == (
        ["spacetime-distortion"],
        "instrument-failure",
    )
