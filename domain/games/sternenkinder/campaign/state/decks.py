"""Decks and their discards (SKC-04). A card belongs to the decks that its fact `decks` names, or else its kind's."""

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.layout import Pile, register
from starledger.domain.kernel import SeenBy, Zone, name_of, reshuffle

DECK = Pile("deck", SeenBy.NO_ONE)
DISCARDS = Pile("discards", SeenBy.EVERYONE)
# For each deck: its cards that are face up somewhere. What they do is in state/holdings.py.
OUT = Pile("out", SeenBy.EVERYONE)

DECKS: dict[str, "Deck"] = {}


class Deck:
    """Declaring one is enough to have it made and shuffled at set-up."""

    def __init__(self, name: str) -> None:
        self.name, self.pile, self.discards, self.out = name, DECK[name], DISCARDS[name], OUT[name]
        register(DECKS, name, self)

    def contents(self) -> list[str]:
        cards = [card for card in CARDS.values() if self.name in card.facts.get("decks", [card.kind])]
        return [f"{card.id}#{self.name}-{copy}" for card in cards for copy in range(card.copies)]

    def set_up(self, g: Galaxy) -> None:
        if cards := self.contents():
            g.table.create(cards, self.pile)
            g.table.shuffle(self.pile)

    def can_draw(self, g: Galaxy) -> bool:
        return bool(g.pieces(self.pile) or g.pieces(self.discards))

    def draw(self, g: Galaxy, into: Zone | None = None) -> str | None:
        """The card's id. It is face up, unless it goes into a hand."""
        g.needs_reality()
        if not g.pieces(self.pile):
            reshuffle(g.table, self.discards, self.pile)
        top = g.table.top(self.pile)
        g.table.move(top, self.pile, into or self.out)
        return name_of(top[0]) if top else None

    def discard(self, g: Galaxy, card: str, source: Zone | None = None) -> None:
        move(g, card, source or self.out, self.discards)

    def put_under(self, g: Galaxy, card: str, source: Zone | None = None) -> None:
        move(g, card, source or self.out, self.pile, bottom=True)

    def shuffle_back(self, g: Galaxy, card: str, source: Zone | None = None) -> None:
        if move(g, card, source or self.out, self.pile) and not g.is_sketch:
            g.table.shuffle(self.pile)

    def fetch(self, g: Galaxy, card: str) -> bool:
        """Takes a named card out of the discards or the deck, if it is there."""
        if move(g, card, self.discards, self.out):
            return True
        g.needs_reality()
        found = move(g, card, self.pile, self.out)
        g.table.shuffle(self.pile)
        return found


def cards_in(g: Galaxy, zone: Zone) -> list[str]:
    return [name_of(piece) for piece in g.pieces(zone)]


def move(g: Galaxy, card: str, source: Zone, zone: Zone, *, bottom: bool = False) -> bool:
    """Does nothing if it is not there, as for a copy that came from no deck."""
    found = [piece for piece in g.pieces(source) if name_of(piece) == card][:1]
    g.table.move(found, source, zone, bottom=bottom)
    return bool(found)
