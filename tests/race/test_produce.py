import pytest

from tests.race.position import Player, alone, start


@pytest.mark.rule("RACE-87")
def test_every_empty_production_world_of_every_player_gets_a_good():
    match = start(
        "produce",
        Player("artist-colony* spice-world distant-world", chose="produce"),
        Player("earths-lost-colony rebel-miners asteroid-belt rebel-base"),
    )
    ann, bob = match.seats
    assert ann.goods == ["artist-colony", "spice-world", "distant-world"]
    assert bob.goods == ["earths-lost-colony", "rebel-miners"]


@pytest.mark.rule("RACE-32", "RACE-88")
def test_the_bonus_must_fill_one_empty_windfall_world_of_any_kind():
    ann = alone("produce", "asteroid-belt* empath-world alien-robot-sentry", chose="produce")
    assert (ann.options, ann.bounds) == (["empath-world", "alien-robot-sentry"], (1, 1))
    ann.answer("refill", "alien-robot-sentry")
    assert ann.goods == ["asteroid-belt", "alien-robot-sentry"]


@pytest.mark.rule("RACE-88")
def test_the_bonus_lapses_without_an_empty_windfall_world():
    ann = alone("produce", "asteroid-belt*", chose="produce")
    assert (ann.asked, ann.match.moves()) == ("action", [])


@pytest.mark.rule("RACE-89")
def test_a_refill_fills_one_windfall_world_of_its_kind_and_the_others_stay_empty():
    ann = alone("produce", "mining-robots asteroid-belt destroyed-world empath-world")
    assert ann.options == ["asteroid-belt", "destroyed-world"]
    ann.answer("refill", "destroyed-world")
    assert ann.goods == ["destroyed-world"]


@pytest.mark.rule("RACE-89")
def test_two_refills_fill_two_worlds():
    ann = alone("produce", "mining-robots mining-league asteroid-belt destroyed-world")
    assert ann.goods == ["asteroid-belt", "destroyed-world"]


@pytest.mark.rule("RACE-90")
def test_the_bonus_may_take_the_only_target_of_a_refill():
    ann = alone("produce", "mining-robots asteroid-belt empath-world", chose="produce")
    assert set(ann.options) == {"asteroid-belt+empath-world", "asteroid-belt"}
    ann.answer("refill", "asteroid-belt")
    assert ann.goods == ["asteroid-belt"]


@pytest.mark.rule("RACE-23", "RACE-90")
def test_the_player_decides_which_windfall_world_gets_the_last_card():
    match = start(
        "produce",
        Player("earths-lost-colony"),
        Player("artist-colony mining-robots genetics-lab asteroid-belt empath-world"),
        Player("new-sparta", chose="produce"),
        deck_size=2,
        discard_size=1,
    )
    bob = match.seats[1]
    assert bob.options == ["asteroid-belt", "empath-world"]
    bob.answer("refill", "empath-world")
    assert bob.goods == ["artist-colony", "empath-world"]


@pytest.mark.rule("RACE-91", "RACE-94")
def test_draws_per_good_count_what_this_phase_produced_windfall_worlds_included():
    ann = alone("produce", "consumer-markets artist-colony* spice-world refugee-world rebel-miners", chose="produce")
    assert len(ann.hand) == 2


@pytest.mark.rule("RACE-91")
def test_the_good_of_a_world_just_settled_was_not_produced():
    ann = alone("settle", "consumer-markets", "refugee-world", chose="produce")
    ann.places("refugee-world")
    assert (ann.match.stages[0], ann.goods, ann.hand) == ("produce", ["refugee-world"], [])


@pytest.mark.rule("RACE-94")
def test_diversified_economy_counts_kinds_after_all_production():
    ann = alone("produce", "diversified-economy artist-colony spice-world distant-world* mining-robots asteroid-belt")
    assert len(ann.hand) == 2


@pytest.mark.rule("RACE-32", "RACE-92", "RACE-141")
@pytest.mark.parametrize(("world", "drawn"), [("gem-world", 1), ("gem-world*", 0)])
def test_gem_world_draws_only_when_it_produces(world, drawn):
    ann = alone("produce", f"{world} artist-colony")
    assert (ann.goods, len(ann.hand), ann.asked) == (["gem-world", "artist-colony"], drawn, "action")


@pytest.mark.rule("RACE-92")
def test_runaway_robots_draw_when_refilled_but_not_when_placed():
    ann = alone("settle", "space-marines", "runaway-robots", chose="produce")
    ann.places("runaway-robots")
    assert (ann.goods, ann.hand) == (["runaway-robots"], [])
    assert len(alone("produce", "runaway-robots", chose="produce").hand) == 1
    assert alone("produce", "runaway-robots").hand == []


@pytest.mark.rule("RACE-93")
def test_some_powers_draw_whatever_was_produced():
    assert len(alone("produce", "merchant-guild rebel-underground").hand) == 3
    assert len(alone("produce", "pan-galactic-league distant-world* empath-world plague-world artist-colony").hand) == 3


@pytest.mark.rule("RACE-95", "RACE-147")
@pytest.mark.parametrize("first_seat", [0, 1])
@pytest.mark.parametrize(
    ("rival", "drawn"),
    [
        ("rebel-miners", 3),
        ("rebel-miners new-earth*", 3),
        ("rebel-miners new-earth", 1),
        ("rebel-miners asteroid-belt", 1),
    ],
)
def test_mining_conglomerate_needs_more_rare_goods_produced_than_each_rival(rival, drawn, first_seat):
    match = start(
        "produce",
        Player("alpha-centauri mining-robots comet-zone mining-conglomerate"),
        Player("bio-hazard-mining-world"),
        Player(rival, chose="produce"),
        first_seat=first_seat,
    )
    ann = match.seats[0]
    assert (ann.goods, len(ann.hand)) == (["alpha-centauri", "comet-zone"], drawn)


@pytest.mark.rule("RACE-95")
def test_mining_conglomerate_draws_nothing_when_nobody_produced_rare_goods():
    assert alone("produce", "mining-conglomerate").hand == []


@pytest.mark.rule("RACE-112")
def test_production_runs_worlds_in_tableau_order_then_refills_then_draws():
    ann = alone("produce", "rebel-underground asteroid-belt gem-world artist-colony", chose="produce")
    assert [zone for _, zone, _ in ann.match.moves()] == [
        "good@gem-world",
        "good@artist-colony",
        "good@asteroid-belt",
        "hand:0",
        "hand:0",
    ]
