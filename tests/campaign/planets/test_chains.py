import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.rules.elimination import eliminate
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, planets
from tests.campaign.planets.colony import Colony
from tests.campaign.scene import Scene


@pytest.mark.rule("SKC-51")
@pytest.mark.parametrize(("events", "lying"), [(True, ["heliox-1"]), (False, [])])
def test_founding_reveals_the_first_card_only_with_planetary_events(events, lying):
    scene = Scene(planet_events=events)
    assert holdings.lying(scene.g, scene.colony(0, "heliox")) == lying


@pytest.mark.rule("SKC-51", "SKC-52")
def test_a_conqueror_gets_the_cards_the_counters_and_the_planets_rewards_but_not_the_players():
    scene = Colony("heliox", 3, after="1b 3a")
    planets.hand_over(scene.g, scene.at, 1)
    scene.fund(1, 50)
    assert (scene.income("culture", 0), scene.income("culture", 1)) == (3 + 4, 3 + 2 + 2)
    assert [scene.can("3b", 0), scene.can("3b", 1), scene.can("3a", 1)] == [False, True, False]
    scene = Colony("pythor").put("shield", 4)
    planets.hand_over(scene.g, scene.at, 1)
    assert scene.get("shield") == 4


@pytest.mark.rule("SKC-52")
def test_the_options_of_all_revealed_cards_are_open_and_each_works_once():
    scene = Colony("heliox", 3)
    assert (scene.can("1b"), scene.can("3b")) == (True, True)
    scene.order(0, "heliox-1-b")
    assert not scene.can("1b")
    assert not scene.until("orders").can("1b")
    assert "Ada completes Heliox B Habitats with glass roofs at Heliox (g6)." in scene.log
    assert CARDS["heliox-1"].facts["state"](scene.use) == "B completed"


@pytest.mark.rule("SKC-52")
def test_a_numbered_option_needs_the_one_before_it_even_on_an_earlier_card():
    scene = Colony("ocyria")
    assert [scene.can(it) for it in ("1a1", "1a3")] == [True, False]
    assert not scene.do("1a1").can("1a3")
    assert scene.complete("1a2").can("1a3")
    scene = Colony("kryox", 2)
    assert not scene.can("2c2")
    assert scene.complete("1c1").can("2c2")


@pytest.mark.rule("SKC-52")
def test_an_option_that_takes_a_political_action_belongs_to_the_politics_step():
    scene = Colony("bastion")
    assert (scene.can("1a"), scene.can("1b1")) == (True, False)
    scene.jump("politics")
    assert (scene.can("1a"), scene.can("1b1")) == (False, True)


@pytest.mark.rule("SKC-52")
def test_one_card_is_revealed_in_a_round_and_the_next_waits():
    scene = Colony("heliox").do("1b")
    assert scene.cards == 1
    scene.end_round().station("transport")
    assert scene.do("2c").cards == 2
    assert scene.end_round().cards == 3


@pytest.mark.rule("SKC-52")
def test_a_new_cards_options_can_be_ordered_in_the_same_submission():
    scene = Colony("heliox").end_round()
    scene.station("transport")
    scene.order(0, "heliox-1-b").take("2c")
    assert scene.done("2c")


@pytest.mark.rule("SKC-52")
def test_only_the_options_that_a_card_names_reveal_the_next():
    scene = Colony("pythor").do("1a").end_round()
    assert scene.cards == 1
    assert scene.complete("1c").cards == 2


@pytest.mark.rule("SKC-52")
def test_a_destroyed_colony_starts_afresh_but_pays_no_player_twice():
    scene = Colony("heliox", 2, after="1b")
    for seat, gained in ((0, 4), (0, 0), (1, 4)):
        planets.destroy_colony(scene.g, scene.at)
        assert holdings.lying(scene.g, scene.at) == []
        planets.found_colony(scene.g, seat, scene.at)
        assert (scene.cards, scene.done("1b"), scene.produced("culture")) == (1, False, 2)
        scene.fund(seat, 0).unit(seat, "research-ship", scene.at)
        assert accounts.amount(scene.do("1c", seat).g, seat, "research") == gained


@pytest.mark.rule("SKC-52")
def test_the_chain_ends_with_its_player():
    scene = Colony("isslot", 2, seats=3)
    eliminate(scene.g, 0)
    assert holdings.lying(scene.end_round().g, scene.at) == []
