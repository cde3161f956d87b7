"""Where rules and cards meet: what the sketch promises must hold, and no card may undo another's limits."""

import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules import advisers, crises, events, loot
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import place_kosme_ship
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.rules.exploration import replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.goals import completed_goals
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group
from starledger.domain.games.sternenkinder.campaign.rules.war import TAKE_REPARATIONS
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    holdings,
    networks,
    planets,
    relations,
    routes,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.engagements import ways_out
from starledger.domain.games.sternenkinder.campaign.state.outposts import OUTPOSTS
from starledger.domain.games.sternenkinder.units.parts import PARTS
from tests.campaign.front import FRONT, REAR, front, lines
from tests.campaign.politics import council, deal_law
from tests.campaign.scene import Scene
from tests.campaign.shopping import built, discover, rich
from tests.campaign.underworld import infiltrated, ruled
from tests.campaign.voyage import scout, stack, where


@pytest.mark.rule("SKC-84")
def test_a_ship_that_has_gone_underground_still_has_its_move():
    scene = front(wars=())
    ship = scout(scene)
    for system in (scene.home(0), FRONT):
        networks.change_network(scene.g, 0, system, 1)
    scene.order(0, "go-underground", unit=ship).submit()
    scene.order(0, "move", ships=ship, system=REAR).submit()
    assert where(scene, ship) == REAR


@pytest.mark.rule("SKC-19")
def test_reparations_cannot_be_spent_in_the_submission_that_takes_them():
    scene = rich().fund(0, research=0)
    TAKE_REPARATIONS.offer(Use(scene.g, 0), other=1, count=5)
    scene.jump("orders").order(0, "take-reparations", money_share=0, food_share=0, research_share=5)
    assert "research" not in scene.menu(0)
    assert scene.submit().stock(0, "research") == 5


@pytest.mark.rule("SKC-66")
def test_offers_are_settled_before_votes_are_bought():
    scene = deal_law(council().fund(0, culture=5), 0, "summits")
    scene.order(0, "offer-treaty", other=1, treaty="trade", with_exchange="no")
    scene.order(0, "propose-law", law="summits").submit()
    scene.order(0, "vote", ballot="yes", bought=1).order(1, "accept-treaty").submit()
    assert len(relations.treaties(scene.g, 0, 1, "trade")) == 1
    assert lines(scene, " casts ") == ["Ada casts 3 votes in favour."]


@pytest.mark.rule("SKC-21")
def test_an_adviser_whose_recruitment_lapses_stays_hidden():
    scene, agent = infiltrated()
    scene.give(1, "expert-council").fund(1, money=10)
    decks.move(scene.g, "kosmoral", advisers.ADVISERS.pile, advisers.SELECTED[1])
    scene.order(1, "recruit-adviser").order(0, "theft", unit=agent, booty="money", culture_bid=0).submit()
    assert (len(lines(scene, "lapses")), "Kosmoral" in str(scene.public_log)) == (1, False)


@pytest.mark.rule("SKC-101", "SKC-123")
def test_the_goals_of_a_government_are_checked_in_the_end_phase_in_which_it_takes_over():
    scene = rich("political-philosophy")
    for level in (2, 3):
        scene.building(0, "money-building", level=level)
    scene.order(0, "adopt-government", government="plutocracy").next_round()
    assert completed_goals(scene.g, 0) == ["prepare-expansion", "triaria-rating"]


@pytest.mark.rule("SKC-114")
def test_an_event_that_follows_a_choice_nobody_could_make_is_met_in_the_same_round():
    scene = front(wars=()).fund(0, research=0)
    scene.tile(FRONT, "black-hole")
    assert events.EVENT_DECKS["black-hole"].fetch(scene.g, "spacetime-distortion")
    holdings.lay_card(scene.g, FRONT, "spacetime-distortion")
    trapped = {"id": "corvette-b9", "owner": 1, "design": "corvette", "serial": 9}
    holdings.use_at(scene.g, "spacetime-distortion", FRONT).set_counter([trapped], "trapped")
    stack(scene, "black-hole", "slingshot")
    ship = scene.unit(0, "research-ship", REAR)
    scene.jump("orders").order(0, "move", ships=ship, system=FRONT).submit()
    assert (scene.stage, "slingshot" in scene.menu(0)) == ("encounters", True)


@pytest.mark.rule("SKC-43")
def test_a_yield_that_a_card_gives_allows_its_resource_building():
    scene = rich("form-pioneer")
    colony = scene.colony(0, "pythor")
    scene.jump("orders").order(0, "build", kind="food-building", system=colony).submit()
    assert built(scene, colony) == [("food-building", 1)]


@pytest.mark.card("tor", "drives-3")
def test_tor_uses_every_players_gates():
    def reaches_the_gate(scene):
        scene.give(0, "drives-3").building(1, "gate")
        return scene.home(1) in Group(scene.g, 0, scene.home(0), units.fleet(scene.g, scene.home(0), 0)).destinations()

    assert (reaches_the_gate(Scene()), reaches_the_gate(ruled("lobbyocracy", tor=0))) == (False, True)


@pytest.mark.card("tor")
def test_a_colony_founded_on_a_route_is_a_first_connection():
    scene = ruled("lobbyocracy", tor=0)
    lay_route(scene.g, 1, scene.near(1))
    scene.colony(1, system=scene.near(1))
    assert favour(scene.g, 0, "tor") == 1


@pytest.mark.rule("SKC-46")
def test_the_kosmes_watch_bars_neither_a_retreat_nor_a_route():
    scene = rich("drives-1")
    system = scene.tile(scene.near(0), "void")
    networks.change_watch(scene.g, 0, system, 1)
    activate_law(scene.g, "kosme-security")
    assert ways_out(scene.g, 0, scene.home(0)) == [system]
    scene.jump("orders").order(0, "build", kind="route", system=system).submit()
    assert system in routes.reached(scene.g, 0)


@pytest.mark.card("deep-contacts")
def test_only_a_ship_at_a_network_goes_underground_for_free():
    scene = rich()
    networks.change_network(scene.g, 0, scene.home(1), 1)
    assert "go-underground-free" not in discover(scene, "deep-contacts").menu(0)


@pytest.mark.rule("SKC-112", "SKC-137")
def test_a_new_supernova_holds_no_network_and_the_kosme_fleet_steps_aside():
    scene = front(wars=()).fund(0, 50)
    networks.change_network(scene.g, 0, FRONT, 1)
    ship = scene.unit(NEUTRAL, "kosme-corvette", FRONT, omega=True, passive=True)
    replace_tile(scene.g, FRONT, "supernova")
    assert (networks.network_level(scene.g, 0, FRONT), where(scene, ship)) == (0, "e5")
    assert FRONT not in discover(scene, "strategic-infiltration").order(0, "bonus-network", ask="system")


@pytest.mark.rule("SKC-139")
def test_the_hegemony_cannot_be_disbanded():
    scene = Scene()
    crises.launch_hegemony(scene.g, 0)
    assert scene.jump("orders").order(0, "disband", ask="unit") == [scout(scene), scout(scene, index=1)]


@pytest.mark.card("swan-countess", "form-pioneer")
def test_what_is_only_hired_is_neither_sold_nor_recycled():
    scene = rich("swan-countess-2a", "form-pioneer-2b")
    infantry = scene.unit(0, "infantry", mercenary=True)
    scene.unit(0, "kynzai", mercenary="corporatocracy", lease={"owner": 1}, upkeep={"money": 1})
    place_kosme_ship(scene.g, 0, scene.home(0), "kosme-corvette")
    assert scene.jump("orders").order(0, "sell-unit", ask="unit") == [scout(scene), scout(scene, index=1)]
    assert scene.order(0, "disband", unit=infantry).submit().stock(0, "food") == 50


@pytest.mark.card("salvage")
def test_a_salvaged_kosme_ship_still_leaves_and_sets_its_passengers_down():
    scene, wreck = Scene(), {"id": "kosme-corvette-a9", "design": "kosme-corvette", "leaves": 1}
    loot.add_haul(scene.g, 0, 1, system=scene.home(0), other=1, wrecks=[wreck], parts=[])
    loot.LOOTED.fire_on(Use(scene.g, 0, "salvage"), system=scene.home(0), other=1)
    scene.jump("loot").order(0, "restore-ships").next_round()
    assert lines(scene, "leaves the service") == ["Kosme corvette A3 leaves the service of Ada."]
    place_kosme_ship(scene.g, 0, scene.home(0), "kosme-corvette")
    fighter = scene.unit(0, "fighter", aboard="kosme-corvette-a4")
    scene.next_round().next_round()
    assert (where(scene, "kosme-corvette-a4"), where(scene, fighter)) == (None, scene.home(0))


@pytest.mark.rule("SKC-131", "SKC-141")
def test_an_abandoned_home_world_is_settled_as_a_colony():
    scene = Scene(3)
    home = scene.home(2)
    eliminate(scene.g, 2)
    planets.found_colony(scene.g, 0, home, 3)
    assert (planets.colonies(scene.g, 0), scene.points(0)) == ([home], 1)


@pytest.mark.rule("SKC-141")
def test_a_player_who_is_out_gets_back_no_adviser_and_no_casus_belli():
    scene = Scene(3)
    advisers.grant_adviser(scene.g, 2, "welle-luminary")
    advisers.suspend_adviser(scene.g, 2, "welle-luminary")
    eliminate(scene.g, 2)
    advisers.resume_adviser(scene.g, 2, "welle-luminary")
    relations.give_cause(scene.g, 2, 0)
    assert (scene.g.get(HELD[2]), scene.g.get(relations.CAUSES[2])) == ([], [])


@pytest.mark.card("welle-expo")
def test_the_expos_tunnel_spares_an_outpost():
    scene = front(wars=())
    activate_law(scene.g, "welle-expo")
    Use(scene.g, 0, "welle-expo").set_counter(1, "0")
    scene.g.set(OUTPOSTS, [{"system": FRONT, "owner": 1, "card": "astro-lab", "goods": {"research": 2}}])
    assert scene.next_round().next_round().order(0, "prize-tunnel", ask="system") == [REAR]


def test_a_part_is_explained_in_its_menu():
    scene = rich("drives-1", "sensors-1").jump("orders")
    scene.answer(0, ["install"])
    scene.answer(0, ["research-ship"])
    assert scene.prompt(0).options["thrusters"].data["text"] == PARTS["thrusters"].text
