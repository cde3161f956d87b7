"""Founding, joining and leaving a federation (SKC-70)."""

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import CARD_LOST, ELIMINATED
from starledger.domain.games.sternenkinder.campaign.rules.exchange import EXCHANGE
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import sanction_level
from starledger.domain.games.sternenkinder.campaign.rules.treaties import answer, can_back, contacts, fee_of, send
from starledger.domain.games.sternenkinder.campaign.rules.war import end_war
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, relations
from starledger.domain.games.sternenkinder.campaign.state.relations import BROKE_PEACE, FEDERATIONS, federation

GOVERNMENT = "federation"

# For each seat: the member without whose leave it cannot go. Such a federation needs no government.
BOUND_TO = Value[int | None]("bound-to", None)
# For each seat: it is bound, but has leave to go.
RELEASED = Value("released", False)

# For each seat that was or is a member, when the members change.
FEDERATION_CHANGED = Moment("federation-changed")

_JOINS = Line("joins-federation", "{seat} joins the federation of {other}.")
_LEAVES = Line("leaves-federation", "{seat} leaves the federation.")


def is_member(g: Galaxy, seat: int) -> bool:
    return len(federation(g, seat)) > 1


def has_room(g: Galaxy, seat: int) -> bool:
    return 2 * (len(federation(g, seat)) + 1) <= len(g.seats)


def may_federate(g: Galaxy, seat: int, other: int) -> bool:
    return other in g.others(seat) and has_room(g, seat) and not is_member(g, other)


def _replace(g: Galaxy, old: list[int], new: list[int]) -> None:
    g.remove(FEDERATIONS, old)
    if len(new) > 1:
        g.append(FEDERATIONS, new)
    for seat in dict.fromkeys(old + new):
        FEDERATION_CHANGED.fire(g, seat)


def join_federation(g: Galaxy, seat: int, other: int, *, bound: bool = False) -> None:
    """`other` joins the seat's federation, and any war with a member ends."""
    members = federation(g, seat)
    for member in members:
        relations.make_contact(g, member, other)
        end_war(g, member, other, reparations=False)
    g.set(BOUND_TO[other], seat if bound else None)
    g.set(RELEASED[other], False)
    _JOINS(g, seat=other, other=seat)
    _replace(g, members, [*members, other])


def leave_federation(g: Galaxy, seat: int) -> None:
    members = federation(g, seat)
    if len(members) == 1:
        return
    for member in members:
        if member == seat or g.get(BOUND_TO[member]) == seat:
            g.set(BOUND_TO[member], None)
    _LEAVES(g, seat=seat)
    rest = [member for member in members if member != seat]
    _replace(g, members, rest)
    _dissolve_without_government(g, rest[0])


def _dissolve_without_government(g: Galaxy, seat: int) -> None:
    members = federation(g, seat)
    if not any(holdings.holds(g, it, GOVERNMENT) or g.get(BOUND_TO[it]) is not None for it in members):
        leave_federation(g, members[-1])


def _may_invite(g: Galaxy, seat: int, other: int) -> bool:
    return (
        may_federate(g, seat, other)
        and max(sanction_level(g, seat), sanction_level(g, other)) < 2
        and not any(relations.at_war(g, member, other) for member in federation(g, seat))
    )


def _fee(use: Use) -> int:
    return fee_of(use, accounts.victory_points(use.g, use["other"]), "invite")


JOIN = answer(
    "join-federation",
    "Join the federation of {other}",
    lambda use: join_federation(use.g, use["other"], use.seat),
    lambda use: _may_invite(use.g, use["other"], use.seat),
)
INVITE = Action(
    "invite",
    "Invite a player into your federation",
    lambda use: send(JOIN, use, _fee(use)),
    [One("other", "Whom?", lambda use: (it for it in contacts(use) if _may_invite(use.g, use.seat, it))), *EXCHANGE],
    steps=POLITICS,
    when=lambda use: holdings.holds(use.g, use.seat, GOVERNMENT),
    provided=lambda use: can_back(use, _fee(use)),
    item="treaty",
    takes="treaty",
)


def _leave(use: Use) -> None:
    use.g.set(BROKE_PEACE[use.seat], use.g.round)
    leave_federation(use.g, use.seat)


LEAVE = Action(
    "leave-federation",
    "Leave your federation",
    _leave,
    steps=POLITICS,
    when=lambda use: is_member(use.g, use.seat) and not _is_held(use.g, use.seat),
    takes="treaty",
)


def _is_held(g: Galaxy, seat: int) -> bool:
    return g.get(BOUND_TO[seat]) is not None and not g.get(RELEASED[seat])


def _held_by(use: Use) -> list[int]:
    g = use.g
    return [it for it in federation(g, use.seat) if g.get(BOUND_TO[it]) == use.seat and _is_held(g, it)]


RELEASE = Action(
    "release-member",
    "Allow a bound member to leave your federation",
    lambda use: use.g.set(RELEASED[use["other"]], True),
    [One("other", "Whom?", _held_by)],
    steps=POLITICS,
    when=lambda use: use.g.get(FEDERATIONS),
)

RULES = [
    INVITE,
    LEAVE,
    RELEASE,
    CARD_LOST.then(lambda use: _dissolve_without_government(use.g, use.seat), card=GOVERNMENT),
    ELIMINATED.then(lambda use: leave_federation(use.g, use.seat)),
]
