"""Arranging what explorers find."""

from starledger.domain.games.sternenkinder.campaign.rules import events, exploration
from starledger.domain.games.sternenkinder.campaign.state import decks, units


def fill_bag(scene, *tiles):
    scene.g.set(exploration.BAG, {tile: tiles.count(tile) for tile in tiles})


def stack(scene, deck, *cards):
    """These are drawn next, in this order."""
    pile, g = events.EVENT_DECKS[deck], scene.g
    for card in cards:
        assert decks.move(g, card, pile.pile, pile.out)
    rest = list(g.pieces(pile.pile))
    g.table.move(rest, pile.pile, pile.discards)
    for card in cards:
        pile.put_under(g, card)
    g.table.move(rest, pile.discards, pile.pile, bottom=True)


def scout(scene, seat=0, index=0):
    """One of the research ships."""
    return units.research_ships(scene.g, seat)[index][1]["id"]


def where(scene, unit):
    found = units.find(scene.g, unit)
    return found and found[0]


def move(scene, seat, ships, system, **details):
    """Starts step 3, gives this one order and resolves the step."""
    return scene.jump("orders").order(seat, "move", ships=ships, system=system, **details).submit()
