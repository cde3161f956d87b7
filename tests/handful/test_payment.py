"""Paying with cards and counters."""

from itertools import product

import pytest

from starledger._core import Chance
from starledger.domain.games.handful import layout as on
from starledger.domain.games.handful.payment import Bill, Purse, Source
from tests.handful.position import Scene


def legal_payments(sources, cost):
    """The rule, word for word."""

    def covers(uses):
        return all(sum(s.symbols[r] for s, used in uses if used == r) >= amount for r, amount in enumerate(cost))

    for resources in product(*([None, *(r for r in range(4) if source.symbols[r])] for source in sources)):
        uses = frozenset((source, r) for source, r in zip(sources, resources, strict=True) if r is not None)
        if covers(uses) and not any(covers(uses - {use}) for use in uses):
            yield uses


def offered_payments(sources, cost, allows, taken=()):
    bill = Bill(sources, cost, allows)
    for use in taken:
        bill.take(use)
    if bill.is_settled:
        return {frozenset(taken)}
    assert bill.next_uses(), "a dead end"
    payments = set().union(*(offered_payments(sources, cost, allows, (*taken, use)) for use in bill.next_uses()))
    assert frozenset((*taken, *bill.suggestion())) in payments
    return payments


@pytest.mark.rule("HAND-34", "HAND-35", "HAND-40")
def test_exactly_the_legal_payments_are_offered_and_the_cheapest_is_suggested():
    luck, payable = Chance(b"payments").stream("cases", 0), 0
    for case in range(200):
        symbols = [(*(max(0, roll - 2) for roll in luck.roll(6, 3)), 0) for _ in range(5)]
        sources = [Source(1 + luck.below(9), str(n), "hand", str(n), each, None) for n, each in enumerate(symbols)]
        cost = (1 + luck.below(5), luck.below(3), 0, 0)
        legal = set(legal_payments(sources, cost))
        assert Purse(sources).affords(cost) == bool(legal)
        allows = (lambda left, kept=sources[2]: kept in left) if case % 2 else None
        legal = {uses for uses in legal if not allows or sources[2] not in dict(uses)}
        assert Bill(sources, cost, allows).is_payable() == bool(legal)
        if legal:
            payable += 1
            assert offered_payments(sources, cost, allows) == legal
            worths = [
                sum(source.worth for source, _ in uses) for uses in (Bill(sources, cost, allows).suggestion(), *legal)
            ]
            assert worths[0] == min(worths)
    assert 60 < payable < 190


@pytest.mark.rule("HAND-40", "HAND-41", "HAND-146")
def test_three_and_two_pay_for_four_and_the_rest_is_lost():
    def paying():
        scene = Scene().hold("Lens", "outpost", 2).hold("Kiln", "outpost").give("Flare", "Halo", "Settlers")
        return scene.send("Lens", "Escarp", "f2b0").do("other")

    assert paying().do("halo-e").options == ["pay", "flare-e"]
    assert paying().do("settlers-e").options == ["pay", "flare-e"]
    scene = paying().do("flare-e", "halo-e")
    assert (scene.cards(), scene.units()) == (["Settlers"], {"Escarp": (2, 0)})
    assert scene.send("Escarp", "Kiln").options == ["f1b0"]


@pytest.mark.rule("HAND-34", "HAND-35", "HAND-38", "HAND-39")
def test_a_card_pays_one_resource_from_hand_or_reserve_and_mixes_with_counters():
    assert "build" not in Scene().hold("Alder", "colony").give("Replicator").options
    scene = Scene().hold("Alder", "colony").give("Levy", to="first").counters("EM").do("build-fleets", "pay")
    assert (scene.units(), scene.cards("discard"), scene.get(on.USED[0])) == ({"Alder": (2, 0)}, ["Levy"], ["EM"])


@pytest.mark.rule("HAND-39")
def test_a_played_card_is_discarded_only_when_its_text_is_done():
    scene = Scene().hold("Basalt", fleets=2).give("Think Tank", "Jump Gate").give("Levy", to="discard")
    assert (scene.do("play-think-tank").cards(), scene.cards("discard")) == (["Jump Gate", "Levy"], ["Think Tank"])
    scene.do("play-jump-gate").move("Basalt", "Marrow", "f1b0")
    assert (scene.prompt.kind, scene.cards("discard")) == ("stand", ["Think Tank"])
    assert scene.do("stand").cards("discard") == ["Jump Gate", "Think Tank"]


def test_a_usual_action_takes_two_answers_and_spares_the_better_cards():
    def start():
        scene = Scene().hold("Alder", "colony").hold("Basalt", fleets=1).put(on.DISPLAY, "Saboteurs")
        return scene.give("Hatchery", "Levy", "Pallas", "Anvil", "Dross", "Mirage", "Insight")

    assert start().do("outpost-basalt", "pay").cards("discard") == ["Basalt", "Pallas"]
    assert start().do("build-fleets", "pay").cards("discard") == ["Dross", "Pallas"]
    assert start().do("draft-saboteurs", "pay").cards("discard") == ["Mirage", "Saboteurs"]
