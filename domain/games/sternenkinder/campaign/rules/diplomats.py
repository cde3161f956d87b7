"""A diplomat's institution actions and votes (SKC-84, SKC-92)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import VOTES
from starledger.domain.games.sternenkinder.campaign.rules import sanctions
from starledger.domain.games.sternenkinder.campaign.rules.building import embassies
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import HOST, institution_action
from starledger.domain.games.sternenkinder.campaign.rules.treaties import OFFER_TREATY
from starledger.domain.games.sternenkinder.campaign.state import accounts, operatives, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.networks import UNDERWORLD
from starledger.domain.games.sternenkinder.campaign.state.operatives import DIPLOMAT

_EFFECTS, _DEEP_CONTACTS = UNDERWORLD["effects"], "deep-contacts"
_LIFT_SANCTION, _CANCEL_CAUSE = "lose-a-sanction-level", "cancel-their-casus-belli"

_NEGOTIATED = OFFER_TREATY.free("negotiated-treaty", "Offer a treaty without its fee", steps=POLITICS)


def _is_at_peace(use: Use) -> bool:
    return planets.owner(use.g, use["system"]) not in relations.enemies(use.g, use.seat)


def _visit(use: Use) -> None:
    accounts.gain(use, {C: _EFFECTS["visitor"]})
    accounts.gain(use.by(use["other"]), {C: _EFFECTS["host"]})


def _causes_against_others(use: Use) -> list[dict[str, int]]:
    return [cause for cause in use.g.get(relations.CAUSES[use["other"]]) if cause["other"] != use.seat]


def _remedies(use: Use) -> Iterator[str]:
    if sanctions.sanction_level(use.g, use.seat):
        yield _LIFT_SANCTION
    if _causes_against_others(use) != use.g.get(relations.CAUSES[use["other"]]):
        yield _CANCEL_CAUSE


def _mediate(use: Use) -> None:
    if use["remedy"] == _LIFT_SANCTION:
        sanctions.change_sanctions(use.g, use.seat, -1)
    else:
        use.g.set(relations.CAUSES[use["other"]], _causes_against_others(use))


def _postings(use: Use) -> int:
    """One vote for each foreign home world with a diplomat, or two with an embassy as well."""
    g, seat = use.g, use.seat
    homes = operatives.at_foreign_homes(g, seat, DIPLOMAT).values()
    return sum(1 + (home in embassies(g, seat)) for home in homes)


STATE_VISIT = institution_action("state-visit", "Pay a state visit", _visit, HOST, role=DIPLOMAT, needs=_is_at_peace)
NEGOTIATE = institution_action(
    "negotiate", "Negotiate", lambda use: _NEGOTIATED.offer(use, other=use["other"]), HOST, role=DIPLOMAT
)
LOBBY = institution_action(
    "lobby",
    f"Lobby for {_EFFECTS['lobby_votes']} more votes in this round",
    lambda use: bills.mark_used(use.g, use.seat, "lobbied", _EFFECTS["lobby_votes"]),
    HOST,
    role=DIPLOMAT,
    technology=_DEEP_CONTACTS,
)
MEDIATE = institution_action(
    "mediate",
    "Mediate",
    _mediate,
    HOST,
    One("remedy", "To what end?", _remedies),
    role=DIPLOMAT,
    technology=_DEEP_CONTACTS,
)

RULES = [
    STATE_VISIT,
    NEGOTIATE,
    LOBBY,
    MEDIATE,
    VOTES.add(_postings, label="diplomats"),
    VOTES.add(lambda use: bills.times_used(use.g, use.seat, "lobbied"), label="lobbying"),
]
