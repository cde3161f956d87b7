import orjson
import pytest

from starledger._core import exact_odds
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.game import CAMPAIGN
from starledger.domain.games.sternenkinder.campaign.rules import clashes, distant_war, loot
from starledger.domain.games.sternenkinder.campaign.rules.hiring import place_mercenary
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    designs,
    fights,
    holdings,
    relations,
    units,
    voyages,
)
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from tests.campaign.forecasts import engagement_if
from tests.campaign.front import FRONT, REAR, all_hit, attack, designs_at, embark, force, front, lines, stance
from tests.campaign.voyage import move, where


def sides(scene):
    return [(fight.system, fight.seats) for fight in clashes.due(scene.g)]


@pytest.mark.rule("SKC-120", "SKC-121")
@pytest.mark.parametrize("quick", [True, False])
def test_a_move_into_an_enemy_is_fought_on_doctrine_with_no_question(quick):
    scene = front(quick=quick)
    ship = scene.unit(0, "kosme-corvette", REAR)
    force(scene, 1, k1=1)
    move(all_hit(scene), 0, ship, FRONT)
    assert scene.stage == "politics"
    assert designs_at(scene, FRONT) == ["kosme-corvette"]
    assert lines(scene, "Space battle", "is won") == [
        "Space battle at Void (e4): Ada against Bo.",
        "The battle at Void (e4) is won by Ada.",
    ]
    assert len(holdings.held(scene.g, 0, "loot")) == 1


@pytest.mark.rule("SKC-120")
def test_pairs_fight_from_the_centre_outward_neutrals_first_and_the_last_to_enter_attacks():
    scene = front(3, wars=[(0, 1), (1, 2)])
    for seat in (0, 1, NEUTRAL):
        force(scene, seat, kynzai=1)
    for seat in (1, 2):
        force(scene, seat, REAR, kynzai=1)
    fights.note_arrival(scene.g, 2, REAR, FRONT)
    assert sides(scene) == [(FRONT, [[0], [-1]]), (FRONT, [[1], [-1]]), (FRONT, [[0], [1]]), (REAR, [[2], [1]])]
    assert sides(attack(scene, 1, REAR, "raid", other=2))[-1] == (REAR, [[1], [2]])


@pytest.mark.rule("SKC-120")
def test_the_unarmed_the_passive_the_cloaked_diplomats_and_outlaws_at_peace_start_no_battle():
    scene = front(3)
    force(scene, 0, colony_ship=1)
    force(scene, 1, colony_ship=1)
    scene.unit(NEUTRAL, "crystal-being", FRONT, passive=True)
    force(scene, 0, REAR, kynzai=1)
    force(scene, 2, REAR, kynzai=1)
    scene.g.set(relations.SANCTIONS[2], 3)
    scene.unit(1, "research-ship", REAR, parts=["cloak"])
    scene.unit(1, "research-ship", REAR, parts=["diplomat"])
    assert sides(scene) == []
    force(scene, 2, kynzai=1)
    attack(attack(scene, 2, FRONT, "attack-neutrals"), 0, REAR, "raid", other=2)
    assert sides(scene) == [(FRONT, [[2], [-1]]), (REAR, [[0], [2]])]


@pytest.mark.rule("SKC-120", "SKC-121")
def test_allies_fight_one_battle_each_commands_their_own_and_the_most_hull_takes_the_loot():
    scene = stance(front(3, wars=[(0, 2), (1, 2)]), 1)
    make_treaty(scene.g, 0, 1, "alliance")
    force(scene, 0, kynzai=1)
    force(scene, 1, kosme_corvette=2)
    force(scene, 2, kynzai=1)
    all_hit(scene).jump("battles")
    asked = set()
    while scene.stage == "fighting":
        (prompt,) = scene.run.prompts.values()
        asked.add((prompt.seat, prompt.args["unit"] and prompt.args["unit"]["id"]))
        scene.answer(prompt.seat, list(prompt.options)[:1])
    assert asked - {(1, None)} == {(1, "kosme-corvette")}
    assert lines(scene, "Space battle", "gains loot") == [
        "Space battle at Void (e4): Ada and Bo against Cy.",
        "Bo gains loot worth 1 at Void (e4).",
    ]


@pytest.mark.rule("SKC-18", "SKC-120")
def test_battles_with_no_player_in_common_run_side_by_side_and_who_answers_first_changes_nothing():
    def play(*seats):
        scene = front(3, wars=[], quick=False)
        for seat, system in enumerate((FRONT, REAR)):
            force(stance(scene, seat), seat, system, kynzai=2)
            force(scene, NEUTRAL, system, pirate_corvette=2)
        scene.jump("battles")
        assert sorted(prompt.seat for prompt in scene.run.prompts.values()) == [0, 1]
        for seat in seats:
            scene.answer(seat, ["doctrine"])
        return sorted(scene.log), scene.g.table.position.values

    assert play(0, 1) == play(1, 0)


def test_the_stance_is_an_order_and_a_standing_order_hands_a_battle_to_the_doctrine():
    scene = front()
    force(scene, 0, kynzai=1)
    force(scene, 1, kynzai=1)
    scene.jump("orders").order(0, "stance", command="hand", threshold=0).submit()
    prompt = scene.prompt(0)
    assert (prompt.kind, scene.prompt(1)) == ("retreat", None)
    order = CAMPAIGN.all_orders["doctrine"]
    assert order.answer(None, {"kind": "order"}) is None
    scene.answer(0, order.answer(None, {"kind": prompt.kind}))
    assert scene.stage == "politics"


@pytest.mark.rule("SKC-120")
def test_ships_retreat_to_where_they_came_from_with_their_fighters_and_troops():
    scene = stance(front(), 0, "doctrine", threshold=100)
    scene.tile("f3", "void")
    carrier = scene.unit(0, "carrier", FRONT)
    fighter = scene.unit(0, "haradim", FRONT, aboard=carrier)
    embark(scene, 0, FRONT, "tank")
    force(scene, 1, kynzai=1)
    fights.note_arrival(scene.g, 0, FRONT, "f3")
    scene.dice(*[1] * 20).jump("battles")
    assert designs_at(scene, "f3") == ["carrier", "haradim", "tank", "transport"]
    assert units.find(scene.g, fighter)[1]["aboard"] == carrier


def test_a_commander_picks_the_refuge_of_a_fleet_that_did_not_move():
    scene = stance(front(), 0)
    scene.tile("f3", "void")
    (ship,) = force(scene, 0, colony_ship=1)
    force(scene, 1, kynzai=1)
    scene.dice(*[1] * 20).jump("battles").answer(0, ["doctrine"])
    assert sorted(scene.prompt(0).options) == [REAR, "e5", "f3"]
    scene.answer(0, ["f3"])
    assert where(scene, ship) == "f3"


@pytest.mark.rule("SKC-79", "SKC-80")
@pytest.mark.parametrize(
    ("raider", "parts", "level"), [({}, [], 1), ({}, ["diplomat"], 2), ({"freebooter": True}, [], 0)]
)
def test_a_raid_brings_a_sanction_and_another_for_a_diplomat_but_none_for_freebooters(raider, parts, level):
    scene = front(wars=[])
    scene.unit(0, "kynzai", FRONT, **raider)
    scene.unit(1, "research-ship", FRONT, parts=parts)
    attack(all_hit(scene), 0, FRONT, "raid", other=1).jump("battles")
    assert designs_at(scene, FRONT) == ["kynzai"]
    assert (scene.g.get(relations.SANCTIONS[0]), len(scene.g.get(relations.CAUSES[1]))) == (level, min(level, 1))


@pytest.mark.rule("SKC-130")
def test_a_titan_is_worth_a_point_and_damage_from_an_event_counts_in_the_battle():
    scene = front()
    force(scene, 0, kynzai=1)
    scene.unit(1, "titan", FRONT, damage={"hull": 5})
    all_hit(scene).jump("battles")
    assert (designs_at(scene, FRONT), scene.points(0)) == (["kynzai"], 1)
    assert scene.g.get(loot.HAULS[0])[0]["points"] == 6


@pytest.mark.rule("SKB-82")
def test_a_boarded_ship_changes_owner_with_its_technologies_and_its_passengers_die():
    scene = front()
    scene.unit(0, "carrier", FRONT, parts=["boarding-party"])
    scene.g.set(designs.BLUEPRINTS[1], {"transport": {"weapons": [], "parts": ["simple-shield"]}})
    embark(scene, 1, FRONT, "tank")
    scene.dice(6, 6, 1).jump("battles")
    assert designs_at(scene, FRONT, 0) == designs_at(scene, FRONT) == ["carrier", "transport"]
    assert holdings.held(scene.g, 0, "technology") == ["combined-arms", "protection-1"]
    (prize,) = (unit for unit in units.units_at(scene.g, FRONT) if unit["design"] == "transport")
    assert units.design(scene.g, prize).shield == 0


@pytest.mark.rule("SKC-72")
@pytest.mark.parametrize(("bid", "owner", "money"), [(5, 1, (20, 17)), (6, 0, (14, 20))])
def test_mercenaries_change_sides_for_more_than_the_keepers_bid_and_their_upkeep(bid, owner, money):
    scene = front().fund(0, money=20).fund(1, money=20)
    force(scene, 0, colony_ship=1)
    hired = place_mercenary(scene.g, 1, FRONT, "kynzai")["id"]
    scene.unit(1, "plover", FRONT, mercenary=True, seele=True)
    scene.dice(*[1] * 20).jump("battles").order(0, "bribe-mercenaries", bid=bid).order(1, "keep-mercenaries", bid=3)
    scene.submit()
    assert units.find(scene.g, hired)[1]["owner"] == owner
    assert [unit["design"] for _, unit in units.units_of(scene.g, 1) if unit.get("seele")] == ["plover"]
    assert (scene.stock(0, "money"), scene.stock(1, "money")) == money


def test_a_simulation_costs_no_unit():
    scene = all_hit(front())
    drones, militia = force(scene, 0, war_drones=1), force(scene, 1, militia=1)
    assert fights.mock_battle(scene.g, "ground", militia, drones) == 1
    assert fights.mock_battle(scene.g, "ground", militia, []) == 0
    assert designs_at(scene, FRONT) == ["militia", "war-drones"]


def test_a_card_can_stage_an_attack_on_a_planet_in_the_end_phase():
    scene = front(wars=[])
    colony = scene.colony(0)
    force(scene, 0, colony, infantry=1)
    fights.stage_fight(Use(scene.g, 0), "ground", colony, enemies={"war-drones": 3}, defending=True)
    all_hit(scene).jump("end")
    assert lines(scene, "Ground battle", "is won") == [
        f"Ground battle at Bastion ({colony}): the neutral side against Ada.",
        f"The battle at Bastion ({colony}) is won by the neutral side.",
    ]
    assert designs_at(scene, colony) == []


def test_the_forecast_is_the_battle_that_would_be_fought_and_works_on_a_sketch():
    scene = front()
    colony = scene.colony(1)
    embark(scene, 0, REAR, "infantry", "tank")
    ships = [unit["id"] for unit in units.fleet(scene.g, REAR, 0)] + force(scene, 0, REAR, kynzai=1)
    g = scene.g.sketch(0)
    assert engagement_if(g, 0, ships, colony) is None
    ground = engagement_if(g, 0, ships, colony, "ground")
    assert [unit.design.id for _, unit in ground.units] == ["infantry", "tank", "militia", "militia"]
    assert 0.8 < orjson.loads(exact_odds(ground.json, 10_000))["results"][0] < 1
    force(scene, 1, FRONT, siegard=1)
    g = scene.g.sketch(0)
    space = engagement_if(g, 0, ships, FRONT)
    assert [(side, unit.design.id) for side, unit in space.units] == [(0, "transport"), (0, "kynzai"), (1, "siegard")]
    assert g.table.facts == []


def drawn(scenario):
    scene = front(wars=[])
    deck = distant_war.DECKS[SCENARIOS[scenario].theatre, SCENARIOS[scenario].level]
    decks.move(scene.g, scenario, deck.pile, deck.out)
    decks.move(scene.g, scenario, deck.out, deck.pile)
    return scene, deck


def call_to_war(scene, scenario):
    plan = SCENARIOS[scenario]
    return scene.order(0, "distant-war", theatre=plan.theatre, level=plan.level).until("orders").fund(0, 0)


@pytest.mark.rule("SKC-105")
def test_a_distant_war_costs_its_level_holds_the_units_back_and_pays_when_won():
    scene, deck = drawn("air-superiority")
    troops = force(scene, 0, scene.home(0), crystal_tank=12)
    scene.order(0, "distant-war", theatre="ground", level=2).submit()
    assert lines(scene, "Draw a Distant War") == [
        "Ada: Draw a Distant War card (on the ground, level 2), for 2 culture."
    ]
    scene.fund(0, 0).order(0, "send-to-war", units=troops)
    assert scene.prompt(0).args["draft"]["values"][voyages.HALTED.key] == troops
    all_hit(scene).submit()
    assert (scene.stock(0, "food"), scene.stock(0, "money")) == (15, 8)
    assert designs_at(scene, scene.home(0)).count("air-force") == 2
    assert "air-superiority" not in decks.cards_in(scene.g, deck.pile)


@pytest.mark.rule("SKC-105")
@pytest.mark.parametrize("sent", [True, False])
def test_a_distant_war_that_is_lost_or_gets_no_units_is_shuffled_back(sent):
    scene, deck = drawn("decisive-battle")
    troops = force(scene, 0, scene.home(0), infantry=1)
    call_to_war(scene, "decisive-battle")
    if sent:
        scene.order(0, "send-to-war", units=troops)
    all_hit(scene).submit()
    assert (where(scene, troops[0]) is None, scene.points(0)) == (sent, 0)
    assert len(scene.g.pieces(deck.pile)) == 2


@pytest.mark.rule("SKC-105")
def test_a_distant_war_in_space_pays_its_own_loot_and_a_studied_anomaly():
    scene, _ = drawn("raid-the-research-frigate")
    ships = force(scene, 0, scene.home(0), kosme_battleship=3)
    call_to_war(scene, "raid-the-research-frigate").order(0, "send-to-war", units=ships).submit()
    assert scene.g.get(loot.HAULS[0])[0]["points"] == 3
    assert len(holdings.held(scene.g, 0, "event")) == 1
