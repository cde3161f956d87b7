"""The counter on the law that challenges Heaven, which many cards raise."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment

CHALLENGE = "challenge-heaven"
# For the law alone.
HEAVEN_PROVOKED = Moment("heaven-provoked")

_ROSE = Line("heaven-counter", "The counter on {card} is now at {count}.")


def heaven_counter(g: Galaxy) -> int:
    count: int = Use(g, NEUTRAL, CHALLENGE).counter()
    return count


def raise_heaven(g: Galaxy, by: int = 1) -> None:
    if by > 0:
        use = Use(g, NEUTRAL, CHALLENGE)
        _ROSE(g, card=CHALLENGE, count=use.raise_counter(by))
        HEAVEN_PROVOKED.fire_on(use)
