import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED, TRADE_RATE
from starledger.domain.games.sternenkinder.campaign.rules import government
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.state import (
    laws,
    ledger,
    planets,
    relations,
    routes,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from tests.campaign.underworld import acquainted, designs_at, ruled
from tests.campaign.voyage import scout, where


@pytest.mark.card("lobbyocracy")
@pytest.mark.rule("SKC-97", "SKC-98")
def test_the_lobbyocracy_has_one_holder_who_must_pick_welle_or_tor_and_cannot_leave():
    scene = acquainted().give(0, "political-philosophy").give(1, "political-philosophy")
    scene.order(0, "adopt-government", government="lobbyocracy").next_round()
    assert "lobbyocracy" not in government.adoptable_governments(scene.g, 1)
    assert "submit" not in scene.prompt(0).options
    assert "adopt-government" not in scene.order(0, "first-company", card="tor").menu(0)
    scene.submit()
    assert (holds(scene.g, 0, "tor"), bills.actions_left(scene.g, 0, "free")) == (True, 2)
    assert TRADE_RATE.of(scene.g, 0, give=C, take=M) == 4


@pytest.mark.card("great-game")
def test_the_great_game_scores_half_the_lowest_favour():
    assert ruled("lobbyocracy", welle=9).points(0) == 4
    assert ruled("lobbyocracy", welle=9, form=3).points(0) == 1


@pytest.mark.card("welle")
def test_welle_gains_favour_from_anomalies_and_research_and_spends_it_on_companies():
    scene = ruled("lobbyocracy", welle=0)
    ANOMALY_STUDIED.fire(scene.g, 0, system="e5", card="neutron-flash")
    scene.order(0, "welle-favour").order(0, "welle-favour")
    assert "welle-favour" not in scene.menu(0)
    scene.order(0, "welle-activate", card="seele").submit()
    assert (favour(scene.g, 0, "welle"), holds(scene.g, 0, "seele"), scene.stock(0, R)) == (2, True, 4 + 2)
    assert ledger.income(ruled("lobbyocracy", welle=13).g, 0)[R] == 4 + 10


@pytest.mark.card("welle", "tor")
@pytest.mark.parametrize(("company", "free"), [("welle", "free-research"), ("tor", "efficient-taxes")])
def test_the_extra_slot_holds_one_policy_from_elsewhere(company, free):
    scene = ruled("lobbyocracy", **{company: 0})
    adoptable = list(government.adoptable_policies(scene.g, 0))
    assert ("flood-suits" in adoptable, "faceless" in adoptable) == (company == "welle", False)
    scene.order(0, "adopt-policy", policy=free).submit()
    assert (scene.stock(0, C), government.policy_slots(scene.g, 0)) == (20 + 3 - 2, 4)
    scene.next_round().order(0, "adopt-policy", policy="autonomous-administration").submit()
    assert (government.policies(scene.g, 0), scene.stock(0, C)) == (["autonomous-administration"], 21 - 10 + 1)


@pytest.mark.card("flood-suits")
def test_flood_suits_are_bought_or_come_for_favour_also_into_a_hangar():
    scene = ruled("lobbyocracy", "flood-suits", welle=1)
    carrier = scene.unit(0, "carrier", scene.tile(scene.near(0), "void"))
    scene.jump("orders").order(0, "buy-unit", design="flood-suit", system=scene.home(0))
    scene.order(0, "flood-suit", berth=carrier).submit()
    suits = [unit.get("aboard") for _, unit in units.units_of(scene.g, 0) if unit["design"] == "flood-suit"]
    assert (suits, scene.stock(0, M), favour(scene.g, 0, "welle")) == ([None, carrier], 12, 0)


@pytest.mark.card("celestial-government", "cosmocracy")
def test_the_celestial_government_founds_the_cosmocracy_whose_x_grows():
    scene = ruled("lobbyocracy", "celestial-government", welle=6)
    scene.order(0, "found-cosmocracy").order(0, "advance-cosmocracy")
    assert "advance-cosmocracy" not in scene.menu(0)
    g = scene.next_round().g
    assert [ledger.income(g, 0)[good] for good in RESOURCES] == [6, 6, 6 + 1, 5]
    assert (votes(g, 0), planets.state_size(g, 0), bills.actions_left(g, 0, "free")) == (5, 4, 4)
    assert (TRADE_RATE.of(g, 0, give=M, take=C), holds(g, 0, "great-game")) == (3, True)


@pytest.mark.card("dream-project")
def test_the_dream_project_needs_the_cosmocracy_and_scores_each_round():
    assert "dream-project" not in government.adoptable_policies(ruled("lobbyocracy", welle=0).g, 0)
    scene = ruled("cosmocracy", welle=0).order(0, "adopt-policy", policy="dream-project").submit()
    assert [scene.stock(0, good) for good in RESOURCES] == [9, 9, 9, 6]
    assert scene.next_round().next_round().points(0) == 2


@pytest.mark.card("tor")
def test_tor_gains_favour_when_anyone_first_connects_a_colony_and_for_money():
    scene = ruled("lobbyocracy", tor=0)
    colony = scene.colony(1)
    for _ in range(2):
        scene.g.set(routes.ROUTES[1], {})
        lay_route(scene.g, 1, colony)
    scene.order(0, "tor-favour").order(0, "tor-activate", card="form").submit()
    assert (favour(scene.g, 0, "tor"), holds(scene.g, 0, "form"), scene.stock(0, M)) == (1, True, 10 + 4 + 1)


@pytest.mark.card("gate-manipulation")
def test_gate_manipulation_shares_all_routes_and_their_income():
    scene = ruled("lobbyocracy", "gate-manipulation", tor=0)
    theirs, own = scene.colony(1, level=3), scene.colony(0, "heliox")
    scene.g.set(routes.ROUTES[1], {theirs: routes.ROUTE})
    assert ledger.income(scene.g, 0)[M] == 4 + 1
    scene.g.set(routes.ROUTES[1], dict.fromkeys(systems.SYSTEMS, routes.ROUTE))
    assert (routes.connected(scene.g, 0), ledger.income(scene.g, 0)[M]) == ([own], 4 + 1 + 1 + 3)


@pytest.mark.card("gate-manipulation")
def test_gate_manipulation_speeds_or_slows_each_fleet_once():
    scene = ruled("lobbyocracy", "gate-manipulation", tor=5)
    own, theirs = scout(scene), scout(scene, 1)
    far, near = scene.tile(scene.near(0, steps=2), "void"), scene.tile(scene.near(1), "void")
    for system in systems.NEIGHBOURS[scene.home(0)]:
        scene.tile(system, "void")
    scene.jump("orders").order(0, "speed-fleet", other=0).order(0, "move", ships=own, system=far)
    scene.order(0, "slow-fleet", other=1).order(1, "move", ships=theirs, system=near)
    scene.next_round()
    assert (where(scene, own), where(scene, theirs), favour(scene.g, 0, "tor")) == (far, scene.home(1), 3)
    assert strategic_movement(scene.g, *units.find(scene.g, own)) == 1
    scene.jump("orders").order(0, "slow-fleet", other=1)
    assert scene.order(0, "speed-fleet", ask="other") == [0, NEUTRAL]


@pytest.mark.card("phase-aria", "anarchy")
def test_phase_aria_brings_anarchy_until_its_holder_is_out():
    scene = ruled("lobbyocracy", "phase-aria", seats=3, tor=6)
    make_treaty(scene.g, 1, 2, "pact")
    activate_law(scene.g, "high-seminars")
    g = scene.order(0, "begin-anarchy").submit().g
    assert (government.government_of(g, 0), government.policies(g, 0)) == ("anarchy", ["phase-bosa"])
    assert (relations.enemies(g, 1), relations.treaties(g, 1), laws.active_laws(g)) == ([0, 2], [], [])
    eliminate(g, 0)
    assert (relations.enemies(g, 1), len(relations.treaties(g, 1)), laws.active_laws(g)) == ([], 1, ["high-seminars"])


@pytest.mark.card("anarchy")
def test_anarchy_shrinks_every_state_and_bankruptcy_is_the_end():
    scene = ruled("anarchy", seats=3, tor=0).next_round()
    assert [planets.state_size(scene.g, seat) for seat in (0, 1)] == [5, 1]
    assert [ledger.income(scene.g, 1)[good] for good in (M, GCAP, SCAP)] == [4, 3, 1]
    make_treaty(scene.next_round().g, 1, 2, "trade")
    assert not any(ledger.income(scene.give(1, "asteroid-liquor").g, 1).values())
    scene.fund(1, money=-1).next_round()
    assert sorted(scene.g.players) == [0, 2]


@pytest.mark.card("phase-bosa")
def test_phase_bosa_launches_the_hegemony_at_3():
    scene = ruled("anarchy", "phase-bosa", tor=0).jump("orders").order(0, "advance-bosa").next_round()
    assert (scene.stock(0, F), Use(scene.g, 0, "phase-bosa").counter()) == (10, 2)
    assert "hegemony" not in designs_at(scene, scene.home(0))
    assert "hegemony" in designs_at(scene.next_round(), scene.home(0))


@pytest.mark.card("form")
def test_form_gains_favour_for_colonies_and_levels():
    scene = ruled("lobbyocracy", welle=0, form=0)
    colony = scene.colony(0, "pythor")
    planets.change_level(scene.g, colony, 2)
    planets.change_level(scene.g, colony, -1)
    assert (favour(scene.g, 0, "form"), ledger.income(scene.g, 0)[F]) == (3, 4 + 3)


@pytest.mark.card("farm-settlements")
def test_farm_settlements_make_barren_planets_fertile_and_improve_food_buildings_up_to_4():
    scene = ruled("lobbyocracy", "farm-settlements", welle=0, form=10)
    colony = scene.colony(0, "pythor")
    scene.jump("orders").order(0, "build", kind="food-building", system=colony)
    for _ in range(4):
        scene.order(0, "expand-farms")
    assert "expand-farms" not in scene.menu(0)
    assert (ledger.produced(scene.submit().g, colony, F), favour(scene.g, 0, "form")) == (1 + 2 + 4, 3)


@pytest.mark.card("autonomous-administration")
def test_autonomous_administration_raises_the_state_size():
    scene = ruled("lobbyocracy", "autonomous-administration", welle=0, form=2)
    scene.order(0, "expand-administration").order(0, "expand-administration").submit()
    assert planets.state_size(scene.g, 0) == 2 + 1 + 2
