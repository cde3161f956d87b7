"""Governments and their policies: how they are defined, adopted and replaced (SKC-96 to SKC-100)."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Card, Part, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, Goods, M, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount, Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    LIMIT,
    PHASE_START,
    POLITICAL_ACTIONS,
    SET_UP,
    TRADE_RATE,
    VICTORY_POINTS,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held, holds, take_card
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS
from starledger.domain.games.sternenkinder.units.notation import read_file

PROVISIONAL = "provisional-government"
POLICY_SLOTS = 3
# By level.
_PRICES = {1: 5, 2: 10}
_TECHNOLOGIES = {1: "political-philosophy", 2: "political-vision"}
_PAIRS = ((F, M), (M, F), (R, M), (M, R), (C, M), (M, C))

# For each seat: the government that takes over in the end phase (SKC-99).
INCOMING = Value("incoming-government", "")
# Adopting a government takes no action, and works at once.
SWIFT_REFORM = Gathered("swift-reform")
# Gives lists of policies that may be adopted although they belong to no card that the seat has.
MORE_POLICIES = Gathered("more-policies")

_INCOMING = Line("incoming-government", "{seat} will change to {card} in the end phase.")


def government(
    id: str,
    german: str,
    text: str,
    *parts: Part,
    level: int,
    actions: dict[str, int],
    state_size: Amount,
    trade: Sequence[int] = (),
    partner: str = "",
    special: bool = False,
    kind: str = "government",
    **facts: Any,
) -> Card:
    """`trade` lists the rates in the order of `_PAIRS`. `partner` is the level-I government under one of level II.

    A `special` one has one holder and cannot be left by choice. At level II it comes only from a card.
    """
    price = {C: _PRICES[level]} if level in _PRICES and not (special and level == 2) else None
    rates = {f"{give}/{take}": rate for (give, take), rate in zip(_PAIRS, trade, strict=False)}
    parts += (LIMIT.set(state_size, what="state-size"),)
    parts += tuple(POLITICAL_ACTIONS.add(count, kind=slot) for slot, count in actions.items())
    facts |= {"level": level, "partner": partner, "price": price, "special": special, "trade": rates}
    return Card(id, german, kind, text, *parts, **facts)


def policy(
    id: str,
    german: str,
    text: str,
    *parts: Part,
    of: str,
    price: int | Goods | Callable[[Use], Goods],
    bound: bool = False,
    **facts: Any,
) -> Card:
    """`of` is its government, company or clan. A bare price is culture. The fact `needs` may test the adopter's use."""
    facts |= {"of": of, "price": {C: price} if isinstance(price, int) else price, "bound": bound}
    facts.setdefault("upkeep", {C: 2})
    return Card(id, german, "policy", text, *parts, **facts)


def government_of(g: Galaxy, seat: int) -> str:
    return next(iter(held(g, seat, "government")), PROVISIONAL)


def level_of(government: str) -> int:
    level: int = CARDS[government].facts["level"]
    return level


def family(g: Galaxy, seat: int) -> tuple[str, str]:
    """The government and its level-I partner, if any."""
    current = government_of(g, seat)
    return current, CARDS[current].facts["partner"]


def policies(g: Galaxy, seat: int) -> list[str]:
    return held(g, seat, "policy")


def policy_slots(g: Galaxy, seat: int) -> int:
    return LIMIT.of(g, seat, POLICY_SLOTS, what="policies")


def install_government(g: Galaxy, seat: int, id: str) -> None:
    """At once, and in place of any that was to come in the end phase."""
    g.set(INCOMING[seat], "")
    if holds(g, seat, id):
        return
    for card in policies(g, seat):
        if CARDS[card].facts["bound"]:
            take_card(g, seat, card)
    take_card(g, seat, government_of(g, seat))
    give_card(g, seat, id)


def _is_claimed(g: Galaxy, id: str) -> bool:
    return any(id in (*family(g, seat), g.get(INCOMING[seat])) for seat in g.players)


def adoptable_governments(g: Galaxy, seat: int) -> Iterator[str]:
    levels = [level for level, technology in _TECHNOLOGIES.items() if holds(g, seat, technology)]
    current = government_of(g, seat)
    if not levels or CARDS[current].facts["special"]:
        return
    for card in cards_of_kind("government"):
        if card.id == current or card.facts["level"] not in levels or card.facts["price"] is None:
            continue
        if not card.facts["special"] or (g.option("special_governments") and not _is_claimed(g, card.id)):
            yield card.id


def _adopt_government(use: Use) -> None:
    if use.get("free") or SWIFT_REFORM.holds(use.g, use.seat):
        install_government(use.g, use.seat, use["government"])
    else:
        use.g.set(INCOMING[use.seat], use["government"])
        _INCOMING(use.g, seat=use.seat, card=use["government"])


def _take_over(use: Use) -> None:
    if incoming := use.g.get(INCOMING[use.seat]):
        install_government(use.g, use.seat, incoming)


@remembered(HELD)
def _own_policies(g: Galaxy, seat: int) -> list[str]:
    sources = {*family(g, seat), *g.get(HELD[seat])}
    return [card.id for card in cards_of_kind("policy") if card.facts["of"] in sources]


def adoptable_policies(g: Galaxy, seat: int) -> Iterator[str]:
    for id in dict.fromkeys([*_own_policies(g, seat), *(it for more in MORE_POLICIES.all(g, seat) for it in more)]):
        needs = CARDS[id].facts.get("needs")
        if not holds(g, seat, id) and (needs is None or needs(Use(g, seat, id))):
            yield id


def policy_price(g: Galaxy, seat: int, id: str) -> Goods:
    """As printed."""
    price = CARDS[id].facts["price"]
    printed: Goods = price(Use(g, seat, id)) if callable(price) else price
    return printed


def _adopt_policy(use: Use) -> None:
    if use.get("replacing"):
        take_card(use.g, use.seat, use["replacing"])
    # For the cards that pass the price on or refund it.
    Use(use.g, use.seat, use["policy"]).set_counter(use["paid"], "paid")
    give_card(use.g, use.seat, use["policy"])


def _too_many(use: Use) -> bool:
    return len(policies(use.g, use.seat)) > policy_slots(use.g, use.seat)


def _rate(use: Use) -> int:
    rate: int = CARDS[government_of(use.g, use.seat)].facts["trade"].get(f"{use['give']}/{use['take']}", 0)
    return rate


TERMS["replacing"] = lambda card, names: f"in place of {CARDS[card].name}"

ADOPT_GOVERNMENT = Action(
    "adopt-government",
    "Adopt a government",
    _adopt_government,
    [One("government", "Which government?", lambda use: adoptable_governments(use.g, use.seat))],
    steps=POLITICS,
    price=lambda use: CARDS[use["government"]].facts["price"],
    item="government",
    takes=lambda use: "" if SWIFT_REFORM.holds(use.g, use.seat) else "government",
    once="round",
)
ADOPT_POLICY = Action(
    "adopt-policy",
    "Adopt a policy",
    _adopt_policy,
    [
        One("policy", "Which policy?", lambda use: adoptable_policies(use.g, use.seat)),
        One(
            "replacing",
            "Which policy does it replace?",
            lambda use: policies(use.g, use.seat),
            when=lambda use: len(policies(use.g, use.seat)) >= policy_slots(use.g, use.seat),
        ),
    ],
    steps=POLITICS,
    price=lambda use: policy_price(use.g, use.seat, use["policy"]),
    item="policy",
    takes="government",
)
_DROP_POLICY = choice(
    "drop-policy",
    "Discard a policy for which you have no slot",
    lambda use: take_card(use.g, use.seat, use["policy"]),
    One("policy", "Which policy?", lambda use: policies(use.g, use.seat)),
    when=_too_many,
    required=True,
)

RULES = [
    ADOPT_GOVERNMENT,
    ADOPT_POLICY,
    SET_UP.then(lambda use: give_card(use.g, use.seat, PROVISIONAL, quietly=True), each=True),
    # After the cards' own effects, and before the goals (SKC-123).
    PHASE_START.then(_take_over, phase="end", each=True, rank=20),
    # A slot can go with a technology that was on loan.
    PHASE_START.then(_DROP_POLICY.offer, phase="politics", each=True, when=_too_many),
    # As a rule's part it comes before any card that sets another rate.
    TRADE_RATE.set(_rate, label="government"),
    VICTORY_POINTS.add(2, when=lambda use: len(policies(use.g, use.seat)) >= 4, label="four-policies"),
]

_HOUSE = read_file("campaign-government")["provisional"]
DEFINITIONS = [
    government(
        PROVISIONAL,
        "Provisorische Regierung",
        f"{_HOUSE['actions']} free action. State size {_HOUSE['state_size']}. "
        f"Trades money for food or research, and back, at {_HOUSE['trade'][0]}:1.",
        level=0,
        actions={"free": _HOUSE["actions"]},
        state_size=_HOUSE["state_size"],
        trade=_HOUSE["trade"],
        kind="provisional",
    )
]
