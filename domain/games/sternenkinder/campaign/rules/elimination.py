"""Players who are out (SKC-141)."""

from starledger.domain.games.sternenkinder.campaign.core.actions import OFFERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import TURN_ORDER, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import ELIMINATED, PLANET_LOST
from starledger.domain.games.sternenkinder.campaign.rules.events import times_in_play
from starledger.domain.games.sternenkinder.campaign.rules.victory import decide
from starledger.domain.games.sternenkinder.campaign.state import (
    decks,
    holdings,
    networks,
    planets,
    relations,
    routes,
    systems,
    units,
)

# In the order in which they went out.
OUT = Value[list[int]]("players-out", [])
CANNOT_LOSE = Gathered("cannot-lose")
# Being the last one left is no win.
MUST_HOLD_OUT = Gathered("must-hold-out")

_OUT = Line("out", "{seat} is out of the game.")


def _discard_cards(g: Galaxy, seat: int) -> None:
    while held := g.get(HELD[seat]):
        card = held[-1]
        holdings.take_card(g, seat, card)
        in_play = times_in_play(g, card)
        for deck in decks.DECKS.values():
            # Another player may have the deck's piece, and this one a copy.
            if decks.cards_in(g, deck.out).count(card) > in_play:
                deck.discard(g, card)
                break


def _clear_the_map(g: Galaxy, seat: int) -> None:
    for _, unit in units.units_of(g, seat):
        units.remove_unit(g, unit["id"])
    for system in planets.planets(g, seat):
        planets.destroy_colony(g, system)
    for system in systems.SYSTEMS:
        g.set(planets.BUILDINGS[system], [it for it in g.get(planets.BUILDINGS[system]) if it["owner"] != seat])
        if g.get(units.CLAIM[system]) == seat:
            g.set(units.CLAIM[system], None)
    for markers in (routes.ROUTES, networks.NETWORKS, networks.WATCHES):
        g.set(markers[seat], {})


def _cut_ties(g: Galaxy, seat: int) -> None:
    g.set(relations.TREATIES, [it for it in g.get(relations.TREATIES) if seat not in it["seats"]])
    g.set(relations.WARS, [it for it in g.get(relations.WARS) if seat not in (it["attacker"], it["defender"])])
    remaining = ([member for member in members if member != seat] for members in g.get(relations.FEDERATIONS))
    g.set(relations.FEDERATIONS, [members for members in remaining if len(members) > 1])
    for other in g.seats:
        causes = g.get(relations.CAUSES[other])
        g.set(relations.CAUSES[other], [it for it in causes if seat not in (other, it["other"])])
    g.set(OFFERS[seat], [])


def eliminate(g: Galaxy, seat: int) -> None:
    """`ELIMINATED` comes while the seat still has its cards and treaties, but is no longer among the players."""
    if seat not in g.players or CANNOT_LOSE.holds(g, seat):
        return
    # A seat goes on planning on its sketch.
    g.needs_reality()
    g.remove(TURN_ORDER, seat)
    g.append(OUT, seat)
    _OUT(g, seat=seat)
    ELIMINATED.fire(g, seat)
    _discard_cards(g, seat)
    _clear_the_map(g, seat)
    _cut_ties(g, seat)
    if not g.players:
        decide(g, [], "all_lost")
    elif set(g.players) <= set(relations.federation(g, g.players[0])) and not MUST_HOLD_OUT.holds(g, g.players[0]):
        decide(g, g.players, "last_standing")


def _has_lost_its_home(use: Use) -> bool:
    return planets.colonies(use.g, use.seat) == planets.planets(use.g, use.seat)


SURRENDER = Action(
    "surrender",
    "Surrender",
    lambda use: eliminate(use.g, use.seat),
    [One("confirmed", "You leave the game, and your planets are abandoned. Are you sure?", ["yes"])],
    steps=POLITICS,
    when=lambda use: _has_lost_its_home(use) and not CANNOT_LOSE.holds(use.g, use.seat),
    once="match",
    late=True,
)

RULES = [
    SURRENDER,
    PLANET_LOST.then(
        lambda use: eliminate(use.g, use.seat), rank=100, when=lambda use: not planets.planets(use.g, use.seat)
    ),
]
