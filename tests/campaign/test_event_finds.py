import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.black_market import DISPLAY, black_market_cards
from starledger.domain.games.sternenkinder.campaign.state import decks, holdings, ledger, planets, systems, units
from tests.campaign.scene import Scene
from tests.campaign.voyage import fill_bag, meet, move, wait, where


@pytest.mark.card("ice-swarm", "ore-vein", "blaze-of-colour", "unknown-particles")
@pytest.mark.parametrize(
    ("card", "good", "system", "origin", "total"),
    [
        ("ice-swarm", F, "a6", "b6", 7),
        ("ore-vein", M, "b6", "c6", 9),
        ("blaze-of-colour", C, "c6", "b6", 11),
        ("unknown-particles", R, "d6", "c6", 11),
    ],
)
def test_a_windfall_grows_towards_the_centre(card, good, system, origin, total):
    scene = Scene()
    meet(scene, card, system=system, origin=origin)
    assert (scene.stock(0, good), events.hand(scene.g, 0)) == (total, [card])


@pytest.mark.card("hydroponic-farm", "mining-company", "astro-lab", "cruise-ship")
@pytest.mark.parametrize(
    ("card", "left", "good", "income"),
    [
        ("hydroponic-farm", (4, 4), F, 6),
        ("mining-company", (3, 5), M, 6),
        ("astro-lab", (3, 5), R, 6),
        ("cruise-ship", (4, 4), C, 5),
    ],
)
def test_an_outpost_is_paid_for_and_yields_2(card, left, good, income):
    scene = Scene()
    meet(scene, card)
    scene.order(0, f"found-{card}").submit()
    assert (scene.stock(0, M), scene.stock(0, F)) == left
    assert (ledger.income(scene.g, 0)[good], events.hand(scene.g, 0)) == (income, [card])


@pytest.mark.card("damaged-ship")
def test_a_damaged_ship_is_repaired_for_1_money_or_discarded_without_asking():
    scene = Scene()
    meet(scene, "damaged-ship")
    scene.order(0, "repair-ship").submit()
    assert (len(units.fleet(scene.g, "d6", 0)), scene.stock(0, M)) == (2, 4)
    scene = Scene().fund(0, 0)
    meet(scene, "damaged-ship")
    assert (scene.stage, decks.cards_in(scene.g, decks.DISCARDS["asteroids"])) == ("politics", ["damaged-ship"])


@pytest.mark.card("form-fleet", "bounty-hunt", "pioneers")
@pytest.mark.parametrize(
    ("card", "law"),
    [("form-fleet", "expedition-bounty"), ("bounty-hunt", "bounties"), ("pioneers", "networking-initiative")],
)
def test_news_bring_a_law_into_force(card, law):
    scene = Scene()
    meet(scene, card)
    assert holdings.in_force(scene.g, law) == 1


@pytest.mark.card("hermits")
def test_hermits_give_2_for_each_food():
    scene = Scene()
    meet(scene, "hermits")
    scene.order(0, "barter", food=2, resources=[M, C, C, C]).submit()
    assert [scene.stock(0, good) for good in (M, F, R, C)] == [6, 3, 5, 8]


@pytest.mark.card("secret-gate")
def test_the_secret_gate_leads_to_the_far_side_and_reveals_it():
    scene = Scene()
    fill_bag(scene, "otso")
    (ship,) = meet(scene, "secret-gate")
    scene.order(0, "secret-gate").submit()
    assert (where(scene, ship), systems.tile(scene.g, "f4")) == ("f4", "otso")


@pytest.mark.card("shop-hull")
def test_the_shop_trades_with_those_who_have_a_ship_there():
    scene = Scene().fund(0, 10).fund(1, 10)
    meet(scene, "shop-hull")
    card = scene.g.get(DISPLAY)[0]
    assert "shop-buy" not in scene.jump("orders").menu(1)
    scene.order(0, "shop-buy", card=card).submit()
    assert (black_market_cards(scene.g, 0), scene.stock(0, M)) == ([card], 0)
    scene.fund(0, 0).jump("orders").order(0, "shop-sell", resource=C).submit()
    assert (black_market_cards(scene.g, 0), scene.stock(0, C)) == ([], 5)


@pytest.mark.card("treasure-map", "anomalous-patterns")
@pytest.mark.parametrize(
    ("card", "tile", "good"), [("treasure-map", "asteroids", M), ("anomalous-patterns", "nebula", R)]
)
def test_a_survey_goes_to_whoever_visits_three_other_systems_and_sells_for_12(card, tile, good):
    scene = Scene()
    meet(scene, card)
    if card == "anomalous-patterns":
        holdings.lay_card(scene.g, "h3", card)
    ship = scene.unit(1, "research-ship", "c6")
    for system in ("d6", "c7", "b7", "c7"):
        move(scene, 1, ship, scene.tile(system, tile))
    assert events.hand(scene.g, 1) == []
    assert events.hand(move(scene, 1, ship, scene.tile("c6", tile)).g, 1) == [card]
    scene.jump("orders").order(1, f"sell-{card}").submit()
    assert (scene.stock(1, good), events.hand(scene.g, 1)) == (17, [])


@pytest.mark.card("mandret-and-sahna")
def test_mandret_and_sahna_pay_for_hirelings_and_score_the_second():
    scene = Scene().give(1, "gav-hirelings", "gav-hirelings", "gav-hirelings")
    meet(scene, "mandret-and-sahna")
    scene.jump("orders").order(1, "hand-in-gav").order(1, "hand-in-gav")
    assert "hand-in-gav" not in scene.menu(1)
    assert (scene.submit().stock(1, M), scene.stock(1, C), scene.points(1)) == (15, 15, 1)


@pytest.mark.card("terraforming-gas")
def test_the_gas_survives_its_ship_and_raises_a_colony():
    scene = Scene()
    (finder,) = meet(scene, "terraforming-gas")
    units.destroy_unit(scene.g, finder)
    ship, colony = scene.unit(1, "research-ship", "c6"), scene.colony(1, system="d7")
    move(scene, 1, ship, "d6")
    transport = scene.unit(1, "transport", "d6")
    scene.jump("orders").order(1, "pass-gas").order(1, "move", ships=transport, system=colony).submit()
    scene.order(1, "release-gas-now").submit()
    assert (planets.level(scene.g, colony), scene.stock(1, F), events.hand(scene.g, 1)) == (2, 2, ["terraforming-gas"])
    assert "gas" not in units.find(wait(scene).g, transport)[1]


@pytest.mark.card("terraforming-gas")
def test_the_gas_is_discarded_without_a_research_ship():
    scene = Scene()
    meet(scene, "terraforming-gas", "kynzai")
    assert decks.cards_in(scene.g, decks.DISCARDS["nebula"]) == ["terraforming-gas"]
