"""Technologies on loan, and those that rest because a loan that they were built on has ended."""

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds, take_card

# Gives lists of technologies. A card that does must call `refresh_loans` when they change.
LENT = Gathered("lent-technologies")
# For each seat: researched, but out of play.
DORMANT = Value[list[str]]("dormant-technologies", [])

_RESTS = Line("technology-rests", "{card} of {seat} rests until its prerequisites are researched.")
_WAKES = Line("technology-wakes", "{card} of {seat} works again.")


def _put_to_rest(g: Galaxy, seat: int, lost: list[str]) -> None:
    """They keep their counters. The list grows as the loop runs, since one may depend on another."""
    for gone in lost:
        for technology in research.researched(g, seat):
            if gone in CARDS[technology].facts["needs"]:
                g.remove(HELD[seat], technology)
                g.append(DORMANT[seat], technology)
                _RESTS(g, seat=seat, card=technology)
                lost.append(technology)


def _wake(g: Galaxy, seat: int) -> None:
    def can_work(technology: str) -> bool:
        return holds(g, seat, technology) or all(holds(g, seat, it) for it in CARDS[technology].facts["needs"])

    while technology := next(filter(can_work, g.get(DORMANT[seat])), None):
        g.remove(DORMANT[seat], technology)
        if not holds(g, seat, technology):
            g.append(HELD[seat], technology)
            _WAKES(g, seat=seat, card=technology)


def _refresh(g: Galaxy, seat: int) -> None:
    lent = list(dict.fromkeys(technology for more in LENT.all(g, seat) for technology in more))
    ended = [technology for technology in g.get(research.BORROWED[seat]) if technology not in lent]
    for technology in ended:
        g.remove(research.BORROWED[seat], technology)
        take_card(g, seat, technology)
    _put_to_rest(g, seat, ended)
    for technology in lent:
        if not holds(g, seat, technology) and technology not in g.get(DORMANT[seat]):
            g.append(research.BORROWED[seat], technology)
            give_card(g, seat, technology)
    _wake(g, seat)


def refresh_loans(use: Use) -> None:
    for seat in use.g.players:
        _refresh(use.g, seat)


RULES = [research.RESEARCHED.then(lambda use: _wake(use.g, use.seat))]
