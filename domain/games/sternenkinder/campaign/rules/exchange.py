"""The exchange of resources and cards that can go with an offer (SKC-67)."""

from typing import Any, TypedDict

from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_cards, pass_black_market
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS, Names, goods_text, thing
from starledger.domain.kernel import listed


class Side(TypedDict):
    goods: dict[str, int]
    cards: list[str]


class Exchange(TypedDict):
    """As its proposer sees it."""

    given: Side
    wanted: Side


# For each side of an exchange, with the resources that it `gave` and `got`.
EXCHANGED = Moment("exchanged", "other gave got")

_HANDS = Line("hands-over", "{seat} hands {other} {handed}.")


def tradable_cards(g: Galaxy, seat: int) -> list[str]:
    return holdings.held(g, seat, "event") + black_market_cards(g, seat)


def _givable(use: Use) -> list[str]:
    return [it for it in RESOURCES if accounts.amount(use.g, use.seat, it) > 0] + tradable_cards(use.g, use.seat)


def _amount_ask(side: str, resource: str) -> Many:
    def most(use: Use) -> int:
        return max(1, accounts.amount(use.g, use.seat if side == "given" else use["other"], resource))

    verb, doing = ("give", "giving") if side == "given" else ("ask for", "asking")
    TERMS[f"{side}_{resource}"] = lambda amount, names: f"{doing} {amount} {resource}"
    question = f"How much {resource} do you {verb}?"
    return Many(f"{side}_{resource}", question, 1, most, when=lambda use: resource in use.get(side, ()))


def _has_terms(use: Use) -> bool:
    return bool(use.get("with_exchange", "yes") == "yes")


# Both follow a detail `other`. The first always exchanges something, and the second asks whether to.
DEAL: list[Ask] = [
    Some("given", "What do you give, if anything?", _givable, least=0, when=_has_terms),
    *(_amount_ask("given", resource) for resource in RESOURCES),
    Some(
        "wanted",
        "What do you ask for?",
        lambda use: [*RESOURCES, *tradable_cards(use.g, use["other"])],
        least=lambda use: int(not use["given"]),
        when=_has_terms,
    ),
    *(_amount_ask("wanted", resource) for resource in RESOURCES),
]
EXCHANGE: list[Ask] = [One("with_exchange", "Do resources or cards change hands too?", ("no", "yes")), *DEAL]


def _side(use: Use, side: str) -> Side:
    items = use.get(side, ())
    return Side(
        goods={it: use[f"{side}_{it}"] for it in items if it in RESOURCES},
        cards=[it for it in items if it not in RESOURCES],
    )


def exchange_in(use: Use) -> Exchange:
    return Exchange(given=_side(use, "given"), wanted=_side(use, "wanted"))


def _can_give(g: Galaxy, seat: int, side: Side, fee: int = 0) -> bool:
    held = tradable_cards(g, seat) if side["cards"] else []
    return accounts.has(g, seat, side["goods"] | {C: side["goods"].get(C, 0) + fee}) and all(
        side["cards"].count(card) <= held.count(card) for card in side["cards"]
    )


def can_exchange(g: Galaxy, proposer: int, other: int, exchange: Exchange, fee: int = 0) -> bool:
    return _can_give(g, proposer, exchange["given"], fee) and _can_give(g, other, exchange["wanted"])


def _hand_over(g: Galaxy, seat: int, other: int, side: Side) -> None:
    if side["goods"] or side["cards"]:
        _HANDS(g, seat=seat, other=other, handed=side)
    accounts.change(g, seat, {good: -amount for good, amount in side["goods"].items()})
    accounts.change(g, other, side["goods"])
    for card in side["cards"]:
        if card in black_market_cards(g, seat):
            pass_black_market(g, seat, other, card)
        else:
            holdings.take_card(g, seat, card)
            holdings.give_card(g, other, card, quietly=True)


def carry_out_exchange(g: Galaxy, proposer: int, other: int, exchange: Exchange) -> None:
    given, wanted = exchange["given"], exchange["wanted"]
    if any((*given.values(), *wanted.values())):
        _hand_over(g, proposer, other, given)
        _hand_over(g, other, proposer, wanted)
        EXCHANGED.fire(g, proposer, other=other, gave=given["goods"], got=wanted["goods"])
        EXCHANGED.fire(g, other, other=proposer, gave=wanted["goods"], got=given["goods"])


def _side_text(side: Side) -> str:
    return listed([goods_text({good: amount}) for good, amount in side["goods"].items()] + [*map(thing, side["cards"])])


def _exchange_text(exchange: Exchange, names: Names) -> str:
    """As the addressee sees it."""
    sides = (("getting", exchange["given"]), ("giving", exchange["wanted"]))
    return "".join(f", {verb} {_side_text(side)}" for verb, side in sides if any(side.values()))


def _picked(verb: str, picks: Any) -> str:
    """One choice in a menu, or the cards among the picks, since each resource is told with its amount."""
    if isinstance(picks, str):
        return thing(picks)
    cards = [thing(it) for it in picks if it not in RESOURCES]
    return f"{verb} {listed(cards)}" if cards else ""


TERMS.update(
    given=lambda picks, names: _picked("giving", picks),
    wanted=lambda picks, names: _picked("asking", picks),
    with_exchange=lambda answer, names: "with an exchange" if answer == "yes" else "no exchange",
    exchange=_exchange_text,
    handed=lambda side, names: _side_text(side),
)
