import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.rules.black_market import (
    DECK,
    DISPLAY,
    give_black_market,
    lose_black_market,
)
from starledger.domain.games.sternenkinder.campaign.state import decks, networks, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from tests.campaign.scene import Scene
from tests.campaign.underworld import acquainted
from tests.campaign.voyage import move, scout


@pytest.mark.rule("SKC-104")
def test_a_smuggling_network_goes_to_a_revealed_system_near_an_own_unit_or_planet():
    scene = Scene()
    near = scene.tile(scene.near(0), "void")
    scene.tile(scene.near(0, 1), "supernova")
    scene.tile(scene.near(0, steps=2), "void")
    assert scene.order(0, "smuggling-network", ask="system") == [scene.home(0), near]
    scene.order(0, "smuggling-network", system=near).submit()
    assert (scene.g.get(networks.NETWORKS[0]), scene.stock(0, M)) == ({near: 1}, 5 - 3 + 4)


@pytest.mark.rule("SKC-104")
@pytest.mark.parametrize(("watch", "earned"), [(0, 6), (1, 0)])
def test_contraband_sells_at_another_players_planet_unless_it_is_watched(watch, earned):
    scene = acquainted()
    market, ship = scene.colony(1, system=scene.near(0)), scout(scene)
    networks.change_network(scene.g, 0, scene.home(0), 1)
    networks.change_watch(scene.g, 1, market, watch)
    scene.order(0, "contraband", unit=ship).submit()
    move(scene, 0, ship, market)
    assert scene.stock(0, M) == 20 - 2 + 4 + earned
    assert "contraband" not in units.find(scene.g, ship)[1]


@pytest.mark.rule("SKC-104", "SKC-19")
def test_a_card_needs_a_network_and_8_money_and_goes_to_the_first_in_turn_order():
    scene = acquainted()
    scene.g.set(DISPLAY, ["abductor"])
    assert "black-market-buy" not in scene.menu(0)
    for seat in (0, 1):
        networks.change_network(scene.g, seat, scene.home(seat), 1)
    scene.order(1, "black-market-buy", card="abductor").order(0, "black-market-buy", card="abductor").submit()
    assert [(holds(scene.g, seat, "abductor"), scene.stock(seat, M)) for seat in (0, 1)] == [(True, 16), (False, 24)]


@pytest.mark.rule("SKC-104")
def test_a_sold_card_goes_under_the_deck_with_its_last_copy():
    scene = acquainted()
    for seat in (0, 1):
        give_black_market(scene.g, seat, "abductor")
    lose_black_market(scene.g, 1, "abductor")
    assert "abductor" not in decks.cards_in(scene.g, DECK.pile)
    scene.order(0, "black-market-sell", card="abductor").submit()
    assert (scene.stock(0, M), decks.cards_in(scene.g, DECK.pile).count("abductor")) == (28, 1)


@pytest.mark.rule("SKC-13", "SKC-122", "SKC-123")
def test_the_display_starts_with_one_card_and_keeps_the_five_newest():
    scene = Scene()
    (first,) = scene.g.get(DISPLAY)
    assert [len(scene.next_round().g.get(DISPLAY)) for _ in range(5)] == [2, 3, 4, 5, 5]
    assert first not in scene.g.get(DISPLAY)
    assert first in decks.cards_in(scene.g, DECK.pile)
