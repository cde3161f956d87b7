import pytest

from tests.race.position import Match, Player, alone, start, worlds

TRADERS = (
    Player("gem-world* comet-zone*", chose="consume-trade"),
    Player("empath-world* asteroid-belt*", chose="consume-trade"),
)
CONSUMERS = (
    Player("galactic-trendsetters gem-world* comet-zone*", chose="consume-2x"),
    Player("terraformed-world empath-world* asteroid-belt*"),
)
PRODUCERS = (
    Player("refugee-world destroyed-world", chose="produce"),
    Player("empath-world asteroid-belt", chose="produce"),
)
GAMBLER = Player("gambling-world gem-world* comet-zone*", chose="consume-trade")
MERCHANT = Player("merchant-guild refugee-world destroyed-world", chose="produce")
SETTLERS = (
    Player("old-earth", "asteroid-belt +3", chose="settle"),
    Player("new-sparta", "gem-world +3", chose="settle"),
)


def revealed(match):
    """The match once every player has chosen the first card on offer, if this is a Settle phase."""
    if match.stage == "settle":
        for seat in match.seats:
            seat.take_first("settle")
    return match


def sealed_choices():
    yield "opening_discard", Match(2)
    yield "action", start("actions", Player("old-earth"), Player("new-sparta"))
    yield "keep", start("explore", Player("old-earth", chose="explore-5"), Player("new-sparta"), deck_size=3)
    yield "develop", start("develop", Player("old-earth", "public-works", "develop"), Player("new-sparta", "+7"))
    yield "settle", start("settle", *SETTLERS, deck_size=1)
    yield "hand_limit", start("round_end", Player("old-earth", "+11"), Player("new-sparta", "+12"))


@pytest.mark.rule("RACE-108", "RACE-111")
def test_explore_cards_are_dealt_clockwise_from_the_first_player():
    players = Player("new-sparta", chose="explore-1-1"), Player("epsilon-eridani"), Player("alpha-centauri")
    match = start("explore", *players, first_seat=1)
    assert [zone for _, zone, _ in match.moves()] == ["drawn:1", "drawn:2", "drawn:0"]


@pytest.mark.rule("RACE-108")
def test_settling_old_earth_does_not_change_the_player_order():
    match = start(
        "settle",
        Player("new-sparta rebel-underground", "old-earth +3"),
        Player("epsilon-eridani merchant-guild", chose="settle"),
        first_seat=1,
        skip_forced={1},
    )
    match.seats[0].places("old-earth")
    match.choose_actions("produce", "produce")
    assert match.moves()[-2:] == [("deck", "hand:1", 2), ("deck", "hand:0", 1)]


@pytest.mark.rule("RACE-111")
def test_draws_before_developing_go_in_player_order():
    players = Player("interstellar-bank", chose="develop"), Player("interstellar-bank")
    match = start("develop", *players, first_seat=1, deck="gem-world comet-zone")
    assert [seat.hand for seat in match.seats] == [["comet-zone"], ["gem-world"]]


@pytest.mark.rule("RACE-111")
def test_production_goes_in_player_order_and_mining_conglomerate_draws_last():
    match = start(
        "produce", Player("artist-colony", chose="produce"), Player("mining-conglomerate rebel-miners"), first_seat=1
    )
    assert [zone for _, zone, _ in match.moves()] == ["good@rebel-miners", "good@artist-colony", "hand:1"]


@pytest.mark.rule("RACE-109", "RACE-111")
@pytest.mark.parametrize(
    ("stage", "players", "kind"),
    [("settle", SETTLERS, "pay"), ("consume", TRADERS, "trade"), ("produce", PRODUCERS, "refill")],
)
def test_all_decide_at_once_and_who_answers_first_changes_no_card(stage, players, kind):
    ends = []
    for step in (1, -1):
        match = revealed(start(stage, *players))
        assert match.asked == {0: kind, 1: kind}
        for seat in match.seats[::step]:
            seat.take_first(kind)
        ends.append(match.run.table.position)
    assert ends[0] == ends[1]


@pytest.mark.rule("RACE-109", "RACE-111")
@pytest.mark.parametrize(
    ("stage", "players", "supply", "kind"),
    [
        ("settle", SETTLERS, {"deck_size": 3}, "pay"),
        ("consume", TRADERS, {"deck_size": 7}, "trade"),
        ("consume", CONSUMERS, {"pool": 5}, "goods"),
        ("consume", (GAMBLER, TRADERS[1]), {"deck_size": 8}, "trade"),
        ("produce", PRODUCERS, {"deck_size": 2}, "refill"),
        ("produce", (MERCHANT, PRODUCERS[1]), {"deck_size": 4}, "refill"),
    ],
)
def test_players_take_turns_exactly_when_the_deck_or_the_pool_could_run_out(stage, players, supply, kind):
    match = revealed(start(stage, *players, first_seat=1, **supply))
    assert match.asked == {1: kind}
    match.seats[1].take_first(kind)
    assert match.asked == {0: kind}
    one_more = {name: size + 1 for name, size in supply.items()}
    assert revealed(start(stage, *players, **one_more)).asked == {0: kind, 1: kind}


@pytest.mark.rule("RACE-109")
@pytest.mark.parametrize(
    ("others", "rival", "asked"),
    [(10, "new-military-tactics", {1}), (9, "new-military-tactics", {0, 1}), (10, "new-sparta", {0, 1})],
)
def test_settlers_take_turns_when_their_scrapping_may_decide_the_end(others, rival, asked):
    ann = Player(f"colony-ship {worlds(others)}", "gem-world +3", chose="settle")
    match = revealed(start("settle", ann, Player(rival, "spice-world +3"), first_seat=1))
    assert set(match.asked) == asked


@pytest.mark.rule("RACE-111")
def test_with_a_short_deck_one_players_payment_is_reshuffled_for_the_next():
    match = start(
        "settle",
        Player("old-earth", "artist-colony rebel-base"),
        Player("new-sparta", "outlaw-world", chose="settle"),
        Player("epsilon-eridani"),
        deck_size=0,
        discard_size=0,
    )
    ann, bob, cy = match.seats
    cy.passes()
    bob.chooses("outlaw-world")
    ann.chooses("artist-colony")
    assert bob.hand == ["rebel-base"]


@pytest.mark.rule("RACE-111", "RACE-114")
def test_the_shares_of_the_deck_count_as_deck_and_what_is_left_of_them_returns_on_top():
    match = start("consume", *TRADERS, deck_size=20)
    piles = {key: zone for key, zone in match.view(0)["zones"].items() if key.startswith(("deck", "share"))}
    assert piles == {"deck": {"count": 13}, "share:0": {"count": 3}, "share:1": {"count": 4}}
    cards = match.cards("share:0")[::-1] + match.cards("share:1")[::-1] + match.deck
    ann, bob = match.seats
    bob.answer("trade", "asteroid-belt")
    ann.answer("trade", "gem-world")
    assert (ann.hand, bob.hand, match.deck) == (cards[:2], cards[3:6], [cards[2], *cards[6:]])


@pytest.mark.rule("RACE-110")
def test_a_sealed_choice_takes_effect_only_when_all_are_in_whoever_was_first():
    for (kind, match), (_, mirror) in zip(sealed_choices(), sealed_choices(), strict=True):
        assert match.asked == {0: kind, 1: kind}
        for each, step in ((match, 1), (mirror, -1)):
            first, last = each.seats[::step]
            before = each.view(last.number), each.told(last.number)
            first.take_first(kind)
            assert (each.view(last.number), each.told(last.number)) == before
            last.take_first(kind)
        assert match.run.table.position == mirror.run.table.position


@pytest.mark.rule("RACE-113")
@pytest.mark.parametrize("stage", ["develop", "settle"])
def test_a_player_who_can_only_pass_is_still_asked(stage):
    ann = alone(stage, "old-earth", "rebel-homeworld")
    assert (ann.asked, ann.options) == (stage, ["pass"])


@pytest.mark.rule("RACE-113")
@pytest.mark.parametrize(
    ("stage", "tableau", "chose", "goods"),
    [
        ("consume", "gem-world*", "consume-trade", []),
        ("consume", "epsilon-eridani galactic-trendsetters gem-world* comet-zone*", "", []),
        ("consume", "terraformed-world public-works gem-world*", "", []),
        ("produce", "mining-robots asteroid-belt destroyed-world", "produce", ["asteroid-belt", "destroyed-world"]),
    ],
)
def test_a_step_with_one_possible_outcome_asks_nothing(stage, tableau, chose, goods):
    ann = alone(stage, tableau, chose=chose)
    assert (ann.asked, ann.goods) == ("action", goods)


@pytest.mark.rule("RACE-113")
@pytest.mark.parametrize(
    ("tableau", "kind"),
    [
        ("gambling-world gem-world*", "gamble"),
        ("deficit-spending old-earth gem-world*", "hand_for_vp"),
        ("gambling-world new-economy", "consume"),
        ("deficit-spending new-economy", "consume"),
        ("deficit-spending gambling-world", "consume"),
    ],
)
def test_the_order_around_a_gamble_or_a_spent_hand_is_asked_only_if_cards_are_drawn(tableau, kind):
    assert alone("consume", tableau, "+2").asked == kind


@pytest.mark.rule("RACE-23", "RACE-113")
def test_nobody_gambles_when_no_card_is_left_to_turn_up():
    ann = alone("consume", "gambling-world", deck_size=0, discard_size=0)
    assert (ann.match.stage, ann.asked) == ("round_end", None)


@pytest.mark.rule("RACE-23", "RACE-72")
@pytest.mark.parametrize(("first", "drawn"), [("new-economy", 0), ("old-earth", 1)])
def test_with_no_cards_left_the_order_decides_whether_a_consumed_good_can_be_drawn(first, drawn):
    ann = alone("consume", "new-economy old-earth gem-world*", deck_size=0, discard_size=0)
    ann.answer("consume", first)
    assert (ann.chips, len(ann.hand)) == (1, drawn)
