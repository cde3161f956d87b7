"""The seven investors and their requests (SKC-124, SKC-125)."""

from collections.abc import Callable

from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import ENTERED, INSTITUTION_ACTED, ROUND_CLOSES
from starledger.domain.games.sternenkinder.campaign.rules import anomalies, events
from starledger.domain.games.sternenkinder.campaign.rules.black_market import draw_black_market
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, holdings, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.requests import REQUESTS, REQUESTS_MET
from starledger.domain.games.sternenkinder.campaign.state.systems import CENTRE
from starledger.domain.games.sternenkinder.units.notation import read_file

REWARDS: dict[str, dict[str, int]] = read_file("campaign-exploration")["investors"]
WISHES = {
    "clans": "an institution action",
    "kosme": "a military unit in the galactic centre",
    "form": "a colony of level 2",
    "heaven": "a policy",
    "seele": "an adviser",
    "welle": "2 anomaly cards in hand",
    "tor": "a colony connected by a trade route",
}
_TESTS: dict[str, Callable[[Galaxy, int], object]] = {
    "kosme": lambda g, seat: any(not designs.is_civil(unit["design"]) for unit in units.units_at(g, CENTRE, seat)),
    "form": lambda g, seat: any(planets.level(g, system) >= 2 for system in planets.colonies(g, seat)),
    "heaven": lambda g, seat: holdings.held(g, seat, "policy"),
    "seele": lambda g, seat: holdings.held(g, seat, "adviser"),
    "welle": lambda g, seat: sum(map(anomalies.is_anomaly, events.hand(g, seat))) >= 2,
    "tor": routes.connected,
}
_MET = {
    investor: Line(
        f"request-{investor}", f"{{seat}} meets the request of the investor {investor.capitalize()}: {wish}."
    )
    for investor, wish in WISHES.items()
}


def has_met(g: Galaxy, seat: int, investor: str) -> bool:
    return investor in g.get(REQUESTS_MET[seat]) or (investor in _TESTS and bool(_TESTS[investor](g, seat)))


def _note(investor: str) -> Effect:
    def note(use: Use) -> None:
        if investor in use.g.get(REQUESTS) and investor not in use.g.get(REQUESTS_MET[use.seat]):
            use.g.append(REQUESTS_MET[use.seat], investor)

    return note


def _pay(use: Use) -> None:
    g = use.g
    for investor in g.get(REQUESTS):
        for seat in [seat for seat in g.players if has_met(g, seat, investor)]:
            g.remove(REQUESTS, investor)
            _MET[investor](g, seat=seat)
            if investor in REWARDS:
                accounts.gain(use.by(seat), REWARDS[investor])
            else:
                draw_black_market(g, seat)


RULES = [
    INSTITUTION_ACTED.then(_note("clans")),
    ENTERED.then(_note("kosme"), system=CENTRE, when=lambda use: any(map(units.is_warship, use["units"]))),
    ROUND_CLOSES.then(_pay, rank=2),
]
