"""The company Tor and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import (
    activation,
    company,
    favour_for_sale,
    for_favour,
    gain_favour,
)
from starledger.domain.games.sternenkinder.campaign.cards.special.lobbyocracy import extra_policy_slot
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, M
from starledger.domain.games.sternenkinder.campaign.points import (
    CONNECTED,
    GAINED,
    INCOME_ENTRIES,
    MOVEMENT,
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.rules.crises import launch_hegemony
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government, policy
from starledger.domain.games.sternenkinder.campaign.rules.paths import MORE_GATES
from starledger.domain.games.sternenkinder.campaign.state import ledger, planets, routes, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds, take_card
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted

BOSA_READY = 3


def _note_connections(use: Use) -> None:
    use.set_counter([it for seat in use.g.players for it in routes.connected(use.g, seat)], "connected")


def _first_connection(use: Use) -> None:
    if use["system"] not in use.counter("connected", []):
        use.set_counter([*use.counter("connected", []), use["system"]], "connected")
        gain_favour(use)


def _all_gates(use: Use) -> list[str]:
    return [system for other in use.g.others(use.seat) for system, _ in planets.buildings_of(use.g, other, "gate")]


def _foreign_route_income(use: Use) -> list[ledger.Entry]:
    g = use.g
    theirs = [system for other in g.others(use.seat) for system in routes.connected(g, other)]
    joined = (system for system in theirs if system in routes.reached(g, use.seat))
    return [entry for system in joined for entry in ledger.route_entries(g, use.seat, system)]


def _shifted(use: Use) -> list[str]:
    """The ships of the fleet chosen, unless it has already been sped or slowed in this round."""
    ships = [unit["id"] for unit in units.fleet(use.g, use["system"], use["other"])]
    return [] if any(ship in noted(use, "shifts", {}) for ship in ships) else ships


def _shift(id: str, label: str, by: int) -> Action:
    def shift(use: Use) -> None:
        note_for_round(use, "shifts", noted(use, "shifts", {}) | dict.fromkeys(_shifted(use), by))

    return for_favour(
        "tor",
        1,
        id,
        label,
        shift,
        One("other", "Whose fleet?", lambda use: [*use.g.players, NEUTRAL]),
        One("system", "Where?", lambda use: dict.fromkeys(at for at, _ in units.units_of(use.g, use["other"]))),
        provided=_shifted,
        steps=ORDERS,
        # A move that is already ordered is cut short, and does not lapse.
        late=by < 0,
    )


def _shift_of(use: Use) -> int:
    shift: int = noted(use, "shifts", {}).get(use["unit"]["id"], 0)
    return shift


def _begin_anarchy(use: Use) -> None:
    bills.mark_used(use.g, use.seat, "free-action")
    take_card(use.g, use.seat, "phase-aria")
    give_card(use.g, use.seat, "phase-bosa")
    install_government(use.g, use.seat, "anarchy")


def _bosa_counts(use: Use) -> bool:
    return holds(use.g, use.seat, "anarchy") and use.counter() < BOSA_READY


def _advance_bosa(use: Use) -> None:
    if use.raise_counter() == BOSA_READY:
        launch_hegemony(use.g, use.seat)


DEFINITIONS = [
    company(
        "tor",
        "Tor",
        "Gain 1 favour whenever any player connects a colony for the first time, and for each 10 money you pay in "
        "politics. 1 favour activates Form or Seele. +1 policy slot, which may hold an unbound policy of any regular "
        "government, Form or Seele; one of the Plutocracy or Corporatocracy costs only its upkeep. With Drives III, "
        "every player's gates serve your ships.",
        GAINED.then(_note_connections),
        CONNECTED.then(_first_connection, reach="anyone"),
        MORE_GATES.give(_all_gates),
        favour_for_sale("tor-favour", "Tor", M),
        activation("tor", "tor-activate", "company", "form", "seele"),
        *extra_policy_slot("plutocracy", "corporatocracy"),
        income=M,
    ),
    policy(
        "gate-manipulation",
        "Tormanipulation",
        "All trade routes count as yours. Another player's connected colony gives you its route income too, once "
        "routes join it to your home world. For 1 favour with Tor, any fleet has 1 more or 1 less movement in this "
        "round; once for each fleet.",
        routes.SHARES_ALL_ROUTES.give(),
        INCOME_ENTRIES.give(_foreign_route_income),
        _shift("speed-fleet", "give a fleet +1 movement", 1),
        _shift("slow-fleet", "give a fleet -1 movement", -1),
        MOVEMENT.add(_shift_of, reach="anyone"),
        of="tor",
        price=0,
    ),
    policy(
        "phase-aria",
        "Phase Aria",
        "For a free political action and 6 favour with Tor, you become the Anarchy, and Phase Bosa replaces this "
        "policy.",
        for_favour(
            "tor",
            6,
            "begin-anarchy",
            "begin the Anarchy",
            _begin_anarchy,
            when=lambda use: bills.actions_left(use.g, use.seat, "free") > 0,
            steps=POLITICS,
        ),
        of="tor",
        price=0,
        needs=lambda use: not holds(use.g, use.seat, "anarchy"),
        name="Phase Aria",
    ),
    policy(
        "phase-bosa",
        "Phase Bosa",
        "Comes only from Phase Aria. Under the Anarchy its counter rises by 1 in each end phase, and once a round for "
        "10 of each resource. At 3 the Hegemony appears at your home world. You cannot lose while it exists; if it is "
        "destroyed, all other players win.",
        PHASE_START.then(_advance_bosa, phase="end", when=_bosa_counts),
        Action(
            "advance-bosa",
            "Hasten the Hegemony",
            _advance_bosa,
            when=_bosa_counts,
            price=dict.fromkeys(RESOURCES, 10),
            once="round",
        ),
        of="tor",
        price=0,
        # So that it can be taken up again after a deficit.
        needs=lambda use: holds(use.g, use.seat, "anarchy"),
        name="Phase Bosa",
    ),
]
