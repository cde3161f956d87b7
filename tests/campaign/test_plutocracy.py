"""The Plutocracy, the Corporatocracy and the partnerships."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.treaties import make_treaty
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import (
    designs,
    holdings,
    outfitting,
    planets,
    relations,
    routes,
    systems,
    units,
)
from tests.campaign.politics import end_round
from tests.campaign.regimes import income, ruled_by, upkeep
from tests.campaign.voyage import move


def renting():
    """Seat 1 has rented two of seat 0's cruisers, which lie in a void."""
    scene = ruled_by("corporatocracy")
    outfitting.set_parts(scene.g, 0, "cruiser", ["light-cannon"])
    void = scene.tile(scene.near(0), "void")
    ships = [scene.unit(0, "cruiser", void) for _ in range(2)]
    return scene.order(1, "rent", units=ships).submit(), void, ships


def owners(scene, ships):
    return [units.find(scene.g, ship)[1]["owner"] for ship in ships]


def join_routes(scene):
    """Seat 0's route meets seat 1's, which leads on to a colony of level 2."""
    meeting = scene.tile(scene.near(0), "void")
    onward = [it for it in systems.NEIGHBOURS[meeting] if systems.distance(it, scene.home(0)) == 2]
    colony = scene.colony(1, level=2, system=onward[0])
    scene.g.set(routes.ROUTES[0], {meeting: routes.ROUTE})
    scene.g.set(routes.ROUTES[1], {meeting: routes.ROUTE, colony: routes.ROUTE})
    return meeting, colony


@pytest.mark.card("major-investment")
def test_an_investment_of_40_returns_80_after_two_end_phases_under_any_government():
    scene = ruled_by("plutocracy", each=50).jump("orders").order(0, "major-investment", stake=40).next_round()
    assert scene.stock(0, M) == 10
    install_government(scene.g, 0, "democracy")
    assert (end_round(scene).stock(0, M), end_round(scene).stock(0, M)) == (90, 90)


@pytest.mark.card("trade-network")
def test_trade_treaties_with_everyone_pay_once_and_then_on_each_deal():
    scene = ruled_by("plutocracy", each=0)
    make_treaty(scene.g, 0, 1, "trade")
    make_treaty(scene.g, 0, 1, "trade")
    assert scene.submit().stock(0, M) == 8 + 4 + 3 + 2
    scene.next_round().order(0, "partner-deal", given=[F], given_food=1, wanted=[]).submit()
    assert scene.order(1, "accept-deal").submit().stock(0, M) == 17 + 2 + 9


@pytest.mark.card("efficient-taxes", "prepare-expansion")
def test_taxes_add_1_for_each_source_but_treaties_and_the_government():
    scene = ruled_by("plutocracy", "slave-labour", "efficient-taxes")
    make_treaty(scene.g, 0, 1, "research")
    scene.building(0, "money-building", level=3)
    scene.building(0, "money-building", level=2)
    assert income(scene, M) == 4 + 10 + 3 + 3 + 4
    make_treaty(scene.g, 0, 1, "trade")
    assert income(end_round(scene), M) == 24 + 1 + 10


@pytest.mark.card("investment-fund")
def test_the_fund_leaps_at_3_and_9_and_feeds_the_governments_bonus():
    scene, points = ruled_by("plutocracy", "investment-fund", each=99), []
    for _ in range(4):
        scene.jump("orders")
        while "fund" in scene.menu(0):
            scene.order(0, "fund")
        points.append(Use(scene.submit().g, 0, "investment-fund").counter())
    assert (points, scene.stock(0, M)) == ([2, 7, 15, 18], 99 - 12 * 3)
    assert "Ada: Invest in trade, for +2 money income, for 1 money." in scene.order(0, "trade-investment").submit().log
    install_government(scene.g, 0, "technocracy")
    assert (income(scene, R), income(scene, M)) == (26, 6)
    install_government(scene.g, 0, "logocracy")
    assert (income(scene, R), income(scene, M)) == (4, 24)


@pytest.mark.card("seele-partnership")
def test_seeles_partner_pays_the_lobbyocracy_and_hires_cheaply_in_the_economy_phase():
    scene = ruled_by("plutocracy")
    install_government(scene.give(1, "form").g, 1, "lobbyocracy")
    scene.order(0, "adopt-policy", policy="seele-partnership").submit()
    assert "Bo gains 6 culture (Seele partnership)." in scene.log
    assert "seele-mercenaries" in holdings.unlocked(scene.g, 0)
    scene.fund(0, 20).order(0, "hire-freely", designs=["tank", "buryja"])
    assert "hire-freely" not in scene.menu(0)
    wage = -(-designs.design_of(scene.g, 0, "buryja").cost // 4) - 1
    assert (scene.submit().stock(0, M), upkeep(scene, M)) == (20 - wage, wage)


@pytest.mark.card("tor-partnership")
def test_joined_routes_earn_from_foreign_colonies_and_from_an_enemy_who_uses_them():
    scene = ruled_by("plutocracy", "tor-partnership")
    meeting, colony = join_routes(scene)
    assert income(scene, M) == 7 + 2
    start = next(it for it in systems.NEIGHBOURS[colony] if systems.distance(it, meeting) == 2 and it != "e5")
    scene.g.put(routes.ROUTES[1], scene.tile(start, "void"), routes.ROUTE)
    begin_war(scene.g, 0, 1)
    move(scene, 1, scene.unit(1, "corvette", start), meeting)
    assert (scene.stock(0, M), scene.stock(1, M)) == (22, 18)
    scene.g.set(routes.ROUTES[0], {})
    assert income(scene, M) == 7


@pytest.mark.card("form-partnership")
def test_forms_partner_and_forms_owner_get_refunds_and_points_for_level_4():
    scene = ruled_by("sociocracy", "form-partnership", "economic-hub", seats=3).give(1, "form").jump("orders")
    scene.order(0, "build", kind="hub").order(1, "build", kind="factory").order(2, "build", kind="factory").submit()
    assert (scene.stock(0, F), scene.stock(1, M), scene.stock(2, M)) == (20 - 8 + 2, 18, 17)
    for seat in range(3):
        planets.change_level(scene.g, scene.home(seat), 1)
    assert [scene.points(seat) for seat in range(3)] == [1, 1, 0]


@pytest.mark.card("welle-partnership")
def test_welles_partner_and_welles_owner_earn_research_from_their_ships():
    scene = ruled_by("technocracy", "welle-partnership", seats=3).give(1, "welle")
    for _ in range(3):
        scene.unit(0, "research-ship")
    assert [income(scene, R, seat) for seat in range(3)] == [8 + 4, 6, 4]
    reveal(scene.g, 0, scene.near(0), ships=units.fleet(scene.g, scene.home(0), 0))
    reveal(scene.g, 0, scene.near(0, 1))
    assert scene.stock(0, R) == 21


@pytest.mark.card("corporatocracy")
def test_a_loan_comes_before_purchases_and_bears_interest_until_it_is_repaid():
    scene = ruled_by("corporatocracy").fund(0, money=12).jump("orders")
    assert scene.order(1, "borrow", ask="amount")[-1] == 10
    scene.order(0, "build", kind="factory").order(1, "borrow", amount=10).submit()
    assert (scene.stock(0, M), scene.stock(1, M), planets.buildings_of(scene.g, 0)) == (2, 30, [])
    install_government(scene.g, 0, "democracy")
    scene.until("orders")
    assert (scene.stock(0, M), scene.stock(1, M)) == (2 + 4 + 2, 30 + 4 - 2)
    scene.order(1, "repay", amount=5).next_round().fund(1, money=-4).until("orders")
    assert "Ada takes 1 food from Bo (Interest)." in scene.log


@pytest.mark.card("corporatocracy")
def test_rented_ships_keep_their_parts_and_pay_their_owner():
    scene, _, ships = renting()
    assert (owners(scene, ships), scene.stock(0, M), scene.stock(1, M)) == ([1, 1], 20 + 4 + 8, 20 - 4 + 0)
    assert units.design(scene.g, units.find(scene.g, ships[0])[1]).weapons == ["light-cannon"]
    scene.order(1, "disband", unit=ships[0]).submit()
    assert (owners(scene, ships), income(scene, M)) == ([0, 1], 6)
    begin_war(scene.g, 1, 0)
    assert (owners(scene, ships), "rent" in scene.menu(1)) == ([0, 0], False)
    install_government(scene.g, 0, "democracy")
    assert not units.find(scene.g, ships[1])[1].keys() & {"mercenary", "lease", "fitted", "upkeep"}


@pytest.mark.card("corporatocracy")
def test_rented_ships_stay_together_and_out_of_danger_unless_their_owner_allows_it():
    scene, void, ships = renting()
    storm = scene.tile(next(it for it in systems.NEIGHBOURS[void] if not systems.tile(scene.g, it)), "storm")
    assert not set(ships) & set(scene.order(1, "move", ask="ships"))
    assert storm not in scene.order(1, "move", ships=f"all-at-{void}", ask="system")
    move(scene, 1, f"all-at-{void}", scene.home(0), task="blockade-0")
    assert not planets.is_blockaded(scene.g, 0, scene.home(0))
    scene.order(0, "trust-renter", others=[1]).submit()
    assert set(ships) <= set(scene.order(1, "move", ask="ships"))


@pytest.mark.card("corporatocracy")
def test_branches_need_permission_and_yield_the_square_of_their_number():
    scene = ruled_by("corporatocracy", seats=3)
    colony = scene.colony(1, "khalante")
    for other, system in ((1, scene.home(1)), (1, colony), (2, scene.home(2))):
        scene.order(0, "open-branch", other=other, system=system, with_exchange="no")
    scene.submit().order(1, "allow-branch").order(1, "allow-branch").submit()
    assert (scene.stock(0, M), [income(scene, M, seat) for seat in range(3)]) == (20 - 10 + 8, [8, 8, 4])
    make_treaty(scene.g, 0, 2, "pact")
    assert income(scene, M) == 10


@pytest.mark.card("flash-contracts")
def test_flash_contracts_deliver_to_a_fleet_for_1_money_a_system():
    scene = ruled_by("corporatocracy", "flash-contracts", "ships-1")
    far = scene.tile(scene.near(0, steps=2), "void")
    scene.unit(0, "research-ship", far)
    wage = -(-designs.design_of(scene.g, 0, "kynzai").cost // 4)
    scene.order(0, "flash-hire", designs=["kynzai", "kynzai"]).submit()
    assert scene.stock(0, M) == 20 - 2 * (wage + 2) + 4 - 2 * wage
    scene.fund(0, 20).order(0, "flash-buy", design="corvette").submit()
    assert (scene.stock(0, M), len(units.fleet(scene.g, far, 0))) == (20 - 3 - 2, 4)


@pytest.mark.card("market-manipulation")
def test_the_market_moves_everyones_money_and_beyond_6_votes_for_sanctions():
    scene = ruled_by("corporatocracy", "market-manipulation")
    scene.jump("orders").order(0, "move-market", direction="up").submit()
    assert (income(scene, M), income(scene, M, 1)) == (7, 7)
    for _ in range(5):
        scene.jump("orders").order(0, "move-market", direction="down").submit()
    assert (income(scene, M, 1), upkeep(scene, M), upkeep(scene, M, 1)) == (4, 12, 12)
    scene.g.set(relations.BROKE_PEACE[0], scene.g.round)
    scene.order(1, "propose-law", law="sanctions-1", other=0).submit().order(0, "vote", ballot="no", bought=0).submit()
    assert any(line.endswith("passes, 6 to 3.") for line in scene.log)


def speculating():
    scene = ruled_by("corporatocracy", "property-speculation")
    scene.building(1, "research-building", level=2)
    return scene.order(0, "speculate", premium=4).submit()


@pytest.mark.card("property-speculation")
def test_an_owner_keeps_a_building_by_paying_more_than_the_premium():
    scene = speculating().order(1, "keep-building").submit()
    assert (scene.stock(0, M), scene.stock(1, M), income(scene, R, 1)) == (20 - 4 + 4, 20 - 5 + 4, 8)


@pytest.mark.card("property-speculation")
def test_a_bought_building_keeps_its_slot_and_can_become_a_branch():
    scene = speculating().submit()
    assert (scene.stock(0, M), scene.stock(1, M)) == (20 - 10 + 4, 20 + 10 + 4)
    assert (income(scene, R), upkeep(scene, F), len(planets.in_slots(scene.g, scene.home(1)))) == (8, 2, 1)
    scene.order(0, "convert-to-branch").submit()
    assert (income(scene, R), income(scene, M), income(scene, M, 1)) == (4, 5, 6)


@pytest.mark.card("monetary-rule")
def test_30_money_buys_a_point_once_a_round():
    scene = ruled_by("corporatocracy", "monetary-rule", each=70).jump("orders").order(0, "buy-point")
    assert "buy-point" not in scene.menu(0)
    assert (scene.submit().points(0), scene.stock(0, M)) == (1, 40)


@pytest.mark.card("flash-contracts", "seele-partnership")
def test_flash_contracts_also_deliver_seeles_mercenaries_and_its_partners_hirings():
    scene = ruled_by("plutocracy", "flash-contracts", "seele-partnership", each=40)
    far = scene.tile(scene.near(0, steps=2), "void")
    scene.unit(0, "research-ship", far)
    scene.jump("orders").order(0, "flash-seele", card="iron-eaters")
    assert scene.submit().stock(0, M) == 40 - CARDS["iron-eaters"].facts["price"][M] - 2
    scene.jump("orders").order(0, "flash-hire-freely", designs=["kynzai"])
    assert not {"hire-freely", "flash-buy"} & set(scene.menu(0))
    assert len(units.fleet(scene.submit().g, far, 0)) == 3
