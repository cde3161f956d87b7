"""The black market's deck and display, and how its cards change hands (SKC-13, SKC-122, SKC-123)."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.layout import Pile, Value
from starledger.domain.games.sternenkinder.campaign.points import ROUND_CLOSES, SET_UP
from starledger.domain.games.sternenkinder.campaign.state import decks, holdings
from starledger.domain.games.sternenkinder.campaign.state.networks import UNDERWORLD
from starledger.domain.kernel import SeenBy

KIND = "black-market"
DECK = decks.Deck(KIND)
# Oldest first.
DISPLAY = Value[list[str]]("black-market-display", [])
_SPENT = Pile("black-market-spent", SeenBy.EVERYONE)

_SHOWN = Line("black-market-shown", "The black market now offers {card}.")
_WITHDRAWN = Line("black-market-withdrawn", "The black market no longer offers {card}.")


def black_market_card(id: str, german: str, text: str, *parts: Part, **facts: Any) -> Card:
    return Card(id, german, KIND, text, *parts, **facts)


def black_market_cards(g: Galaxy, seat: int) -> list[str]:
    return holdings.held(g, seat, KIND)


def draw_black_market(g: Galaxy, seat: int) -> str | None:
    """The top card of the deck."""
    if card := DECK.draw(g):
        holdings.give_card(g, seat, card)
    return card


def give_black_market(g: Galaxy, seat: int, card: str) -> None:
    """From the display or the deck, or as a copy if another player holds it."""
    if holdings.holds(g, seat, card) or card in decks.cards_in(g, _SPENT):
        return
    if card in g.get(DISPLAY):
        g.remove(DISPLAY, card)
    elif not g.is_sketch and not holdings.holders(g, card):
        DECK.fetch(g, card)
    holdings.give_card(g, seat, card)


def pass_black_market(g: Galaxy, seat: int, other: int, card: str) -> None:
    """From the seat to the other, who gains no second copy."""
    holdings.take_card(g, seat, card)
    if not holdings.holds(g, other, card):
        holdings.give_card(g, other, card)


def lose_black_market(g: Galaxy, seat: int, card: str, *, for_good: bool = False) -> None:
    """It goes under the deck, or out of the game, with its last copy."""
    holdings.take_card(g, seat, card)
    if holdings.holders(g, card) or card in g.get(DISPLAY):
        return
    if for_good:
        decks.move(g, card, DECK.out, _SPENT)
    else:
        DECK.put_under(g, card)


def _show_one(use: Use) -> None:
    g = use.g
    # Those of players who are out.
    for card in decks.cards_in(g, DECK.out):
        if card not in g.get(DISPLAY) and not holdings.holders(g, card):
            DECK.put_under(g, card)
    if drawn := DECK.draw(g):
        g.append(DISPLAY, drawn)
        _SHOWN(g, card=drawn)
    for card in g.get(DISPLAY)[: -UNDERWORLD["display"]["most"]]:
        g.remove(DISPLAY, card)
        DECK.put_under(g, card)
        _WITHDRAWN(g, card=card)


RULES = [SET_UP.then(*[_show_one] * UNDERWORLD["display"]["at_set_up"]), ROUND_CLOSES.then(_show_one, rank=4)]
