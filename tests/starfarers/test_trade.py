"""Trade with the bank and between players."""

import pytest

from starledger.domain.games.starfarers import GAME
from starledger.domain.games.starfarers import layout as on
from starledger.domain.kernel.views import view_prompt
from tests.starfarers.position import Scene


def market():
    return Scene().give(0, food=2, fuel=1).give(1, goods=1).give(2, goods=1).give(3, ore=1).start("trade", "blue+red")


def kinds(scene, seat):
    return sorted(prompt.kind for prompt in scene.run.prompts.values() if prompt.seat == seat)


@pytest.mark.rule("FARE-39", "FARE-41", "FARE-42", "FARE-178")
def test_offer_counter_offer_and_a_better_offer():
    scene = market().do("offer", "food", "goods", "all").counter(1, "goods", "fuel")
    scene.do("decline", seat=0, kind="offer").do("offer", "food food.2", "goods", "all")
    assert scene.do("accept", seat=2, kind="offer").hand(2) == ["goods"]
    scene.do("accept", seat=0, kind="confirm")
    assert [scene.hand(seat) for seat in range(3)] == [["fuel", "goods"], ["goods"], ["food", "food"]]
    assert "Ada trades 2 food for 1 goods with 千夏." in scene.log()


@pytest.mark.rule("FARE-38", "FARE-41", "FARE-42")
def test_an_opponents_offer_goes_to_the_player_on_turn_who_closes_it_alone():
    scene = market().counter(3, "ore", "fuel")
    assert (kinds(scene, 1), kinds(scene, 3)) == (["propose"], ["withdraw"])
    assert "ring" not in scene.options()
    assert scene.do("accept", seat=0, kind="offer").hand() == ["ore", "food", "food"]
    assert scene.prompt(0, "offer") is None


@pytest.mark.rule("FARE-40", "FARE-42")
def test_both_sides_give_something_different_that_they_hold():
    scene = market().do("offer")
    assert scene.options() == ["fuel", "food", "food.2"]
    assert scene.do("food").options() == ["ore", "fuel", "carbon", "goods"]
    assert scene.do("", "offer", "").get(on.OFFER[0]) is None
    scene.do("offer", "food", "goods", "all")
    assert [scene.options(seat, "offer") for seat in (1, 3)] == [["accept", "decline"], ["decline"]]


@pytest.mark.rule("FARE-41", "FARE-42")
def test_an_offer_to_one_player_can_be_withdrawn_and_so_can_a_yes():
    scene = market().do("offer", "food", "goods", "p2")
    assert [bool(scene.prompt(seat, "offer")) for seat in (1, 2)] == [True, False]
    scene.do("accept", seat=1, kind="offer").do("withdraw", seat=1, kind="withdraw")
    assert kinds(scene, 0) == ["act"]
    scene.do("offer", "food", "goods", "p2").do("accept", seat=1, kind="offer").do("withdraw")
    assert (kinds(scene, 0), kinds(scene, 1)) == (["act"], ["propose"])
    assert kinds(scene.counter(1, "goods", "fuel").do("withdraw", seat=1, kind="withdraw"), 0) == ["act"]


def test_new_terms_are_a_new_offer_that_nobody_has_agreed_to():
    scene = market().do("offer", "food food.2", "goods", "all").do("accept", seat=1, kind="offer")
    old = scene.prompt(2, "offer").key
    scene.do("offer", "food", "goods", "all")
    assert old not in scene.run.prompts
    assert kinds(scene, 0) == ["act"]


def test_one_seats_move_leaves_the_others_prompts_open():
    scene = market().counter(1, "goods", "fuel")
    before = {key for key, prompt in scene.run.prompts.items() if prompt.seat != 2}
    assert before <= set(scene.counter(2, "goods", "food").run.prompts)


@pytest.mark.rule("FARE-43")
def test_a_card_cannot_be_spent_twice():
    scene = market().do("offer", "food", "goods", "all").do("accept", seat=1, kind="offer")
    scene.counter(1, "goods", "fuel").do("accept", seat=0, kind="offer").do("accept", seat=0, kind="confirm")
    assert (scene.hand(), scene.hand(1)) == (["food", "food", "goods"], ["fuel"])
    assert "Offer 1 falls through" in scene.log()
    scene = market().counter(1, "goods", "fuel").counter(2, "goods", "fuel").do("accept", seat=0, kind="offer")
    assert scene.options(0, "offer") == ["decline"]


@pytest.mark.rule("FARE-37", "FARE-38", "FARE-43", "FARE-71", "FARE-168")
def test_offers_hold_nobody_up_and_end_with_the_phase():
    scene = market().do("offer", "food", "goods", "all").counter(1, "goods", "fuel")
    assert scene.asked == [(0, "act")]
    scene.do("end")
    assert [list(prompt.options) for prompt in scene.run.prompts.values()] == [["ship-1", "end"]]
    assert [scene.get(on.OFFER[seat]) for seat in range(4)] == [None] * 4


def test_who_stays_out_is_asked_again_when_the_player_on_turn_makes_an_offer():
    scene = market().do("decline", seat=1, kind="propose")
    assert kinds(scene, 1) == []
    assert kinds(scene.do("offer", "food", "goods", "all"), 1) == ["offer", "propose"]


def test_the_standing_order_declines_offers_until_the_seats_own_turn():
    order, scene = GAME.orders["decline-trades"], market().do("offer", "food", "goods", "all")

    def view():
        return {"seat": 2, "table": scene.view(2)}

    answers = [order.answer(view(), view_prompt(scene.prompt(2, kind), "", "")) for kind in ("offer", "propose")]
    assert answers == [["decline"], None]
    given = order.situation(view())
    scene.load(2, "blue+red", 2).do("end", "end")
    assert order.situation(view()) == given
    scene.do("end", "end")
    assert order.situation(view()) != given


@pytest.mark.rule("FARE-37", "FARE-44", "FARE-45", "FARE-46", "FARE-179")
def test_the_bank_takes_three_alike_or_two_goods():
    scene = Scene().give(0, food=6, goods=2, ore=2).stock(fuel=0).start("trade")
    assert [name for name in scene.options() if name.startswith("bank")] == ["bank-food", "bank-goods"]
    assert scene.do("bank-food").options() == ["ore", "carbon", "goods"]
    assert scene.do("carbon", "ring", "bank-food", "carbon", "bank-goods", "ore").hand() == ["ore", "carbon", "carbon"]


@pytest.mark.rule("FARE-46", "FARE-119", "FARE-177")
@pytest.mark.parametrize("resource", ["ore", "fuel", "carbon", "food"])
def test_a_market_takes_two_for_one(resource):
    scene = Scene().befriend(f"{resource}-market").give(0, **{resource: 5}).start("trade")
    assert scene.do(f"bank-{resource}", "goods", f"bank-{resource}", "goods").hand() == [resource, "goods", "goods"]


@pytest.mark.rule("FARE-120")
def test_the_goods_market_takes_one_for_one_once_a_turn():
    scene = Scene().befriend("goods-market").give(0, goods=3).start("trade").do("swap-goods", "ore")
    assert "swap-goods" not in scene.options()
    assert scene.do("bank-goods", "food").hand() == ["ore", "food"]


@pytest.mark.rule("FARE-122", "FARE-123", "FARE-124")
@pytest.mark.parametrize("copies", [1, 2])
def test_fame_is_for_sale_up_to_six_rings(copies):
    def buyer():
        return Scene().befriend(*["fame-for-sale"] * copies).give(0, goods=4).set(on.FAME[0], 4)

    scene = buyer().start("trade").do("fame", "fame")
    assert (scene.get(on.FAME[0]), len(scene.hand()), "fame" in scene.options()) == (6, 2, False)
    assert "fame" not in buyer().set(on.FAME[1], 36).start("trade").options()


@pytest.mark.rule("FARE-125", "FARE-126")
def test_the_rich_help_the_poor_once_a_turn():
    def poor():
        return Scene().befriend("rich-help-poor").give(1, ore=2).give(2, food=1).worth(5, 1).worth(5, 3)

    assert poor().start("trade").do("leaders").hand() == ["ore"]
    scene = poor().worth(5, 2).give(3, fuel=1).start("trade").do("leaders")
    assert (scene.prompt().min, scene.prompt().max) == (1, 2)
    assert scene.do("p2 p3").hand() == ["ore", "food"]
    assert "leaders" not in scene.options()


def test_nobody_is_invited_to_make_an_offer_while_either_side_has_no_card():
    scene = Scene().give(1, ore=1).start("trade")
    assert (kinds(scene, 1), kinds(scene, 2)) == ([], [])
    scene = Scene().give(0, fuel=2).give(1, ore=1).start("trade")
    assert (kinds(scene, 1), kinds(scene, 2)) == (["propose"], [])
    assert kinds(scene.do("booster"), 1) == []
    assert kinds(scene.do("draw"), 1) == ["propose"]


def test_standing_orders_draw_the_reserve_card_and_decline_what_cannot_be_paid():
    def answer(order, seat, kind):
        prompt = view_prompt(scene.prompt(seat, kind), "", "")
        return GAME.orders[order].answer({"seat": seat, "table": scene.view(seat)}, prompt)

    scene = Scene().give(0, food=1).give(1, ore=1).give(2, goods=1).start("trade").do("offer", "food", "goods", "all")
    assert [answer("decline-unpayable", seat, "offer") for seat in (1, 2)] == [["decline"], None]
    assert answer("draw", 0, "act") == ["draw"]
    scene.do("draw")
    assert answer("draw", 0, "act") is None
