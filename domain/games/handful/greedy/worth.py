"""What cards are worth to the bot. A point is 10."""

from starledger.domain.games.handful.content.cards import Card

# Energy, Matter, Population and Research.
_SYMBOLS = (2.0, 1.5, 2.5, 1.0)
_WORDS = {
    "points": 10,
    "hand_limit": 12,
    "fleet_strength": 10,
    "attack": 3,
    "move_discount": 9,
    "colony_discount": 8,
    "outpost_yards": 7,
    "extra_action": 14,
    "draw": 5,
    "fleets": 5,
    "colonise": 5,
    "move": 2.5,
    "develop": 8,
    "terraform": 7,
    "raid": 6,
    "salvage": 5,
    "at_most": 0,
}


def card_worth(card: Card) -> float:
    symbols = max(amount * weight for amount, weight in zip(card.symbols, _SYMBOLS, strict=True))
    return max(symbols, sum(amount * _WORDS.get(word, 1.5) for word, amount in card.does.items()))
