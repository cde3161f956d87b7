import pytest

from tests.race.position import alone, price

ALIEN_MILITARY = ["alien-robot-sentry", "alien-robot-scout-ship", "lost-alien-warship", "lost-alien-battle-fleet"]


def ways(tableau, world):
    ann = alone("settle", tableau, f"{world} +8")
    ann.chooses(world)
    assert ann.asked == "method"
    return set(ann.options)


@pytest.mark.rule("RACE-46")
def test_a_player_chooses_one_world_or_passes_even_after_selecting_settle():
    ann = alone("settle", "epsilon-eridani", "artist-colony public-works outlaw-world", chose="settle")
    assert (ann.options, ann.bounds) == (["artist-colony", "outlaw-world", "pass"], (1, 1))
    ann.passes()
    assert (ann.tableau, len(ann.hand), ann.match.stage) == (["epsilon-eridani"], 3, "actions")


@pytest.mark.rule("RACE-06")
def test_a_start_world_from_the_deck_is_settled_like_any_other():
    assert price("epsilon-eridani", "old-earth") == 3
    assert price("space-marines", "new-sparta") == 0


@pytest.mark.rule("RACE-47")
@pytest.mark.parametrize(
    ("tableau", "world", "cost"),
    [
        ("old-earth", "new-earth", 5),
        ("replicant-robots mining-robots alpha-centauri", "new-earth", 1),
        ("replicant-robots mining-robots", "terraformed-world", 3),
        ("replicant-robots", "artist-colony", 0),
        ("investment-credits", "gem-world", 2),
        ("old-earth", "pilgrimage-world", 0),
        ("old-earth", "refugee-world", 0),
    ],
)
def test_a_world_costs_its_price_less_the_matching_discounts_and_the_bonus_is_none(tableau, world, cost):
    assert price(tableau, world, chose="settle") == cost


@pytest.mark.rule("RACE-48", "RACE-49", "RACE-50", "RACE-134")
@pytest.mark.parametrize(
    ("tableau", "conquered", "too_strong"),
    [
        ("new-sparta", "rebel-miners", "pirate-world"),
        ("new-sparta empath-world", "outlaw-world", "rebel-miners"),
        ("new-sparta drop-ships space-marines refugee-world", "rebel-base", "rebel-homeworld"),
        ("new-sparta alpha-centauri galactic-imperium", "rebel-base", "rebel-homeworld"),
        ("new-sparta galactic-imperium", "rebel-underground", "pirate-world"),
        ("alpha-centauri galactic-imperium refugee-world empath-world", "rebel-miners", "rebel-warrior-race"),
        ("new-sparta new-military-tactics", "rebel-outpost", "rebel-base"),
        ("new-military-tactics alien-tech-institute", "lost-alien-warship", "malevolent-lifeforms"),
    ],
)
def test_a_world_is_conquered_for_no_cards_when_strength_reaches_its_defence(tableau, conquered, too_strong):
    assert price(tableau, conquered) == 0
    assert price(tableau, too_strong) is None


@pytest.mark.rule("RACE-48")
def test_military_starts_at_zero_and_may_be_negative():
    assert price("old-earth", "outlaw-world") is None
    assert price("alpha-centauri refugee-world", "rebel-fuel-cache") is None


@pytest.mark.rule("RACE-48")
def test_military_is_not_used_up():
    ann = alone("settle", "new-sparta", "rebel-miners avian-uplift-race")
    ann.places("rebel-miners")
    ann.match.choose_actions("settle", "settle")
    ann.places("avian-uplift-race")
    assert ann.tableau == ["new-sparta", "rebel-miners", "avian-uplift-race"]


@pytest.mark.rule("RACE-51")
def test_military_and_payment_never_combine():
    assert price("new-sparta replicant-robots", "pirate-world") is None
    assert price("drop-ships", "gem-world") == 2
    assert price("drop-ships contact-specialist", "rebel-base") == 5


@pytest.mark.rule("RACE-52")
def test_a_kind_means_the_good_of_a_world_whether_production_or_windfall():
    assert price("alien-tech-institute", "alien-robotic-factory") == 4
    assert price("alien-tech-institute", "deserted-alien-library") == 4
    assert price("alien-tech-institute", "alien-rosetta-stone-world") == 3


@pytest.mark.rule("RACE-53", "RACE-59")
def test_new_military_tactics_is_discarded_when_the_conquest_needs_it():
    ann = alone("settle", "old-earth new-military-tactics", "pirate-world outlaw-world")
    ann.places("pirate-world")
    assert (ann.tableau, ann.match.discard) == (["old-earth", "pirate-world"], ["new-military-tactics"])
    ann.match.choose_actions("settle", "settle")
    assert "outlaw-world" not in ann.options


@pytest.mark.rule("RACE-54", "RACE-135")
@pytest.mark.parametrize(
    ("others", "world", "cost"),
    [
        ("", "rebel-homeworld", 6),
        ("replicant-robots", "rebel-homeworld", 4),
        ("mining-robots", "rebel-miners", 0),
        ("replicant-robots", "outlaw-world", 0),
    ],
)
def test_contact_specialist_buys_a_military_world_for_one_less_than_its_defence(others, world, cost):
    ann = alone("settle", f"contact-specialist {others}", f"{world} +7")
    ann.places(world)
    assert (len(ann.hand), ann.tableau[0]) == (7 - cost, "contact-specialist")


@pytest.mark.rule("RACE-55", "RACE-58", "RACE-136")
@pytest.mark.parametrize("world", ALIEN_MILITARY)
@pytest.mark.parametrize("tableau", ["contact-specialist", "contact-specialist colony-ship"])
def test_contact_specialist_cannot_buy_a_world_with_alien_goods(tableau, world):
    assert price(tableau, world) is None


@pytest.mark.rule("RACE-56")
def test_contact_specialist_lowers_military_even_when_it_cannot_buy():
    assert price("new-sparta", "alien-robot-sentry") == 0
    assert price("new-sparta contact-specialist", "alien-robot-sentry") is None


@pytest.mark.rule("RACE-57", "RACE-59")
@pytest.mark.parametrize("world", ["terraformed-world", "alien-rosetta-stone-world"])
def test_colony_ship_is_discarded_to_settle_for_nothing(world):
    ann = alone("settle", "colony-ship", world)
    ann.chooses(world)
    assert (ann.tableau, ann.match.discard) == ([world], ["colony-ship"])


@pytest.mark.rule("RACE-57", "RACE-58")
def test_colony_ship_reaches_neither_alien_goods_nor_on_its_own_a_military_world():
    ann = alone("settle", "colony-ship", "deserted-alien-outpost alien-robotic-factory outlaw-world")
    assert ann.options == ["pass"]


@pytest.mark.rule("RACE-58", "RACE-136")
def test_colony_ship_with_contact_specialist_takes_rebel_homeworld_for_nothing():
    ann = alone("settle", "contact-specialist colony-ship", "rebel-homeworld gem-world")
    ann.chooses("rebel-homeworld")
    assert (ann.tableau, ann.hand) == (["contact-specialist", "rebel-homeworld"], ["gem-world"])


@pytest.mark.rule("RACE-59")
def test_the_way_is_picked_after_the_reveal_among_those_that_work():
    ann = alone("settle", "contact-specialist colony-ship new-military-tactics", "rebel-miners")
    ann.chooses("rebel-miners")
    assert ann.match.view(1)["zones"]["placing:0"]["pieces"] == ["rebel-miners"]
    assert set(ann.options) == {
        "free+colony-ship",
        "conquer+new-military-tactics",
        "free+colony-ship+new-military-tactics",
    }
    ann.answer("method", "conquer+new-military-tactics")
    assert ann.tableau == ["contact-specialist", "colony-ship", "rebel-miners"]


@pytest.mark.rule("RACE-60")
def test_optional_powers_may_be_used_without_need():
    assert ways("drop-ships contact-specialist", "rebel-miners") == {"conquer", "pay"}
    assert price("drop-ships contact-specialist", "rebel-miners", "pay") == 1
    assert ways("colony-ship", "gem-world") == {"pay", "free+colony-ship"}
    assert ways("new-military-tactics", "gem-world") == {"pay", "pay+new-military-tactics"}
    ann = alone("settle", "colony-ship new-military-tactics", "gem-world +2")
    ann.places("gem-world", "free+colony-ship+new-military-tactics")
    assert (ann.tableau, len(ann.hand)) == (["gem-world"], 2)


@pytest.mark.rule("RACE-27", "RACE-60")
def test_optional_powers_may_be_left_unused_and_a_player_who_passes_discards_nothing():
    ann = alone("settle", "drop-ships contact-specialist colony-ship new-military-tactics", "rebel-miners +2")
    tableau = ann.tableau
    ann.passes()
    assert (ann.asked, ann.tableau) == ("action", tableau)
    ann.match.choose_actions("produce", "settle")
    ann.places("rebel-miners", "conquer")
    assert (ann.tableau, len(ann.hand)) == ([*tableau, "rebel-miners"], 2)


@pytest.mark.rule("RACE-61")
def test_a_discarded_development_scores_nothing_and_may_be_placed_again():
    last = alone("settle", "old-earth colony-ship", "terraformed-world", pool=0)
    last.places("terraformed-world")
    assert (last.match.outcome.scores[0], last.match.discard) == (2 + 5, ["colony-ship"])

    ann = alone("settle", "colony-ship", "terraformed-world colony-ship +1")
    ann.places("terraformed-world")
    ann.match.choose_actions("develop", "develop")
    ann.places("colony-ship")
    assert ann.tableau == ["terraformed-world", "colony-ship"]


@pytest.mark.rule("RACE-62", "RACE-63", "RACE-32")
@pytest.mark.parametrize(
    ("tableau", "hand", "goods"),
    [
        ("old-earth", "asteroid-belt +2", ["asteroid-belt"]),
        ("space-marines", "avian-uplift-race", ["avian-uplift-race"]),
        ("contact-specialist", "avian-uplift-race +1", ["avian-uplift-race"]),
        ("colony-ship", "asteroid-belt", ["asteroid-belt"]),
        ("old-earth", "gem-world +2", []),
    ],
)
def test_by_any_method_a_windfall_world_gets_a_good_and_the_bonus_draws_a_card(tableau, hand, goods):
    ann = alone("settle", tableau, hand, chose="settle")
    ann.places(hand.split()[0])
    assert (ann.goods, len(ann.hand), ann.asked) == (goods, 1, "action")


@pytest.mark.rule("RACE-63", "RACE-64")
@pytest.mark.parametrize(("chose", "drawn"), [("settle", 2), ("", 1)])
def test_terraforming_robots_draw_on_top_of_the_bonus_but_neither_for_a_pass(chose, drawn):
    settler, passer = (alone("settle", "terraforming-robots", "pilgrimage-world", chose) for _ in range(2))
    settler.places("pilgrimage-world")
    passer.passes()
    assert (len(settler.hand), passer.hand) == (drawn, ["pilgrimage-world"])


@pytest.mark.rule("RACE-65")
def test_a_placement_runs_scrap_pay_good_draw():
    ann = alone(
        "settle", "terraforming-robots new-military-tactics", "asteroid-belt +2", chose="settle", deck="rebel-base"
    )
    ann.places("asteroid-belt", "pay+new-military-tactics")
    assert [move for move in ann.match.moves() if "placing:0" not in move] == [
        ("tableau:0", "discard", 1),
        ("hand:0", "discard", 2),
        ("deck", "good@asteroid-belt", 1),
        ("deck", "hand:0", 2),
    ]
    assert ann.match.cards("good@asteroid-belt") == ["rebel-base"]


@pytest.mark.rule("RACE-146")
def test_alpha_centauri_helps_with_rare_worlds_only():
    assert price("alpha-centauri", "rebel-fuel-cache") == 0
    assert price("alpha-centauri", "outlaw-world") is None
    assert price("alpha-centauri", "comet-zone") == 2
