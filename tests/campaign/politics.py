"""Scenes for the tests of diplomacy and laws."""

from itertools import combinations

from starledger.domain.games.sternenkinder.campaign.core.bills import mark_used
from starledger.domain.games.sternenkinder.campaign.rules.laws import activate_law
from starledger.domain.games.sternenkinder.campaign.state import decks, laws, relations
from tests.campaign.scene import Scene


def council(seats=2, each=20):
    """All are in contact, with `each` of everything, no law in hand and five political actions to spare."""
    scene = Scene(seats)
    for seat, other in combinations(range(seats), 2):
        relations.make_contact(scene.g, seat, other)
    for seat in range(seats):
        scene.fund(seat, each)
        mark_used(scene.g, seat, "free-action", -5)
        for card in laws.hand(scene.g, seat):
            laws.LAWS.put_under(scene.g, card, laws.LAW_HAND[seat])
    return scene


def deal_law(scene, seat, law):
    assert decks.move(scene.g, law, laws.LAWS.pile, laws.LAW_HAND[seat])
    return scene


def under(law, seats=2, each=20, **targets):
    scene = council(seats, each)
    activate_law(scene.g, law, **targets)
    return scene


def carry(scene, law, /, seat=0, **targets):
    """The seat proposes the law, and alone votes on it."""
    scene.order(seat, "propose-law", law=law, **targets).submit()
    return scene.order(seat, "vote", ballot="yes", bought=0).submit()


def sign(scene, treaty, seat=0, other=1):
    scene.order(seat, "offer-treaty", other=other, treaty=treaty, with_exchange="no").submit()
    return scene.order(other, "accept-treaty").submit()


def end_round(scene):
    """With no income, orders or battles."""
    return scene.jump("end")
