"""Who sees what."""

import pytest

from starledger.domain.games.handful import layout as on
from starledger.domain.kernel import only
from starledger.domain.kernel.views import view_table
from tests.handful.position import GAME, Scene, attack, dealt, siege


@pytest.mark.rule("HAND-135", "HAND-136", "HAND-137", "HAND-138", "HAND-141")
def test_only_hands_piles_and_aliens_are_hidden():
    table = dealt().table

    def hidden(seat, all_open=False):
        view = view_table(table.position, GAME.layout, seat, all_open)
        assert view["values"] == table.position.values
        assert {key: zone["count"] for key, zone in view["zones"].items()} == {
            key: len(pieces) for key, pieces in table.position.zones.items()
        }
        return {key.partition("@")[0] for key, zone in view["zones"].items() if "pieces" not in zone}

    secret = {"draw_pile:0", "draw_pile:1", "technology_deck", "alien_down", "spare_aliens", "hand:1"}
    assert (hidden(0), hidden(None), hidden(None, all_open=True)) == (secret, secret | {"hand:0"}, set())


@pytest.mark.rule("HAND-136", "HAND-137")
def test_what_is_played_discarded_reserved_or_removed_is_seen_by_all():
    scene = Scene().give("Levy", "Foundry", "Academy", "Think Tank").give("Settlers", "Anvil", "Lens", "Jet", to="draw")
    scene.do("play-think-tank", "discard", "levy", "reserve", "first-academy", "done")
    zones = scene.view(None)["zones"]
    assert (zones["discard:0"]["pieces"], zones["first_reserve:0"]["pieces"]) == (["Think Tank", "Levy"], ["Academy"])
    assert ("Jet" in scene.log(0), "Jet" in scene.log(1), "Jet" in scene.log()) == (True, False, False)


@pytest.mark.rule("HAND-112", "HAND-135", "HAND-143")
def test_an_opponent_cannot_tell_a_rich_hand_from_a_poor_one():
    def seen(hand, pile):
        scene = siege(3, (2, 0)).give("Asteroid Mining", *hand, seat=1).give(*pile, seat=1, to="draw")
        scene.give(*["Levy"] * 4, seat=1).having("Ramparts", seat=1).give("Anvil", "Warlords")
        answers = ["stand", "asteroid-mining-m", "stay", "anvil-m", "play-warlords", "concede"]
        attack(scene)
        return [scene.do(answer).sent(0) for answer in answers]

    rich, poor = ["Flare", "Plasma Torpedoes"], ["Academy", "Ledgers"]
    assert seen(rich, poor) == seen(poor, rich)


@pytest.mark.rule("HAND-144")
def test_draws_turned_cards_and_looks_are_reveals():
    def learners(scene, *answers):
        start = len(scene.run.table.facts)
        facts = scene.do(*answers).table.facts[start:]
        return [seat for seat in (0, 1) if any(fact.get("learned", 0) & only(seat) for fact in facts)]

    def start():
        scene = Scene().hold("Basalt", fleets=1).put(on.ALIEN_DOWN["Opal"], "1:EM").having("Ion Drives")
        scene.put(on.DISPLAY, "Saboteurs").put(on.TECHNOLOGY_DECK, "Overdrive").give("Levy", to="draw")
        return scene.give("Think Tank", "Outriders", "Academy")

    assert learners(start(), "from-basalt", "to-mirage", "pay", "discard", "academy") == []
    assert learners(start(), "from-basalt", "to-opal", "pay") == [0, 1]
    assert learners(start(), "draft-saboteurs", "pay") == [0, 1]
    assert learners(start(), "play-think-tank") == learners(start(), "play-outriders") == [0]
