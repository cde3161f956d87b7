"""The galactic centre: its guard and its victory points (SKC-126, SKC-127)."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import ROUND_CLOSES, SET_UP
from starledger.domain.games.sternenkinder.campaign.state import accounts, units
from starledger.domain.games.sternenkinder.campaign.state.systems import CENTRE
from starledger.domain.games.sternenkinder.units.ships import FLEETS

# The `seat` that held it at the last check, and its `checks` in a row since it last scored.
CENTRE_HELD = Value[dict[str, int]]("centre-held", {})
# How many checks in a row bring a point.
CENTRE_ROUNDS = Figure("centre-rounds")

_HOLDS = Line("holds-centre", "{seat} holds the galactic centre.")


def _guard(use: Use) -> None:
    units.place_fleet(use.g, NEUTRAL, CENTRE, FLEETS["cult-fleet"], quietly=True)


def _check(use: Use) -> None:
    g = use.g
    seat, before = units.holder(g, CENTRE), g.get(CENTRE_HELD)
    if seat is None:
        g.set(CENTRE_HELD, {})
        return
    checks = 1 + (before["checks"] if before.get("seat") == seat else 0)
    _HOLDS(g, seat=seat)
    if checks >= CENTRE_ROUNDS.of(g, seat, 2):
        accounts.score(use.by(seat), deed="galactic-centre")
        checks = 0
    g.set(CENTRE_HELD, {"seat": seat, "checks": checks})


RULES = [SET_UP.then(_guard), ROUND_CLOSES.then(_check, rank=5)]
