"""Laws about borders, raids and covert action."""

from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.points import BAN, COST, INSTITUTION_ACTED, PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import DELEGATION, strangers
from starledger.domain.games.sternenkinder.campaign.rules.exploration import shift
from starledger.domain.games.sternenkinder.campaign.rules.paths import BARRED, strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import FREE_RAIDS
from starledger.domain.games.sternenkinder.campaign.rules.war import ATTACK
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.laws import PASSED, REPEALED, law
from starledger.domain.games.sternenkinder.campaign.state.operatives import ACTIONS_NEEDED


def _zones(use: Use) -> list[str]:
    zones: list[str] = use.of("demilitarise").counter("systems", [])
    return zones


def _open_to_demilitarise(use: Use) -> list[str]:
    g = use.g
    last = [own[0] for seat in g.players if len(own := planets.planets(g, seat)) == 1]
    return [system for system in systems.revealed(g) if system not in (systems.CENTRE, *last, *_zones(use))]


def _must_leave(use: Use, zone: str) -> list[str]:
    ships = (unit for unit in units.fleet(use.g, zone, use.seat) if units.is_warship(unit) and "aboard" not in unit)
    return [unit["id"] for unit in ships if strategic_movement(use.g, zone, unit)]


def _ways_out(use: Use) -> list[str]:
    return [it for it in systems.NEIGHBOURS[use["zone"]] if systems.is_safe(use.g, it) and it not in _zones(use)]


def _withdraw(use: Use) -> None:
    ships, ways = _must_leave(use, use["zone"]), _ways_out(use)
    if ships and ways:
        shift(use.g, use.seat, ships, use["zone"], use.get("system") or ways[0])


_WITHDRAW = choice(
    "leave-zone",
    "Withdraw your warships from {zone}",
    _withdraw,
    One("system", "Where to?", _ways_out),
    required=True,
    otherwise=_withdraw,
)


def _demilitarise(use: Use) -> None:
    use.set_counter([*_zones(use), use["system"]], "systems")
    for seat in use.g.players:
        if _must_leave(use.by(seat), use["system"]):
            _WITHDRAW.offer(use.by(seat), zone=use["system"])


def _protest_intrusions(use: Use) -> None:
    g, seat = use.g, use.seat
    for other in g.others(seat):
        if not relations.has_permission(g, other, seat) and not relations.at_war(g, seat, other):
            there = ((at, unit) for at in planets.planets(g, seat) for unit in units.units_at(g, at, other))
            if any("aboard" not in unit and not units.is_hidden(g, at, unit) for at, unit in there):
                relations.give_cause(g, seat, other)


def _protest_spying(use: Use) -> None:
    """An action with no target offends the owner of the planet there."""
    victim = planets.owner(use.g, use["system"]) if use["other"] is None else use["other"]
    if victim is not None:
        relations.give_cause(use.g, victim, use.seat, ATTACK)


_MEET = choice(
    "make-contact",
    "Make contact with a player",
    lambda use: relations.make_contact(use.g, use.seat, use["other"]),
    One("other", "With whom?", strangers),
)


def _introduce(use: Use) -> None:
    for seat in use.g.players:
        if strangers(use.by(seat)):
            _MEET.offer(use.by(seat))


DEFINITIONS = [
    law(
        "demilitarise",
        "Gebiet demilitarisieren",
        "Players' warships may not enter one revealed system, which is neither the galactic centre nor a player's "
        "last planet. Those there move to a safe system next to it, if they can. Stacks.",
        PASSED.then(_demilitarise),
        REPEALED.then(lambda use: use.set_counter([it for it in _zones(use) if it != use["system"]], "systems")),
        BARRED.give(when=lambda use: use["system"] in _zones(use) and units.is_warship(use["unit"])),
        name="Demilitarise a system",
        stacks=True,
        targets={"system": _open_to_demilitarise},
    ),
    law(
        "close-borders",
        "Grenzen schließen",
        "No delegations can be sent. A player gains a casus belli against anyone whose uncloaked units end a "
        "movement phase at one of their planets without a pact or alliance. Excludes Migration aid.",
        BAN.give(action=DELEGATION.id),
        PHASE_END.then(_protest_intrusions, phase="movement", each=True),
        excludes="migration",
    ),
    law(
        "intelligence-limits",
        "Geheimdienstbeschränkung",
        "An illegal institution action takes two political actions, and gives its victim a casus belli.",
        ACTIONS_NEEDED.add(1, illegal=True),
        INSTITUTION_ACTED.then(_protest_spying, illegal=True),
    ),
    law(
        "networking-initiative",
        "Vernetzungsinitiative",
        "Building a network is free, but for what police and watches add. "
        "If an event brought this law, each player may make contact with one other.",
        COST.at_most(0, action="build-network"),
        PASSED.then(_introduce, seat=NEUTRAL),
    ),
    law(
        "competitive-war",
        "Konkurrenzkrieg einfordern",
        "Raids bring no casus belli and no sanctions. Attacks on diplomats are still sanctioned.",
        FREE_RAIDS.give(),
    ),
]
