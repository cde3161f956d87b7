import pytest

from starledger.domain.games.sternenkinder.campaign.core.bills import actions_left
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import building, exploration, research, sanctions, war
from starledger.domain.games.sternenkinder.campaign.rules.crises import crisis_units, summon_kosme_fleet
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import surcharge
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.state import (
    fights,
    holdings,
    laws,
    ledger,
    networks,
    operatives,
    outfitting,
    planets,
    relations,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from tests.campaign.politics import carry, council, deal_law, end_round, under
from tests.campaign.voyage import move, scout, stack, void, where


def causes(scene, seat):
    return [(it["other"], it["kind"]) for it in scene.g.get(relations.CAUSES[seat])]


def agent_at(scene, system):
    outfitting.install(scene.g, 0, "research-ship", "agent")
    return scene.unit(0, "research-ship", system)


@pytest.mark.card("force-disarmament")
def test_forced_disarmament_adds_upkeep_for_each_warship_and_marker():
    scene = council()
    for design in ("corvette", "corvette", "infantry"):
        scene.unit(0, design)
    before = ledger.upkeep(scene.g, 0)[M]
    for _ in range(2):
        activate_law(scene.g, "force-disarmament")
    assert ledger.upkeep(scene.g, 0)[M] == before + 4
    assert not laws.can_take_effect(scene.g, "war-bonds")


@pytest.mark.card("war-bonds")
@pytest.mark.parametrize("bonds", [1, 2])
def test_war_bonds_give_capacity_for_warships_and_free_parts_doubled_at_war(bonds):
    scene = under("war-bonds", each=30).give(0, "ships-1", "energy-1")
    if bonds == 2:
        war.begin_war(scene.g, 0, 1)
    scene.jump("income")
    assert scene.menu(0).count("bond-part") == bonds
    scene.order(0, "bond-part", design="corvette", part="light-cannon")
    for _ in range(2 + bonds):
        scene.order(0, "buy-unit", design="corvette")
    assert "buy-unit" not in scene.menu(0)
    assert scene.submit().stock(0, M) == 34 - 3 * (2 + bonds)
    scene.jump("income").order(0, "buy-unit", design="corvette").order(0, "buy-unit", design="colony-ship").submit()
    assert scene.stock(0, SCAP) == 1


@pytest.mark.card("migration")
def test_migration_aid_pays_first_for_levels_and_civilian_ships_and_the_rest_is_lost():
    scene = under("migration", each=0)
    colony = scene.colony(0)
    scene.jump("income").order(0, "raise-level").order(1, "build", kind="food-building")
    scene.order(1, "buy-unit", design="colony-ship").submit()
    assert (planets.level(scene.g, colony), scene.stock(0, F), scene.stock(1, F)) == (2, 5 + 5 - 8, 1)
    assert "migration-food" not in scene.jump("income").submit().stock(0)
    assert [operatives.acting_level(scene.g, 1, system) for system in (colony, scene.home(0))] == [1, 0]


@pytest.mark.card("high-seminars")
def test_high_seminars_give_research_and_their_upkeep_goes_to_welle():
    scene = under("high-seminars", 3).give(2, "welle")
    assert [ledger.income(scene.g, seat)[M] - ledger.upkeep(scene.g, seat)[M] for seat in range(3)] == [3, 3, 6]
    assert ledger.income(scene.g, 0)[R] == 7


@pytest.mark.card("summits")
def test_summits_give_a_free_action_for_1_culture_upkeep():
    scene = end_round(under("summits"))
    assert (actions_left(scene.g, 1, "free"), ledger.upkeep(scene.g, 1)[C]) == (2, 1)


@pytest.mark.card("tech-competition")
def test_technological_competition_sells_a_claimed_bonus_for_3_research():
    scene = under("tech-competition").jump("orders").order(1, "research", technology="ships-1").next_round()
    scene.jump("orders").order(0, "research", technology="ships-1", bonus=research.WITH_BONUS).submit()
    assert (scene.stock(0, R), sum("bonus of" in line for line in scene.log)) == (13, 2)


@pytest.mark.card("reinmetall-priority")
def test_priority_for_reinmetall_lowers_the_price_of_warships_and_parts():
    scene = under("reinmetall-priority").give(1, "reinmetall-leverage")
    for seat in (0, 1):
        scene.give(seat, "ships-1", "energy-1")
    scene.jump("orders")
    for seat in (0, 1):
        scene.order(seat, "buy-unit", design="corvette").order(seat, "install", design="corvette", part="light-cannon")
    scene.submit()
    assert (scene.stock(0, M), scene.stock(1, M)) == (20 - 2 - 1, 20 - 1 - 1)


@pytest.mark.card("gate-monopoly")
def test_the_tor_monopoly_doubles_routes_and_takes_a_toll_for_their_movement():
    scene = under("gate-monopoly").give(1, "tor")
    near = scene.colony(0, level=2, system=scene.near(0))
    far = scene.tile(next(it for it in systems.NEIGHBOURS[near] if systems.distance(it, scene.home(0)) == 2), "void")
    for system in (near, far):
        building.lay_route(scene.g, 0, system)
    assert sum(entry.amount for entry in ledger.route_entries(scene.g, 0, near)) == 4
    ship = scene.unit(0, "siegard")
    assert where(move(scene, 0, ship, far), ship) == far
    assert (scene.stock(0, M), scene.stock(1, M)) == (16, 24)


@pytest.mark.card("settlement-rush")
def test_in_a_settlement_rush_levels_cost_half_and_a_planet_in_ring_3_takes_two_ships_for_level_2():
    scene = under("settlement-rush")
    planet = scene.tile(scene.near(0), "otso")
    move(scene, 0, scene.unit(0, "colony-ship"), planet, task="settle")
    assert planets.owner(scene.next_round().g, planet) is None
    move(scene, 0, scene.unit(0, "colony-ship"), planet, task="settle")
    assert planets.level(scene.g, planet) == 2
    assert scene.fund(0, 20).jump("orders").order(0, "raise-level").submit().stock(0, F) == 14


@pytest.mark.card("settlement-rush")
def test_defeating_a_planets_militia_brings_food_and_opens_it_to_one_colony_ship():
    scene = under("settlement-rush")
    planet = scene.tile(scene.near(0), "otso")
    for _ in range(12):
        scene.unit(0, "tank", planet)
    scene.jump("orders").submit().order(0, "fight-militia").next_round()
    assert scene.stock(0, F) == 36
    move(scene, 0, scene.unit(0, "colony-ship"), planet, task="settle")
    assert planets.level(scene.g, planet) == 1


@pytest.mark.card("expedition-bounty")
def test_the_expedition_bounty_gives_a_resource_for_each_system_revealed():
    scene = under("expedition-bounty")
    for index in range(2):
        exploration.reveal(scene.g, 0, scene.near(0, index))
    scene.order(0, "pick-resources", money_share=1, food_share=0, research_share=0).submit()
    assert "Ada gains 1 money and 1 culture (Expedition bounty)." in scene.log


@pytest.mark.card("welle-expeditions")
def test_expeditions_draw_events_for_three_rounds_and_then_for_welle_alone():
    scene = under("welle-expeditions").give(1, "welle")
    for seat in (0, 1):
        scene.unit(seat, "research-ship", scene.tile(scene.near(seat), "asteroids"))
    stack(scene, "asteroids", "ore-vein")
    scene.jump("orders").order(0, "expedition").next_round()
    assert holdings.holds(scene.g, 0, "ore-vein")
    assert [holdings.in_force(end_round(scene).g, "welle-expeditions") for _ in range(2)] == [1, 0]
    assert ["expedition" in scene.jump("orders").menu(seat) for seat in (0, 1)] == [False, True]


@pytest.mark.card("demilitarise")
def test_a_demilitarised_system_is_left_by_warships_and_closed_to_them_until_the_repeal():
    scene = deal_law(council(), 0, "demilitarise")
    zone, other = void(scene, 1), void(scene, 1, 1)
    ship, civilian = scene.unit(1, "kynzai", zone), scene.unit(1, "research-ship", zone)
    assert set(scene.order(0, "propose-law", law="demilitarise", ask="system")) == {zone, other}
    carry(scene, "demilitarise", system=zone).order(1, "leave-zone", system=scene.home(1)).next_round()
    assert (where(scene, ship), where(scene, civilian)) == (scene.home(1), zone)
    assert zone not in scene.jump("orders").order(1, "move", ships=ship, ask="system")
    assert zone in carry(scene.jump("politics"), "repeal").order(1, "move", ships=ship, ask="system")


@pytest.mark.card("close-borders")
def test_closed_borders_stop_delegations_and_make_uninvited_ships_a_casus_belli():
    scene = under("close-borders", 4)
    make_treaty(scene.g, 0, 2, "pact")
    for seat in (1, 2):
        scene.unit(seat, "research-ship", scene.home(0))
    scene.unit(3, "kosme-destroyer", scene.home(0))
    assert "delegation" not in scene.menu(0)
    assert causes(scene.jump("orders").submit(), 0) == [(1, war.GRIEVANCE)]


@pytest.mark.card("intelligence-limits")
def test_under_intelligence_limits_a_theft_takes_two_actions_and_is_a_casus_belli():
    scene = under("intelligence-limits")
    agent_at(scene, scene.home(1))
    before = actions_left(scene.g, 0, "free")
    scene.order(0, "theft", booty=M, culture_bid=0).submit()
    assert (before - actions_left(scene.g, 0, "free"), causes(scene, 1)) == (2, [(0, war.ATTACK)])


@pytest.mark.card("networking-initiative")
def test_the_networking_initiative_makes_networks_free_and_as_an_event_brings_contact():
    scene = council(3).give(0, "strategic-infiltration")
    for seat in range(3):
        scene.g.set(relations.CONTACTS[seat], [])
    activate_law(scene.g, "networking-initiative")
    scene.order(0, "build-network", unit=scout(scene)).order(1, "make-contact", other=2).submit()
    assert (networks.network_level(scene.g, 0, scene.home(0)), scene.stock(0, C)) == (1, 23)
    assert relations.contacts(scene.g, 2) == [1]


@pytest.mark.card("competitive-war")
def test_in_a_competitive_war_raids_go_unpunished():
    scene = under("competitive-war")
    sanctions.punish_raid(scene.g, 0, 1)
    assert (causes(scene, 1), sanctions.sanction_level(scene.g, 0)) == ([], 0)


@pytest.mark.card("bounties")
def test_bounties_pay_half_the_price_of_a_neutral_units_class_and_a_point_for_five():
    scene = under("bounties")
    prey = [(NEUTRAL, "pirate-corvette")] * 3 + [(1, "pirate-corvette"), (1, "kynzai"), (NEUTRAL, "militia")]
    for seat, design in prey:
        units.destroy_unit(scene.g, scene.unit(seat, design, void(scene)), by=0)
    assert (scene.stock(0, M), scene.points(0)) == (28, 0)
    units.destroy_unit(scene.g, scene.unit(NEUTRAL, "crystal-being", void(scene)), by=0)
    assert (scene.points(0), scene.order(0, "pick-resources", ask="money_share")[-1]) == (1, 5)


@pytest.mark.card("bounties")
def test_bounties_are_paid_for_a_cards_own_enemies():
    scene = under("bounties")
    for _ in range(8):
        scene.unit(0, "tank")
    fights.stage_fight(Use(scene.g, 0), "ground", scene.home(0), enemies={"infantry": 2, "militia": 1})
    assert scene.jump("battles").log.count("Ada gains 1 food (Bounties).") == 2


def kosme_watch():
    scene = council()
    post = void(scene)
    networks.change_watch(scene.g, 0, post, 1)
    activate_law(scene.g, "kosme-security")
    return scene, post


@pytest.mark.card("kosme-security")
def test_kosme_watches_cost_nothing_hinder_everyone_and_join_the_kosme_fleet():
    scene, post = kosme_watch()
    assert (ledger.upkeep(scene.g, 0)[C], [surcharge(scene.g, seat, "theft", post) for seat in (0, 1)]) == (0, [6, 6])
    networks.change_watch(scene.g, 1, scene.home(1), 1)
    assert surcharge(scene.submit().g, 1, "theft", scene.home(1)) == 6
    summon_kosme_fleet(scene.g)
    assert (len(crisis_units(scene.g)), units.units_at(scene.g, post)) == (19 + 4, [])


@pytest.mark.card("kosme-security")
def test_a_kosme_watch_arrests_cloaked_civilians_and_attacks_cloaked_warships_next_to_it():
    scene, post = kosme_watch()
    spy, raider = (scene.unit(0, design, parts=["cloak"]) for design in ("colony-ship", "corvette"))
    scene.jump("orders").next_round()
    assert sum(line.startswith("The Kosme arrests the cloaked Colony ship") for line in scene.log) == 1
    assert (where(scene, spy), len(units.units_at(scene.g, post))) == (None, 2)
    assert where(scene, raider) != scene.home(0)


@pytest.mark.card("kosme-security")
def test_a_kosme_watch_that_falls_provokes_heaven():
    scene, post = kosme_watch()
    for corvette in units.units_at(scene.g, post):
        assert heaven_counter(scene.g) == 0
        units.destroy_unit(scene.g, corvette["id"], by=1)
    assert (heaven_counter(scene.g), surcharge(scene.g, 1, "theft", post)) == (1, 0)
