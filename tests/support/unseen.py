"""The cards of Race that a seat has had no way to know."""

import json

from starledger.domain.games.race.cards import CARD, CARDS
from starledger.domain.games.race.wording.cards import card_text


async def never_seen(viewer, match):
    """Ids and names of cards that others held in an ended match, and that no card's text or longer name mentions."""
    known = json.dumps(await viewer.events(match)) + " ".join(card_text(card) for card in CARDS)
    held, after = set(), 0
    while after is not None:
        page = await viewer.get(f"{match}/events", after=after, open=True)
        moves = [fact for event in page["events"] for fact in event["facts"] if fact["fact"] == "moved"]
        held |= {piece for fact in moves if fact["zone"].startswith(("hand:", "drawn:")) for piece in fact["pieces"]}
        after = page["next"]
    cards = [CARD[piece] for piece in held if sum(piece in card.id for card in CARDS) == 1]
    words = {word for card in cards if card.id not in known and card.name not in known for word in (card.id, card.name)}
    assert len(words) >= 4
    return words
