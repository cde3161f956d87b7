"""The counter on the law that challenges Heaven, which many cards raise."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment

CHALLENGE = "challenge-heaven"
# For the law alone.
HEAVEN_PROVOKED = Moment("heaven-provoked")
# Before that, for the player who is to blame.
HEAVEN_PROVOKED_BY = Moment("heaven-provoked-by")

_ROSE = Line("heaven-counter", "The counter on {card} is now at {count}.")


def heaven_counter(g: Galaxy) -> int:
    count: int = Use(g, NEUTRAL, CHALLENGE).counter()
    return count


def raise_heaven(g: Galaxy, by: int = 1, seat: int | None = None) -> None:
    if by > 0:
        if seat is not None and seat != NEUTRAL:
            HEAVEN_PROVOKED_BY.fire(g, seat)
        use = Use(g, NEUTRAL, CHALLENGE)
        _ROSE(g, card=CHALLENGE, count=use.raise_counter(by))
        HEAVEN_PROVOKED.fire_on(use)


def lower_heaven(g: Galaxy) -> None:
    if heaven_counter(g):
        _ROSE(g, card=CHALLENGE, count=Use(g, NEUTRAL, CHALLENGE).raise_counter(-1))
