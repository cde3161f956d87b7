"""Arranging what explorers find."""

from collections import Counter

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules import events, exploration
from starledger.domain.games.sternenkinder.campaign.state import decks, systems, units


def fill_bag(scene, *tiles):
    scene.g.set(exploration.BAG, {tile: tiles.count(tile) for tile in tiles})


def stack(scene, deck, *cards):
    """These are drawn next, in this order."""
    pile, g = events.EVENT_DECKS[deck], scene.g
    for card in cards:
        assert decks.move(g, card, pile.pile, pile.out)
    for card in reversed(cards):
        decks.move(g, card, pile.out, pile.pile)


def void(scene, seat=0, index=0, steps=1):
    return scene.tile(scene.near(seat, index, steps), "void")


def scout(scene, seat=0, index=0):
    """One of the research ships."""
    return units.research_ships(scene.g, seat)[index][1]["id"]


def where(scene, unit):
    found = units.find(scene.g, unit)
    return found and found[0]


def move(scene, seat, ships, system, **details):
    """Starts step 3, gives this one order and resolves the step."""
    return scene.jump("orders").order(seat, "move", ships=ships, system=system, **details).submit()


def meet(scene, card, *designs, system="d6", origin="c6", deck=None, seat=0):
    """New ships, by default a research ship, move in and draw that card. Returns their ids."""
    deck = deck or CARDS[card].facts["decks"][0]
    scene.tile(origin, "void")
    scene.tile(system, deck)
    if deck not in systems.DANGEROUS:
        scene.g.put(events.WAITING, system, [events.UNDRAWN])
    stack(scene, deck, card)
    ships = [scene.unit(seat, design, origin) for design in designs or ["research-ship"]]
    move(scene, seat, ships[0] if len(ships) == 1 else f"all-at-{origin}", system)
    return ships


def wait(scene, rounds=1):
    """Plays step 3 and what follows from it, with no orders and no income."""
    for _ in range(rounds):
        scene.jump("orders").submit()
    return scene


def deck_order(scene, deck):
    """From the top."""
    return decks.cards_in(scene.g, events.EVENT_DECKS[deck].pile)[::-1]


def neutrals(scene, system="d6"):
    return Counter(unit["design"] for unit in units.units_at(scene.g, system, NEUTRAL))
