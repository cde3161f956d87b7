import pytest

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import favour
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, crises, events, government, paths, sanctions
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_cards, give_black_market
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import shipyard_systems
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, networks, relations, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from starledger.domain.games.sternenkinder.campaign.state.holdings import held, holds, take_card
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, line_up
from tests.campaign.underworld import acquainted, designs_at, operative, ruled
from tests.campaign.voyage import scout, stack, where

MASK = "broken-mask"


def outlaw(*cards, government="kleptocracy", seats=2, **favours):
    return ruled(government, *cards, seats=seats, **{"broken_mask": 0} | favours)


@pytest.mark.card("kleptocracy")
def test_the_kleptocracy_steals_technology_rather_than_buying_it():
    scene = ruled("kleptocracy").give(1, "ships-1")
    assert [bills.actions_left(scene.g, 0, kind) for kind in ("free", "institution")] == [1, 2]
    agent = operative(scene, "agent", scene.home(1))
    networks.change_watch(scene.g, 1, scene.home(1), 1)
    scene.order(0, "espionage", unit=agent, culture_bid=0).submit()
    assert (holds(scene.g, 0, MASK), holds(scene.g, 0, "ships-1"), scene.stock(0, C)) == (True, True, 20 - 1 + 3)
    assert "trade" not in scene.menu(0)
    assert scene.order(0, "research", technology="refineries").submit().stock(0, R) == 24 - 8


@pytest.mark.card("kleptocracy")
def test_the_kleptocracy_stands_outside_the_law():
    scene = outlaw(seats=3)
    assert ("delegation" in scene.menu(0), scene.order(1, "declare-war", ask="other")) == (False, [2])
    g = scene.g
    assert (relations.hostile(g, 0, 1), relations.hostile(g, 1, 0), relations.hostile(g, 1, 2)) == (True, True, False)
    sanctions.punish_raid(g, 0, 1)
    sanctions.punish_raid(g, 1, 0)
    make_treaty(g, 0, 2, "pact")
    assert [sanctions.sanction_level(g, seat) for seat in range(3)] == [0, 0, 1]
    assert (g.get(relations.CAUSES[1]), relations.hostile(g, 0, 2)) == ([], False)
    ours, _ = line_up(g, Fight(scene.home(0), "space", "space", [[0], [1]]))
    assert [member.design.keywords["privateer"] for member in ours.members] == [True, True]


@pytest.mark.card("kleptocracy")
def test_a_freebooter_fights_only_when_it_orders_an_attack():
    scene = outlaw()
    victim = scene.unit(1, "colony-ship", scene.tile(scene.near(0), "void"))
    for _ in range(4):
        scene.unit(0, "pirate-frigate", scene.near(0))
    assert where(scene.next_round(), victim)
    scene.jump("orders").order(0, "task", system=scene.near(0), task="raid-1").next_round()
    assert where(scene, victim) != scene.near(0)
    assert (sanctions.sanction_level(scene.g, 0), scene.g.get(relations.CAUSES[1])) == (0, [])


@pytest.mark.card("reign-in-red")
@pytest.mark.parametrize(("seats", "needed"), [(2, 4), (5, 5)])
def test_the_reign_in_red_scores_while_pirates_abound(seats, needed):
    scene = outlaw(seats=seats)
    points = [scene.unit(NEUTRAL, "pirate-fighter", scene.home(0)) and scene.points(0) for _ in range(needed)]
    assert points == [0] * (needed - 1) + [1]


@pytest.mark.card("broken-mask")
def test_the_mask_commands_all_pirates_and_gains_favour_for_new_ones():
    scene = acquainted()
    field = scene.tile(scene.near(1), "asteroids")
    scene.unit(NEUTRAL, "pirate-frigate", field)
    government.install_government(scene.g, 0, "kleptocracy")
    stack(scene, "asteroids", "pirates")
    events.draw_event(scene.g, 1, field, unit_ids=[scene.unit(1, "corvette", field)])
    assert (designs_at(scene, field), holds(scene.g, 0, "pirates")) == (["pirate-frigate", "pirate-corvette"], True)
    assert (favour(scene.g, 0, MASK), ledger.income(scene.g, 0)[F], ledger.upkeep(scene.g, 0)[M]) == (1, 5, 0)
    assert advisers.free_slots(scene.g, 0) == 2


@pytest.mark.card("broken-mask")
def test_the_mask_gains_favour_for_crimes_and_money_and_activates_clans():
    scene = outlaw("strategic-infiltration")
    agent = operative(scene, "agent", scene.home(1))
    scene.order(0, "mask-favour").order(0, "activate-clan", card="syndicate")
    scene.order(0, "build-network", unit=scout(scene)).order(0, "theft", unit=agent, booty=R, culture_bid=0).submit()
    assert (favour(scene.g, 0, MASK), held(scene.g, 0, "company")) == (1, [MASK, "syndicate"])


@pytest.mark.card("broken-mask")
def test_a_clans_policy_costs_money_once_and_has_no_upkeep():
    scene = outlaw().order(0, "adopt-policy", policy="pirate-state").submit()
    assert (scene.stock(0, M), scene.stock(0, C)) == (14, 23)
    take_card(scene.next_round().g, 0, "pirate-state")
    assert scene.order(0, "adopt-policy", policy="pirate-state").submit().stock(0, M) == 18


@pytest.mark.card("broken-mask")
def test_protection_money_binds_through_the_next_politics_step():
    scene = outlaw()
    operative(scene, "agent", scene.home(1))
    scene.unit(0, "pirate-corvette", scene.home(1))
    scene.order(1, "protection-money", amount=5).submit().order(0, "accept-protection-money").submit()
    assert (scene.stock(1, M), relations.hostile(scene.g, 0, 1), "task" in scene.menu(0)) == (19, False, False)
    assert "theft" not in scene.next_round().menu(0)
    assert "task" in scene.submit().menu(0)
    assert "theft" in scene.next_round().menu(0)


@pytest.mark.card("call-of-the-red-queen", "call-of-the-last-grace", "call-of-the-twin-queens", "call-of-the-emir")
@pytest.mark.parametrize(
    ("call", "cards", "adviser"),
    [
        ("call-of-the-red-queen", ["three-eyes", "mask-edict"], "clan-member"),
        ("call-of-the-last-grace", ["infiltration-squad", "witness-cooperation"], "witness-mouth"),
        ("call-of-the-twin-queens", ["four-winds", "grim-carnival"], "swan-countess"),
        ("call-of-the-emir", ["layer-d", "syndicate-support"], "tor-contact"),
    ],
)
def test_a_call_brings_two_cards_and_an_adviser_even_if_another_player_has_them(call, cards, adviser):
    scene = outlaw(last_witnesses=0, sleeping_swan=0, syndicate=0)
    give_black_market(scene.g, 1, cards[1])
    advisers.grant_adviser(scene.g, 1, adviser)
    scene.order(0, "adopt-policy", policy=call).order(0, "answer-the-call", cards=[*cards, adviser]).submit()
    assert (black_market_cards(scene.g, 0), advisers.advisers(scene.g, 0)) == (cards, [adviser])
    assert (holds(scene.g, 1, cards[1]), holds(scene.g, 1, adviser), scene.stock(0, M)) == (True, True, 17)


@pytest.mark.card("call-of-the-red-queen", "call-of-the-last-grace", "call-of-the-twin-queens", "call-of-the-emir")
def test_the_calls_turn_favour_into_gifts_in_the_end_phase():
    calls = ("call-of-the-red-queen", "call-of-the-last-grace", "call-of-the-twin-queens", "call-of-the-emir")
    scene = outlaw(*calls, broken_mask=3, last_witnesses=3, sleeping_swan=2, syndicate=1)
    there = scene.tile(scene.near(1), "void")
    scene.jump("orders").order(0, "summon-pirates", system=there).order(0, "spread-network", system=there)
    scene.order(0, "swan-gift").order(0, "swan-gift").order(0, "emir-gift").next_round()
    assert (designs_at(scene, there), networks.network_level(scene.g, 0, there)) == (["pirate-corvette"], 1)
    assert (scene.stock(0, C), scene.stock(0, M)) == (30, 25)
    assert len(designs_at(scene.next_round(), there)) == 1


@pytest.mark.card("pirate-state")
def test_the_pirate_state_needs_all_clans_and_makes_way_for_another_policy():
    assert "found-kakistocracy" not in outlaw("pirate-state", broken_mask=3, syndicate=0).menu(0)
    scene = outlaw("pirate-state", broken_mask=3, last_witnesses=0, sleeping_swan=0, syndicate=0)
    assert "opulence" not in scene.order(0, "found-kakistocracy").order(0, "kleptocracy-policy", ask="policy")
    scene.order(0, "found-kakistocracy").order(0, "kleptocracy-policy", policy="call-of-the-emir").submit()
    assert government.government_of(scene.g, 0) == "kakistocracy"
    assert (government.policies(scene.g, 0), scene.stock(0, M)) == (["call-of-the-emir"], 24)


@pytest.mark.card("kakistocracy")
def test_the_kakistocracy_steals_more_each_round_and_draws_the_kosme_fleet():
    scene = outlaw(government="kakistocracy", seats=3).next_round().next_round()
    assert [scene.stock(seat, M) for seat in range(3)] == [28 + 6, 28 - 3, 28 - 3]
    assert (heaven_counter(scene.g), bills.actions_left(scene.g, 0, "institution")) == (2, 4)
    assert relations.hostile(scene.g, 1, 0)
    accounts.score(Use(scene.g, 1), 5, "test")
    crises.summon_kosme_fleet(scene.g)
    scene.next_round()
    assert "The Kosme fleet turns to Ada.".lower() in map(str.lower, scene.log)


@pytest.mark.card("hubris")
def test_the_hybris_comes_once_and_its_policy_is_replaced():
    assert "hubris" not in government.adoptable_policies(outlaw().g, 0)
    scene = outlaw("hubris", government="kakistocracy", broken_mask=6, sleeping_swan=0)
    scene.order(0, "launch-hybris").order(0, "clan-policy", policy="opulence").submit()
    assert ("hybris" in designs_at(scene, scene.home(0)), government.policies(scene.g, 0)) == (True, ["opulence"])
    assert "hubris" not in government.adoptable_policies(scene.g, 0)


@pytest.mark.card("last-witnesses")
def test_the_last_witnesses_gain_favour_for_each_level_of_network():
    scene = outlaw(last_witnesses=0)
    for by in (2, 5, -1):
        networks.change_network(scene.g, 0, scene.home(1), by)
    assert (favour(scene.g, 0, "last-witnesses"), ledger.income(scene.g, 0)[R]) == (3, 7)


@pytest.mark.card("faceless")
def test_the_faceless_hide_build_and_travel_on_their_networks():
    scene = outlaw("faceless", "hybrid-war", government="kakistocracy", last_witnesses=0)
    here, there = (scene.tile(scene.near(0, steps=steps), "void") for steps in (1, 4))
    for system in (here, there):
        networks.change_network(scene.g, 0, system, 9)
    ship = scene.unit(0, "corvette", here)
    assert (networks.network_level(scene.g, 0, here), units.is_hidden(scene.g, *units.find(scene.g, ship))) == (6, True)
    assert not units.is_hidden(scene.g, *units.find(scene.g, scout(scene)))
    assert there in shipyard_systems(scene.g, 0)
    assert there in paths.usable_routes(scene.g, 0)
    scene.order(0, "network-jump", unit=ship).submit()
    assert (where(scene, ship), favour(scene.g, 0, "last-witnesses")) == (there, 11)


@pytest.mark.card("sleeping-swan")
def test_the_swan_gains_favour_for_every_8_culture_of_income_and_10_paid():
    scene = outlaw(sleeping_swan=4).order(0, "swan-favour").submit()
    assert (scene.stock(0, C), favour(scene.g, 0, "sleeping-swan")) == (10 + 3 + 5, 6)


@pytest.mark.card("opulence")
def test_opulence_yields_for_culture_held_and_buys_technology_with_favour():
    scene = outlaw("opulence", government="kakistocracy", sleeping_swan=3)
    scene.order(0, "swan-technology", technology="ships-1").submit()
    assert ([scene.stock(0, good) for good in (M, F, R)], holds(scene.g, 0, "ships-1")) == ([24 + 6] * 3, True)


@pytest.mark.card("syndicate")
def test_the_syndicate_gains_favour_once_a_round_for_each_player_robbed_of_money():
    scene = outlaw(seats=3, syndicate=0)
    agents = [operative(scene, "agent", scene.home(seat)) for seat in (1, 1, 2)]
    for agent, booty in zip(agents, (M, M, F), strict=True):
        scene.order(0, "theft", unit=agent, booty=booty, culture_bid=0)
    assert (favour(scene.submit().g, 0, "syndicate"), scene.stock(0, M)) == (1, 20 + 4 + 4 + 1)


@pytest.mark.card("the-hatred")
def test_the_hatred_doubles_thefts_from_the_bank_and_arms_agents_for_battle():
    scene = outlaw("the-hatred", government="kakistocracy", syndicate=3)
    agent = operative(scene, "agent", scene.home(1))
    scene.order(0, "double-thefts").order(0, "theft", unit=agent, booty=R, culture_bid=0).submit()
    assert (scene.stock(0, R), scene.stock(1, R)) == (24 + 4, 24 - 2)
    ours, _ = line_up(scene.g, Fight(scene.home(1), "space", "space", [[0], [1]]))
    assert ours.cards["hatred"]
    tank = scene.unit(1, "tank")
    ours, _ = line_up(scene.g, Fight(scene.home(1), "ground", "ground", [[0], [1]]))
    assert ours.cards["hatred_victim"].id == tank


@pytest.mark.card("broken-mask")
@pytest.mark.parametrize("paid", [True, False])
def test_protection_money_also_halts_an_older_war(paid):
    scene = outlaw()
    begin_war(scene.g, 1, 0)
    field = scene.tile(scene.near(0), "void")
    victim = scene.unit(1, "colony-ship", field)
    for _ in range(4):
        scene.unit(0, "pirate-frigate", field)
    scene.order(1, "protection-money", amount=1).submit()
    if paid:
        scene.order(0, "accept-protection-money")
    assert (where(scene.next_round(), victim) == field) == paid
