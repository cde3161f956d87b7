"""What a bot does with its political actions, and how it answers."""

from starledger.domain.games.sternenkinder.campaign.bots.strategies import ADVISERS, Strategy, Wishes
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, R
from starledger.domain.games.sternenkinder.campaign.rules import advisers, government
from starledger.domain.games.sternenkinder.campaign.rules.voting import MOTIONS, vote_price, votes
from starledger.domain.games.sternenkinder.campaign.state import accounts, decks, ledger, relations

ELECTION = "elect-sovereign"


def _strength(g: Galaxy, seat: int, law: str) -> int:
    """With all the votes that it could buy."""
    return votes(g, seat, law) + max(0, accounts.amount(g, seat, C)) // vote_price(g, seat)


def _can_keep_a_policy(g: Galaxy, seat: int) -> bool:
    return ledger.income(g, seat)[C] - ledger.upkeep(g, seat)[C] >= 2 or accounts.amount(g, seat, C) >= 20


def reforms(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    if _strength(g, seat, ELECTION) >= 2 * sum(_strength(g, other, ELECTION) for other in g.others(seat)):
        yield "propose-law", {"law": ELECTION, "bought": _strength(g, seat, ELECTION) - votes(g, seat, ELECTION)}
    if government.government_of(g, seat) == government.PROVISIONAL:
        yield "adopt-government", {"government": strategy.government}
    yield "raise-adviser", {}
    if advisers.free_slots(g, seat):
        yield "recruit-adviser", {}
        if not decks.cards_in(g, advisers.SELECTED[seat]) and not g.pieces(advisers.DRAWN[seat]):
            yield "select-adviser", {}
    yield from (("keep-adviser", {"adviser": adviser}) for adviser in ADVISERS)
    if len(government.policies(g, seat)) < government.policy_slots(g, seat) and _can_keep_a_policy(g, seat):
        yield from (("adopt-policy", {"policy": policy}) for policy in strategy.policies)


def errands(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    """For actions that are left over."""
    if accounts.amount(g, seat, C) < 9 and g.round > 1:
        return
    yield "delegation", {"errand": F if accounts.amount(g, seat, F) <= 2 * accounts.amount(g, seat, R) else R}
    for other in relations.contacts(g, seat):
        yield from (
            ("offer-treaty", {"other": other, "treaty": it, "with_exchange": "no"}) for it in ("research", "trade")
        )


def ballots(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    """It votes down whatever others propose, and pays what it has to stop a rival's election."""
    for number, motion in enumerate(g.get(MOTIONS)):
        own = motion["proposer"] in relations.federation(g, seat)
        stake = _strength(g, seat, ELECTION) - votes(g, seat, ELECTION) if motion["law"] == ELECTION and not own else 0
        yield "vote", {"number": number, "ballot": "yes" if own else "no", "bought": stake}
