"""Votes, ballots and their count (SKC-92 to SKC-94)."""

from typing import Any, TypedDict

from starledger.domain.games.sternenkinder.campaign.core.actions import ANSWERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Reason
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import STEP_RESOLVED, VOTED, VOTES
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, laws, planets
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL, federation
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS, Names, term
from starledger.domain.kernel import counted


class Motion(TypedDict):
    law: str
    proposer: int
    targets: dict[str, Any]
    # By seat: "yes" or "no", and the votes bought.
    ballots: dict[str, str]
    bought: dict[str, int]


# This round's, in the order proposed.
MOTIONS = Value[list[Motion]]("motions", [])

# The votes that one planet gives its owner.
PLANET_VOTES = Figure("planet-votes", "system level")
# In culture, for one vote.
VOTE_PRICE = Figure("vote-price")
# Yes votes that no player casts. It is asked of the proposer, with the targets: `other` is a player aimed at.
EXTRA_YES = Figure("extra-yes", "law other *")
# The twelfths of all votes that the seat needs to be elected sovereign. With 6, it needs more than half.
MAJORITY = Figure("majority", "federated")

_PROPOSES = Line("proposes", "{seat} proposes {motion}.")
_BUYS = Line("buys-votes", "{seat} buys {bought} for it.")
_CASTS = Line("casts", "{seat} casts {cast} {ballot}.")
_PASSES = Line("law-passes", "{motion} passes, {yes} to {no}.")
_FAILS = Line("law-fails", "{motion} fails, {yes} to {no}.")
_MOOT = Line("law-moot", "{motion} can no longer take effect, and is not put to the vote.")


def votes(g: Galaxy, seat: int, law: str | None = None, why: list[Reason] | None = None) -> int:
    """Without any that are bought."""
    return VOTES.of(g, seat, 0, why, law=law)


def _planet_votes(use: Use) -> int:
    levels = {system: planets.level(use.g, system) for system in planets.planets(use.g, use.seat)}
    return sum(PLANET_VOTES.of(use.g, use.seat, level, system=system, level=level) for system, level in levels.items())


def vote_price(g: Galaxy, seat: int) -> int:
    return max(1, VOTE_PRICE.of(g, seat, COUNCIL["laws"]["vote"]))


def most_bought(use: Use) -> int:
    return max(0, accounts.amount(use.g, use.seat, C)) // vote_price(use.g, use.seat)


def price_of_votes(use: Use) -> Goods:
    return {C: use["bought"] * vote_price(use.g, use.seat)} if use.get("bought") else {}


def _may_buy(use: Use) -> bool:
    """A candidate has bought with the proposal (SKC-136)."""
    motion = use.g.get(MOTIONS)[use["number"]]
    return not (laws.fact(motion["law"], "election") and motion["proposer"] == use.seat)


def _cast(use: Use) -> None:
    motions, seat = list(use.g.get(MOTIONS)), str(use.seat)
    motion = motions[use["number"]].copy()
    motion["ballots"] = motion["ballots"] | {seat: use["ballot"]}
    if use.get("bought"):
        motion["bought"] = motion["bought"] | {seat: use["bought"]}
    motions[use["number"]] = motion
    use.g.set(MOTIONS, motions)


def _cast_without_buying(use: Use) -> None:
    """If an accepted offer has taken the culture for the extra votes, the ballot still counts."""
    if use.get("ballot"):
        _cast(Use(use.g, use.seat, args=use.args | {"bought": 0}))


VOTE = choice(
    "vote",
    "Vote on {motion}",
    _cast,
    One("ballot", "Yes or no?", ("yes", "no")),
    Many("bought", "How many votes do you buy?", 0, most_bought, when=_may_buy),
    steps=ANSWERS,
    when=lambda use: votes(use.g, use.seat, use["law"]) or most_bought(use),
    price=price_of_votes,
    item="vote",
    in_debt=True,
    otherwise=_cast_without_buying,
    # Offers are settled first (SKC-66).
    late=True,
    # The count tells each ballot, with its votes.
    secret=True,
)


def _told(motion: Motion) -> dict[str, Any]:
    return {"law": motion["law"], **motion["targets"]}


def put_to_the_vote(g: Galaxy, seat: int, law: str, targets: dict[str, Any], bought: int = 0) -> None:
    motion = Motion(law=law, proposer=seat, targets=targets, ballots={}, bought={str(seat): bought} if bought else {})
    _PROPOSES(g, seat=seat, motion=_told(motion))
    if bought:
        _BUYS(g, seat=seat, bought=bought)
    is_election = bool(laws.fact(law, "election"))
    if is_election:
        motion["ballots"] = {str(seat): "yes"}
    for voter in g.others(seat) if is_election else g.players:
        VOTE.offer(Use(g, voter), motion=_told(motion), law=law, number=len(g.get(MOTIONS)))
    g.append(MOTIONS, motion)


def _elects(g: Galaxy, seat: int, yes: int, no: int) -> bool:
    federated = len(federation(g, seat)) > 1
    twelfths = MAJORITY.of(g, seat, 9 if federated else 8, federated=federated)
    return yes > no and yes * 12 >= twelfths * (yes + no)


def _count(g: Galaxy, motion: Motion) -> bool:
    law, proposer, is_election = motion["law"], motion["proposer"], laws.fact(motion["law"], "election")
    ballots = {}
    for seat in g.players:
        if ballot := motion["ballots"].get(str(seat), "no" if is_election else None):
            cast = votes(g, seat, law) + motion["bought"].get(str(seat), 0)
            ballots[seat] = cast if ballot == "yes" else -cast
            _CASTS(g, seat=seat, cast=cast, ballot=ballot)
    standing = laws.fact(law, "standing_votes")
    extra = EXTRA_YES.of(g, proposer, standing(g) if standing else 0, law=law, **motion["targets"])
    yes, no = extra + sum(max(0, it) for it in ballots.values()), sum(max(0, -it) for it in ballots.values())
    passed = _elects(g, proposer, yes, no) if is_election else yes > no
    (_PASSES if passed else _FAILS)(g, motion=_told(motion), yes=yes, no=no)
    if passed:
        laws.pass_law(g, law, proposer, motion["targets"])
    else:
        laws.FAILED.fire_on(Use(g, proposer, law), **motion["targets"])
    VOTED.fire(g, proposer, law=law, passed=passed, ballots=ballots)
    return passed


def _count_all(use: Use) -> None:
    g = use.g
    for motion in g.get(MOTIONS):
        law, stands = motion["law"], motion["proposer"] in g.players and laws.can_take_effect(g, motion["law"])
        if not stands:
            _MOOT(g, motion=_told(motion))
        if not (stands and _count(g, motion)) and (laws.fact(law, "stacks") or not holdings.in_force(g, law)):
            laws.LAWS.discard(g, law)
    g.set(MOTIONS, [])


def _motion_text(motion: dict[str, Any], names: Names) -> str:
    law, *targets = (term(name, motion[name], names) for name in sorted(motion, key=lambda name: name != "law"))
    return f"{law} ({', '.join(targets)})" if targets else law


TERMS.update(
    motion=_motion_text,
    ballot=lambda ballot, names: "in favour" if ballot == "yes" else "against",
    bought=lambda count, names: counted(count, "extra vote") if count else "",
    cast=lambda count, names: counted(count, "vote"),
)

RULES = [VOTES.add(_planet_votes, label="planets"), STEP_RESOLVED.then(_count_all, step=ANSWERS)]
