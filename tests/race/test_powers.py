"""Every power of every card, used in play."""

import pytest

from starledger.domain.games.race.cards import CARDS
from tests.race.position import alone, price

# Cards drawn and kept.
EXPLORE = {
    "star-nomad-lair": (3, 1),
    "malevolent-lifeforms": (3, 1),
    "expedition-force": (3, 1),
    "research-labs": (2, 2),
    "galactic-renaissance": (4, 2),
    "galactic-survey-seti": (4, 1),
}

# Cards drawn before choosing, paid for a development of cost 4, and drawn afterwards.
DEVELOP = {
    "investment-credits": (0, 3, 0),
    "public-works": (0, 4, 1),
    "interstellar-bank": (1, 4, 0),
    "galactic-federation": (0, 2, 0),
}

MILITARY = {
    -1: "refugee-world empath-world contact-specialist pan-galactic-league",
    1: "epsilon-eridani blaster-gem-mines imperium-armaments-world former-penal-colony rebel-warrior-race "
    "alien-robot-scout-ship rebel-outpost expedition-force",
    2: "new-sparta lost-alien-warship space-marines new-galactic-order",
    3: "lost-alien-battle-fleet drop-ships",
}

# A tableau, and the cards that it pays for some worlds; None for one that it cannot place.
SETTLE = [
    (
        "alpha-centauri",
        {"new-earth": 4, "gem-world": 2, "runaway-robots": 0, "rebel-miners": None, "outlaw-world": None},
    ),
    ("mining-robots", {"new-earth": 4, "gem-world": 2}),
    ("replicant-robots", {"new-earth": 3, "deserted-alien-library": 4}),
    ("contact-specialist", {"rebel-base": 5}),
    ("new-military-tactics", {"pirate-world": 0, "malevolent-lifeforms": None}),
    ("galactic-imperium", {"rebel-underground": 0, "rebel-outpost": None, "outlaw-world": None}),
    ("galactic-imperium expedition-force", {"rebel-outpost": 0}),
    *(
        row
        for card in ("alien-rosetta-stone-world", "alien-tech-institute")
        for row in (
            (card, {"deserted-alien-library": 4, "gem-world": 2, "alien-robot-sentry": 0, "outlaw-world": None}),
            (f"{card} expedition-force", {"alien-robot-scout-ship": None}),
        )
    ),
]

# The method, and the sizes of hand and tableau after settling a world of cost 5 from a hand of six.
AFTER_SETTLING = {"colony-ship": ("free+colony-ship", 5, 1), "terraforming-robots": (None, 1, 2)}

# Extra cards for the novelty, rare, genes and alien good of another world.
TRADE = {
    "old-earth": (1, 1, 1, 1),
    "galactic-engineers": (1, 1, 1, 1),
    "space-port": (0, 2, 0, 0),
    "spice-world": (2, 0, 0, 0),
    "bio-hazard-mining-world": (0, 0, 2, 0),
    "distant-world": (3, 0, 0, 0),
    "merchant-world": (2, 2, 2, 2),
    "star-nomad-lair": (0, 0, 0, 0),
    "pirate-world": (0, 0, 0, 0),
    "export-duties": (1, 1, 1, 1),
    "genetics-lab": (0, 0, 1, 0),
    "mining-conglomerate": (0, 1, 0, 0),
    "trade-league": (1, 1, 1, 1),
}
OWN_GOOD_SELLS_FOR = {"star-nomad-lair": 3, "pirate-world": 5}

GOODS = {
    "novelty": "artist-colony* gem-world* refugee-world* former-penal-colony*",
    "rare": "destroyed-world* asteroid-belt* radioactive-world* comet-zone*",
    "genes": "empath-world* pre-sentient-race* avian-uplift-race* aquatic-uplift-race*",
    "alien": "alien-robot-sentry* deserted-alien-outpost* deserted-alien-colony* deserted-alien-library*",
}

# Given four goods of one kind: the kind wanted, the goods taken, and the VP and cards gained.
CONSUME = {
    "old-earth": ("any", 2, 2, 0),
    "epsilon-eridani": ("any", 1, 1, 1),
    "earths-lost-colony": ("any", 1, 1, 0),
    "pilgrimage-world": ("any", 4, 3, 0),
    "expanding-colony": ("any", 1, 1, 0),
    "gambling-world": ("any", 1, 1, 0),
    "secluded-world": ("any", 1, 0, 1),
    "new-vinland": ("any", 1, 0, 2),
    "galactic-resort": ("any", 1, 1, 1),
    "plague-world": ("genes", 1, 1, 1),
    "prosperous-world": ("any", 1, 1, 0),
    "tourist-world": ("any", 2, 3, 0),
    "galactic-trendsetters": ("any", 1, 2, 0),
    "new-earth": ("any", 1, 1, 1),
    "terraformed-world": ("any", 1, 1, 0),
    "new-survivalists": ("novelty", 1, 0, 1),
    "outlaw-world": ("any", 1, 1, 1),
    "public-works": ("any", 1, 1, 0),
    "mining-conglomerate": ("rare", 2, 2, 0),
    "terraforming-robots": ("rare", 1, 1, 1),
    "research-labs": ("genes", 1, 1, 0),
    "consumer-markets": ("novelty", 3, 3, 0),
    "free-trade-association": ("novelty", 3, 3, 3),
    "mining-league": ("rare", 2, 3, 0),
}

# The other worlds, the answer given, and then the chips and the size of a hand that was Rebel Base and Drop Ships.
OTHER_CONSUME = {
    "gambling-world": ("", ("gamble", 7), 0, 3),
    "black-market-trading-world": ("empath-world* export-duties", None, 0, 6),
    "trade-league": ("empath-world* export-duties", None, 0, 8),
    "merchant-world": ("", ("hand_for_vp", "rebel-base drop-ships"), 2, 0),
    "deficit-spending": ("", ("hand_for_vp", "rebel-base drop-ships"), 2, 0),
    "diversified-economy": ("gem-world* comet-zone* empath-world*", None, 3, 2),
    "new-economy": ("", None, 0, 3),
}

# Production worlds, by what their good sells for without trade powers.
PRODUCTION = {
    2: "earths-lost-colony artist-colony secluded-world gem-world new-vinland space-port spice-world prosperous-world "
    "new-survivalists",
    3: "bio-hazard-mining-world comet-zone mining-world imperium-armaments-world new-earth rebel-miners",
    4: "plague-world distant-world lost-species-ark-world malevolent-lifeforms",
    5: "alien-robotic-factory lost-alien-battle-fleet",
}

WINDFALLS = ["refugee-world", "asteroid-belt", "empath-world", "alien-robot-sentry"]
# Which of those it can fill.
REFILL = {
    "expanding-colony": ["refugee-world"],
    "galactic-engineers": WINDFALLS,
    "alien-rosetta-stone-world": ["alien-robot-sentry"],
    "genetics-lab": ["empath-world"],
    "mining-robots": ["asteroid-belt"],
    "free-trade-association": ["refugee-world"],
    "mining-league": ["asteroid-belt"],
}

# The other cards, and the cards drawn.
PRODUCE_DRAWS = {
    "gem-world": ("", 1),
    "comet-zone": ("", 1),
    "mining-world": ("", 1),
    "lost-species-ark-world": ("", 2),
    "runaway-robots": ("mining-robots", 1),
    "rebel-underground": ("", 1),
    "mining-conglomerate": ("rebel-miners", 2),
    "diversified-economy": ("artist-colony spice-world rebel-miners plague-world alien-robotic-factory", 4),
    "research-labs": ("alien-robotic-factory lost-alien-battle-fleet plague-world", 2),
    "consumer-markets": ("artist-colony spice-world plague-world", 2),
    "merchant-guild": ("", 2),
    "pan-galactic-league": ("plague-world empath-world artist-colony", 2),
}


def by_card(table):
    return {card: value for value, cards in table.items() for card in cards.split()}


def drawn_into_hand(seat):
    return sum(count for _, zone, count in seat.match.moves() if zone == "hand:0")


def test_every_power_of_every_card_is_in_a_table():
    priced = {tableau.split()[0] for tableau, _ in SETTLE}
    tables = {
        "explore": {"look": EXPLORE, "keep": EXPLORE},
        "develop": dict.fromkeys(["draw_first", "cheaper", "draw_after"], DEVELOP),
        "settle": dict.fromkeys(["cheaper", "scrap_for_military", "buy_military"], priced)
        | dict.fromkeys(["scrap_for_free", "draw_after"], AFTER_SETTLING),
        "consume": dict.fromkeys(["each", "pair", "all_goods"], CONSUME),
        "produce": {"refill": REFILL},
    }

    def table_for(column, power):
        if column == "trade":
            return OWN_GOOD_SELLS_FOR if power.only == "here" else TRADE
        if power.does == "military":
            return priced if power.only else by_card(MILITARY)
        return tables[column].get(power.does, {"consume": OTHER_CONSUME, "produce": PRODUCE_DRAWS}.get(column, ()))

    powers = [
        (card, column, power) for card in CARDS for column in [*tables, "trade"] for power in getattr(card, column)
    ]
    assert [(card, power) for card, column, power in powers if card.id not in table_for(column, power)] == []
    assert set(by_card(PRODUCTION)) == {card.id for card in CARDS if card.manner == "production"}


@pytest.mark.parametrize("card", EXPLORE)
def test_explore_powers(card):
    ann = alone("explore", card)
    ann.match.idle_until("develop")
    assert (ann.match.moves()[0][2], len(ann.hand)) == EXPLORE[card]


@pytest.mark.parametrize("card", DEVELOP)
def test_develop_powers(card):
    ann = alone("develop", card, "drop-ships +5")
    first = drawn_into_hand(ann)
    ann.places("drop-ships")
    assert (first, len(ann.match.discard), drawn_into_hand(ann) - first) == DEVELOP[card]


@pytest.mark.parametrize(("card", "military"), by_card(MILITARY).items())
def test_general_military(card, military):
    # With a second card, so that -1 shows too.
    other, base = ("space-marines", 2) if card == "drop-ships" else ("drop-ships", 3)
    defences = {
        2: "alien-robot-sentry",
        3: "pirate-world",
        4: "malevolent-lifeforms",
        5: "rebel-outpost",
        6: "rebel-base",
    }
    defences |= {7: "rebel-homeworld"} | ({5: "lost-alien-warship"} if card == "rebel-outpost" else {})
    ann = alone("settle", f"{card} {other}", " ".join(defences.values()))
    conquerable = [option["id"] for option in ann.prompt["options"] if option.get("method") == "conquer"]
    assert conquerable == [world for defence, world in defences.items() if defence <= base + military]
    ann.places(conquerable[-1])
    assert len(ann.hand) == 5


@pytest.mark.parametrize(("tableau", "prices"), SETTLE)
def test_settle_discounts_and_special_military(tableau, prices):
    assert {world: price(tableau, world) for world in prices} == prices


@pytest.mark.parametrize("card", AFTER_SETTLING)
def test_powers_that_act_when_a_world_is_placed(card):
    method, hand, tableau = AFTER_SETTLING[card]
    ann = alone("settle", card, "terraformed-world +5")
    ann.places("terraformed-world", method)
    assert (len(ann.hand), len(ann.tableau)) == (hand, tableau)


@pytest.mark.parametrize("card", TRADE)
def test_trade_powers(card):
    sales = [len(alone("consume", f"{card} {world}*", chose="consume-trade").hand) for world in WINDFALLS]
    assert tuple(cards - plain for cards, plain in zip(sales, (2, 3, 4, 5), strict=True)) == TRADE[card]


@pytest.mark.parametrize("card", OWN_GOOD_SELLS_FOR)
def test_trade_powers_for_the_worlds_own_good(card):
    assert len(alone("consume", f"{card}*", chose="consume-trade").hand) == OWN_GOOD_SELLS_FOR[card]


@pytest.mark.parametrize("card", CONSUME)
def test_consume_powers_that_take_goods(card):
    wanted, *result = CONSUME[card]
    for kind, goods in GOODS.items():
        ann = alone("consume", f"{card} {goods}")
        ann.match.idle_until("actions")
        assert [4 - len(ann.goods), ann.chips, len(ann.hand)] == (result if wanted in ("any", kind) else [0, 0, 0])


@pytest.mark.parametrize("card", OTHER_CONSUME)
def test_other_consume_powers(card):
    others, answer, chips, hand = OTHER_CONSUME[card]
    ann = alone("consume", f"{card} {others}", "rebel-base drop-ships", deck="rebel-homeworld")
    if answer:
        ann.answer(*answer)
    assert (ann.chips, len(ann.hand), ann.goods, ann.asked) == (chips, hand, [], "action")


@pytest.mark.parametrize(("card", "cards"), by_card(PRODUCTION).items())
def test_production_worlds_make_a_good_of_their_kind(card, cards):
    ann = alone("produce", card)
    assert ann.goods == [card]
    before = len(ann.hand)
    ann.match.choose_actions("consume-trade", "consume-trade")
    assert len(ann.hand) - before == cards + (2 if card == "spice-world" else 0)


@pytest.mark.parametrize("card", REFILL)
def test_refill_powers(card):
    assert [world for world in WINDFALLS if alone("produce", f"{card} {world}").goods] == REFILL[card]


@pytest.mark.parametrize("card", PRODUCE_DRAWS)
def test_produce_powers_that_draw(card):
    others, cards = PRODUCE_DRAWS[card]
    assert len(alone("produce", f"{card} {others}").hand) == cards
