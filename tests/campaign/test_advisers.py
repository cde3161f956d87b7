import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, events, research, trade
from starledger.domain.games.sternenkinder.campaign.rules.building import lay_route
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.voting import MAJORITY, vote_price, votes
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    designs,
    holdings,
    lineups,
    networks,
    operatives,
    outfitting,
    units,
)
from tests.campaign.shopping import built, income, owned, price, rich, upkeep
from tests.campaign.voyage import move, scout, stack, where


def advised(adviser, *levels, cards=()):
    scene = rich(*cards)
    advisers.grant_adviser(scene.g, 0, adviser, [f"{adviser}-{level}" for level in levels])
    return scene


def select(scene, adviser):
    assert decks.move(scene.g, adviser, advisers.ADVISERS.pile, advisers.SELECTED[0])
    return scene


def deck(scene):
    return decks.cards_in(scene.g, advisers.ADVISERS.pile)


@pytest.mark.rule("SKC-103")
def test_selecting_draws_three_and_keeps_one_in_secret_in_place_of_the_one_before():
    scene = select(rich("expert-council"), "kosmoral")
    assert "select-adviser" not in scene.menu(1)
    drawn = scene.order(0, "select-adviser").submit().order(0, "keep-adviser", ask="adviser")
    scene.order(0, "keep-adviser", adviser=drawn[1]).submit()
    assert (len(drawn), decks.cards_in(scene.g, advisers.SELECTED[0]), len(deck(scene))) == (3, [drawn[1]], 10)
    assert list(scene.g.sketch(1).pieces(advisers.SELECTED[0])) == ["?"]


@pytest.mark.rule("SKC-102", "SKC-103", "SKC-130")
def test_an_adviser_gains_one_ability_a_level_and_loses_all_when_replaced():
    scene = select(rich("expert-council"), "kosmoral").order(0, "recruit-adviser").submit()
    assert (scene.stock(0, M), scene.stock(0, C)) == (50 - 10 + 4, 50)
    assert scene.next_round().order(0, "raise-adviser", ask="ability") == ["kosmoral-1a", "kosmoral-1b"]
    scene.order(0, "raise-adviser", ability="kosmoral-1b").next_round()
    assert scene.points(0) == 0
    scene.order(0, "raise-adviser", ability="kosmoral-2a").next_round()
    assert (scene.points(0), scene.stock(0, M), "raise-adviser" in scene.menu(0)) == (2, 44 - 15 + 8, False)
    select(scene, "uha-board").order(0, "recruit-adviser").submit()
    assert (advisers.advisers(scene.g, 0), holdings.held(scene.g, 0, advisers.ABILITY), scene.points(0)) == (
        ["uha-board"],
        [],
        0,
    )
    assert "kosmoral" in deck(scene)


def test_a_suspended_adviser_keeps_only_its_slot_and_points():
    scene = advised("heaven-envoy", "1b", "2b")
    advisers.suspend_adviser(scene.g, 0, "heaven-envoy")
    assert (votes(scene.g, 0), upkeep(scene, C), scene.points(0), advisers.free_slots(scene.g, 0)) == (3, 0, 2, 0)
    advisers.resume_adviser(scene.g, 0, "heaven-envoy")
    advisers.lower_adviser(scene.g, 0, "heaven-envoy")
    assert (votes(scene.g, 0), upkeep(scene, C), scene.points(0)) == (5, 3, 0)


@pytest.mark.card("witness-mouth")
def test_the_mouth_of_the_witnesses_pays_once_a_round_for_cheaper_double_actions():
    scene = advised("witness-mouth", "1a", "2a", cards=["strategic-infiltration"])
    networks.change_network(scene.g, 0, scene.tile(scene.near(0), "void"), 1)
    scene.order(0, "build-network", unit=scout(scene)).order(0, "go-underground", unit="research-ship-a1").submit()
    assert (where(scene, scout(scene)), scene.stock(0, C)) == (scene.near(0), 50 - 1 + 3)


@pytest.mark.card("witness-mouth")
def test_the_mouth_of_the_witnesses_slips_past_watches_once_and_counts_as_a_network():
    scene = advised("witness-mouth", "1b", "2b", cards=["strategic-infiltration", "secret-service"])
    networks.change_watch(scene.g, 1, scene.home(0), 3)
    assert operatives.acting_level(scene.g, 0, scene.home(1)) == 1
    scene.order(0, "build-network", unit="research-ship-a1").order(0, "build-network", unit="research-ship-a2").submit()
    assert scene.stock(0, C) == 50 - 2 - 5 + 3


def battle_cards(scene):
    sides = lineups.line_up(scene.g, lineups.Fight(scene.home(0), "space", "space", [[1], [0]]))
    assert sides[0].cards == {}
    return sorted(sides[1].cards)


@pytest.mark.card("kosmoral")
def test_the_kosmoral_builds_two_hull_points_for_a_capacity_and_leads_in_battle():
    scene = advised("kosmoral", "1a", "2a", cards=["ships-1", "ships-4"]).jump("orders")
    for design in ("battleship", "corvette", "corvette"):
        scene.order(0, "buy-unit", design=design)
    assert (scene.submit().stock(0, SCAP), battle_cards(scene)) == (47, ["kosmoral_aim", "kosmoral_first"])


@pytest.mark.card("kosmoral")
def test_the_kosmorals_weapon_slot_goes_with_him():
    scene = advised("kosmoral", "1b", "2b")
    assert battle_cards(scene) == ["kosmoral_second_attack"]
    for design in ("cruiser", "corvette"):
        for _ in range(4):
            outfitting.install(scene.g, 0, design, "light-cannon")
    assert [len(designs.design_of(scene.g, 0, it).weapons) for it in ("cruiser", "corvette")] == [3, 1]
    advisers.dismiss_adviser(scene.g, 0, "kosmoral")
    assert len(outfitting.installed(scene.g, 0, "cruiser")) == 2


@pytest.mark.card("sanktis-pupil")
@pytest.mark.parametrize(
    ("levels", "parts", "fitting", "cruiser"),
    [
        (("1a", "2a"), [[], ["logistics-centre"], []], [True, False, False, False], 8),
        (("1b", "2b"), [[], [], ["headquarters", "rotation-drive"]], [False, True, True, False], 5),
    ],
)
def test_the_pupil_of_sanktis_equips_light_or_heavy_ships(levels, parts, fitting, cruiser):
    scene = advised("sanktis-pupil", *levels)
    ships = [scene.unit(0, design) for design in ("fighter", "corvette", "cruiser")]
    assert [units.parts(scene.g, *units.find(scene.g, it)) for it in ships] == parts
    shields, armour = ["improved-shield"] * 2, ["improved-armour"] * 2
    trials = [("fighter", ["thrusters"]), ("cruiser", shields), ("cruiser", armour), ("cruiser", shields + armour)]
    assert [outfitting.fits(scene.g, 0, *trial) for trial in trials] == fitting
    assert (price(scene, "buy-unit", design="cruiser")[M], battle_cards(scene)) == (cruiser, ["sanktis"])


@pytest.mark.card("welle-luminary")
def test_the_welle_luminary_profits_from_anomalies_and_research_and_spends_it_as_money():
    scene = advised("welle-luminary", "1a", "2a").give(0, "neutron-flash", "ore-vein").fund(0, money=1)
    assert (scene.stock(0, R), income(scene, R)) == (53, 5)
    scene.jump("orders").order(0, "research", technology="refineries").order(0, "spin-off", product=C)
    scene.order(0, "build", kind="factory").submit()
    assert [scene.stock(0, good) for good in (M, R, C)] == [0, 47, 52]


@pytest.mark.card("welle-luminary")
def test_the_welle_luminary_finds_the_event_named_three_times():
    scene = advised("welle-luminary", "1b")
    system = scene.tile(scene.near(0), "void")
    for pile, card in (("asteroids", "ore-vein"), ("asteroids", "ice-swarm"), ("nebula", "blaze-of-colour")):
        scene.jump("orders").order(0, "search-events", deck=pile, card=card).submit()
        events.draw_event(scene.g, 0, system, pile, [scene.unit(0, "corvette", system)])
    assert events.hand(scene.g, 0) == ["ore-vein", "ice-swarm", "blaze-of-colour"]
    assert "search-events" not in scene.jump("orders").menu(0)


@pytest.mark.card("welle-luminary")
def test_the_welle_luminary_charges_for_technologies_known_before_the_phase():
    scene = advised("welle-luminary", "1a", "2b", cards=["ships-1", "drives-1"]).fund(1, money=5).jump("orders")
    scene.order(0, "research", technology="refineries").order(1, "research", technology="refineries")
    scene.order(1, "research", technology="ships-1").submit()
    assert (scene.stock(0, M), scene.stock(1, M)) == (50 + 3 + 2, 2)
    assert {"drives-1", "energy-1"} & set(scene.jump("orders").order(1, "research", ask="technology")) == {"energy-1"}


@pytest.mark.card("uha-board")
def test_the_uha_board_improves_trade_and_buildings_and_allows_a_second_hub():
    scene = advised("uha-board", "1a", "2a", cards=["economic-hub"])
    assert [trade.trade_rate(scene.g, 0, *pair) for pair in ((F, M), (M, R), (F, R), (C, M))] == [3, 3, 0, 0]
    scene.building(0, "hub", scene.colony(0, "khalante"))
    scene.building(0, "food-building")
    scene.building(0, "research-building")
    assert (income(scene, F), income(scene, R)) == (8, 7)
    assert "hub" in scene.jump("orders").order(0, "build", ask="kind")


@pytest.mark.card("uha-board")
def test_the_uha_board_ships_food_and_makes_room_for_a_colleague_while_it_stays():
    scene = advised("uha-board", "1b", "2b", cards=["expert-council"])
    lay_route(scene.g, 0, scene.colony(0, "khalante", 2))
    assert (income(scene, M), income(scene, F)) == (6, 6)
    select(scene, "kosmoral").order(0, "recruit-adviser").submit()
    assert advisers.advisers(scene.g, 0) == ["uha-board", "kosmoral"]
    advisers.lower_adviser(scene.g, 0, "uha-board")
    scene.order(0, "dismiss-adviser", adviser="uha-board").submit()
    assert advisers.advisers(scene.g, 0) == ["kosmoral"]


@pytest.mark.card("swan-countess")
def test_the_countess_sells_points_and_property_for_culture():
    scene = advised("swan-countess", "1a", "2a").fund(0, culture=60)
    factory, ship = scene.building(0, "factory", level=2), scene.unit(0, "cruiser")
    scene.building(0, "culture-building")
    scene.building(0, "fortress")
    assert (income(scene, C), scene.points(0)) == (3 + 1 + 2, 1)
    scene.jump("orders").order(0, "patronage").order(0, "sell-unit", unit=ship).order(
        0, "sell-building", building=factory
    )
    assert "patronage" not in scene.menu(0)
    assert (scene.submit().stock(0, C), scene.points(0), owned(scene), len(built(scene))) == (30 + 8 + 6, 2, [], 2)


@pytest.mark.card("swan-countess")
def test_the_countess_brings_a_dowry_and_doubles_one_culture_income():
    scene = advised("swan-countess", "1b", "2b").until("orders").order(0, "gala").until("orders")
    assert (scene.stock(0, C), scene.points(0), "gala" in scene.menu(0)) == (50 + 45 + 3, 1, False)


def movement(scene, seat):
    return strategic_movement(scene.g, *units.research_ships(scene.g, seat)[0])


@pytest.mark.card("tor-contact")
def test_the_tor_contact_moves_a_whole_system_once_but_into_no_fight():
    scene = advised("tor-contact")
    far, storm = scene.tile(scene.near(0, 0, 2), "void"), scene.tile(scene.near(0, 1, 2), "storm")
    havens = scene.jump("orders").order(0, "gate-transfer", origin=scene.home(1), ask="system")
    assert (far in havens, storm in havens, "e5" in havens) == (True, False, False)
    scene.order(1, "move", ships=scout(scene, 1), system=scene.near(1))
    scene.order(0, "gate-transfer", origin=scene.home(1), system=far).until("orders")
    assert [system for system, _ in units.units_of(scene.g, 1)] == [far, far]
    assert "gate-transfer" not in scene.menu(0)


@pytest.mark.card("tor-contact")
@pytest.mark.parametrize(("spared", "money"), [([], 4), ([1], 6)])
def test_the_tor_contact_closes_the_gates_for_one_round(spared, money):
    scene = advised("tor-contact", "1a")
    lay_route(scene.g, 1, scene.colony(1, "khalante", 2))
    scene.order(0, "close-gates", others=spared).submit()
    assert (movement(scene, 0), movement(scene, 1), income(scene, M, 1)) == (1, 0, money)
    assert (movement(scene.next_round(), 1), "close-gates" in scene.menu(0)) == (1, False)


@pytest.mark.card("tor-contact")
def test_the_tor_contact_brings_a_cruiser_and_copies_a_fleet():
    scene = advised("tor-contact", "1b", "2b")
    for design in ("buryja", "nexus"):
        scene.unit(1, design)
    scene.order(0, "copy-fleet", system=scene.home(1)).submit()
    assert owned(scene) == ["gate-cruiser", "research-ship", "research-ship", "cruiser"]
    assert (scene.stock(0, M), scene.points(0)) == (50 - 4 + 4 - 3 - 1, 0)


@pytest.mark.card("tor-contact")
def test_the_tor_contact_becomes_a_copy_without_points():
    scene = advised("tor-contact", "1a", "2a")
    advisers.grant_adviser(scene.g, 1, "heaven-envoy", ["heaven-envoy-1b", "heaven-envoy-2b"])
    scene.jump("orders").order(0, "copy-adviser").submit()
    assert (advisers.advisers(scene.g, 0), votes(scene.g, 0)) == (["heaven-envoy"], 7)
    assert [(scene.stock(seat, M), scene.points(seat)) for seat in (0, 1)] == [(38, 0), (62, 2)]
    advisers.dismiss_adviser(scene.g, 0, "heaven-envoy")
    assert ("tor-contact" in deck(scene), "heaven-envoy" in deck(scene)) == (True, False)


@pytest.mark.card("clan-member")
def test_the_clan_member_skims_routes_and_is_friends_with_pirates():
    scene = advised("clan-member", "1a")
    route, lair = scene.tile(scene.near(1), "void"), scene.tile(scene.near(0), "void")
    lay_route(scene.g, 1, route)
    for design in ("corvette", "corvette"):
        scene.unit(0, design, route)
    pirate = scene.unit(-1, "pirate-frigate", lair)
    assert (scene.until("orders").stock(0, M), scene.stock(1, M)) == (50 + 4 + 1 + 1, 53)
    move(scene, 0, scout(scene), lair).next_round()
    assert (where(scene, "research-ship-a1"), where(scene, pirate)) == (lair, lair)


@pytest.mark.card("clan-member")
def test_the_clan_member_ignores_storms_and_buys_a_pirate_at_each_network():
    scene = advised("clan-member", "1b", "2b").fund(0, space_capacity=0)
    storm = scene.tile(scene.near(0), "storm")
    stack(scene, "storm", "strong-ion-storm")
    networks.change_network(scene.g, 0, scene.home(0), 1)
    scene.jump("orders").order(0, "buy-pirate", design="pirate-starbase")
    assert "buy-pirate" not in scene.menu(0)
    scene.order(0, "move", ships=scout(scene), system=storm).submit()
    assert (where(scene, "research-ship-a1"), scene.stock(0, M), upkeep(scene, M)) == (storm, 42, 1)


@pytest.mark.card("clan-member")
def test_the_clan_members_freebooters_take_the_money_of_blockaded_planets_for_a_round():
    scene = advised("clan-member", "1b", "2a")
    colony = scene.colony(1, "pythor")
    scene.building(1, "money-building", colony)
    ship = scene.unit(0, "kynzai", colony)
    begin_war(scene.g, 0, 1)
    scene.order(0, "freebooters", units=[ship]).until("orders")
    assert (scene.stock(0, M), scene.stock(1, M)) == (50 + 4 + 6, 54)
    assert scene.until("orders").stock(0, M) == 64


@pytest.mark.card("form-pioneer")
def test_the_form_pioneer_feeds_every_planet_and_builds_for_free():
    scene = advised("form-pioneer", "1a", "2a")
    scene.colony(0, "pythor")
    scene.building(0, "hub")
    scene.building(0, "money-building")
    scene.jump("orders").order(0, "pioneer-building", kind="food-building", system=scene.home(0))
    assert "pioneer-building" not in scene.menu(0)
    assert (scene.submit().stock(0, F), income(scene, F), income(scene, M)) == (50, 4 + 2 + 6, 8 + 2)


@pytest.mark.card("form-pioneer")
def test_the_form_pioneer_brings_civilian_ships_and_refunds_what_is_torn_down():
    scene = advised("form-pioneer", "1b", "2b")
    factory, tank, ship = scene.building(0, "factory", level=2), scene.unit(0, "tank"), scene.unit(0, "cruiser")
    scene.jump("orders").order(0, "pioneer-ship", design="colony-ship").order(0, "demolish", building=factory)
    assert "pioneer-ship" not in scene.menu(0)
    scene.order(0, "disband", unit=tank).order(0, "disband", unit=ship).submit()
    assert (owned(scene), upkeep(scene, F), scene.stock(0, M), scene.stock(0, F)) == (["colony-ship"], 0, 56, 53)


@pytest.mark.card("heaven-envoy")
def test_the_envoy_of_heaven_votes():
    assert [votes(advised("heaven-envoy", *levels).g, 0) - 3 for levels in ((), ("1a",), ("1a", "2b"))] == [1, 2, 4]
    scene = advised("heaven-envoy", "1a", "2a")
    scene.building(0, "embassy", scene.home(1))
    assert (votes(scene.g, 0), income(scene, C)) == (3 + 8 + 2, 3 + 2 + 13)
    g = advised("heaven-envoy", "1b", "2b").g
    assert (vote_price(g, 0), MAJORITY.of(g, 0, 8, federated=False), MAJORITY.of(g, 0, 9, federated=True)) == (4, 6, 8)


@pytest.mark.card("okima-voice")
def test_the_voice_of_okima_takes_no_slot_and_rises_by_concord_then_greatness():
    scene = (
        select(advised("kosmoral", cards=["expert-council"]), "okima-voice").order(0, "recruit-adviser").next_round()
    )
    advisers.dismiss_adviser(scene.g, 0, "okima-voice")
    assert (advisers.advisers(scene.g, 0), upkeep(scene, C), scene.points(0)) == (["kosmoral", "okima-voice"], 6, 0)
    assert scene.order(0, "raise-adviser", ask="adviser") == ["kosmoral"]
    holdings.enact(scene.g, "summits")
    holdings.enact(scene.g, "high-seminars")
    scene.unit(0, "titan")
    assert [scene.next_round().points(0) for _ in range(2)] == [2, 5]


@pytest.mark.card("okima-voice")
@pytest.mark.parametrize(("rival_first", "points"), [(False, 5), (True, 0)])
def test_the_voice_of_okima_rises_by_knowledge_then_rule(rival_first, points):
    scene = advised("kosmoral", "1a", "2a", cards=["okima-voice", "perfected-rule", "just-war", "war-code"])
    scene.give(0, "codetermination", "civil-society").next_round()
    scene.g.set(research.FIELDS_DONE[0], {"weapons": 2})
    scene.g.set(research.FIELDS_DONE[1], {"weapons": 1 if rival_first else 2})
    scene.colony(0, "otso", 2)
    scene.colony(0, "ruin", 3)
    before = scene.points(0)
    assert scene.next_round().points(0) - before == points
